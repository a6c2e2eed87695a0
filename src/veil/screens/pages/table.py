"""The table page, and the panels that open over it."""

import re
from collections.abc import Sequence

from markupsafe import Markup
from msgspec.structs import replace

from veil.adventure.prepared import open_tables
from veil.core.offers import Form
from veil.core.refusal import Forbidden
from veil.screens.live.pushes import PageFeed, log_html
from veil.screens.notebook.leaves import heading
from veil.screens.pages.foes import likeliest_first
from veil.screens.rendering import render
from veil.screens.screen import Screen
from veil.screens.stage import desk
from veil.screens.stage.offers import deed_of
from veil.tables.refusals import Missing, no_address
from veil.tables.sitting import Sitting

_SLOT = re.compile(r'id="([\w-]+)"(?: (?:class|data-key)="[^"]*")* data-slot>')


def seat_page(sitting: Sitting, template: str, **shown: object) -> str:
    return render(template, sitting.prefix, screen=Screen(sitting), mood=sitting.about.id, **shown)


def table_page(sitting: Sitting) -> str:
    parts = PageFeed(sitting).parts()

    def filled(html: str) -> str:
        return _SLOT.sub(lambda slot: slot[0] + filled(parts[slot[1]]), html)

    regions = {id: Markup(filled(html)) for id, html in parts.items()}
    log = Markup(log_html(sitting.log(), Screen(sitting).here))
    return seat_page(sitting, "table.html", title=sitting.name, regions=regions, log=log)


def require_host(sitting: Sitting) -> None:
    if not sitting.seat.host:
        raise Forbidden("Only the GM, or the host of a table without one, manages its seats.")


def palette(sitting: Sitting, about: str) -> str:
    if not sitting.seat.is_gm:
        raise Forbidden("Only the GM has the palette.")
    listed, sought = desk.palette(Screen(sitting), about)
    pages = [] if about else [heading(sitting, page) for page in sitting.notebook.pages]
    picks = {form.id: names for form in sitting.forms if (names := desk.picks(form))}
    shown = {"listed": listed, "sought": sought, "pages": pages, "picks": picks}
    return seat_page(sitting, "panels/palette.html", about=about, deed_of=deed_of, **shown)


def panel(sitting: Sitting, name: str, about: str = "") -> str:
    if name == "palette":
        return palette(sitting, about)
    if name not in ("menu", "undo", "forecast", "seats"):
        raise no_address()
    if name == "seats":
        require_host(sitting)
    return seat_page(sitting, f"panels/{name}.html")


def _with_foes_in_order(form: Form, game: str) -> Form:
    foes, *rest = form.fields
    by_id = {str(each.value): each for each in foes.choices}
    choices = tuple(by_id[id] for id in likeliest_first(game, by_id))
    return replace(form, fields=(replace(foes, choices=choices), *rest))


def form_panel(sitting: Sitting, id: str) -> str:
    form = next((form for form in sitting.forms if form.id == id), None)
    if form is None and sitting.seat.is_gm:
        form = desk.aimed_by_id(sitting.forms, id)
    if form is None:
        raise Missing("That can no longer be done, because the table has moved on.")
    if form.command["type"] == "add_foes":
        form = _with_foes_in_order(form, sitting.about.id)
    sparks = open_tables(sitting.referee.library) if form.purpose == "oracle" else {}
    return seat_page(sitting, "panels/form.html", form=form, sparks=sparks)


def sentences_panel(sitting: Sitting, sentences: Sequence[str]) -> str:
    return seat_page(sitting, "panels/sentences.html", sentences=sentences)
