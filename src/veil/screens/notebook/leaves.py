"""Pages and clocks, made ready for one seat's templates."""

from urllib.parse import urlencode

from markupsafe import Markup
from msgspec import Struct

from veil.core.words import listed
from veil.screens.notebook.portraits import picture_address
from veil.screens.notebook.prose import Target, prose
from veil.tables.notebook.records import Clock, Page, Version
from veil.tables.sitting import Sitting

KINDS = {
    "place": ("Place", "Places", "archway"),
    "person": ("Person", "People", "wanderer"),
    "handout": ("Handout", "Handouts", "scroll"),
    "plan": ("Plan", "Plans", "signpost"),
    "note": ("Note", "Notes", "book"),
}
"""The word for one, the word for many, and the emblem."""


class Heading(Struct, frozen=True):
    """Enough of a page to list it."""

    id: str
    title: str
    address: str
    emblem: str
    audience: str
    """Who can read it, in words, for whoever keeps it. Others are told nothing."""
    secret: bool
    clock: Clock | None
    ticks: bool
    """Whether this seat may set its clock."""


class Leaf(Struct, frozen=True):
    heading: Heading
    caption: str
    picture: str
    text: Markup
    notes: Markup


def seat_address(sitting: Sitting) -> str:
    return f"{sitting.prefix}/t/{sitting.table_id}/{sitting.seat.id}"


def page_address(sitting: Sitting, id: str) -> str:
    return f"{seat_address(sitting)}/notebook?{urlencode({'page': id})}"


def seat_name(sitting: Sitting, seat: str) -> str:
    chair = sitting.table.now.seating.chairs.get(seat)
    return chair.name if chair else "someone who has left"


def heading(sitting: Sitting, page: Page) -> Heading:
    seat = sitting.seat
    kept, secret = page.is_kept_by(seat), not (page.shown or page.shown_to)
    audience = "Secret" if secret else "Shown"
    if page.shown_to and not page.shown:
        audience = f"Shown to {listed(seat_name(sitting, each) for each in page.shown_to)}"
    title = sitting.notebook.as_read(page.title)
    return Heading(
        *(page.id, title, page_address(sitting, page.id), KINDS[page.kind][2]),
        *(audience if kept else "", secret, page.clock),
        ticks=kept or (sitting.automatic and seat.role != "watcher"),
    )


def leaf(sitting: Sitting, page: Page, words: Version | None = None) -> Leaf:
    """As it stands, or with the `words` of an earlier version."""
    reader, words = sitting.notebook, words or page.words

    def lookup(name: str) -> Target | None:
        found = reader.linked(name, page)
        if found is None:
            return None
        return Target(found.id, reader.as_read(found.title), page_address(sitting, found.id))

    caption = "Clock" if page.clock else "" if page.kind == "note" else KINDS[page.kind][0]
    host = sitting.table.now.seating.host
    if page.owner != sitting.seat.id and not (page.owner == host.id and host.role == "gm"):
        caption = f"{caption or 'Written'} by {seat_name(sitting, page.owner)}"
    picture = words.picture and picture_address(sitting, words.picture)
    text = prose(reader.as_read(words.text), lookup)
    notes = prose(reader.as_read(words.notes) if sitting.seat.is_gm else "", lookup)
    return Leaf(heading(sitting, page), caption, picture, text, notes)
