"""The workshop's pages: its shelves, and the form of one entry with its preview."""

from collections.abc import Mapping
from typing import get_args

from msgspec import Struct

from veil.core.content.emblems import Emblem
from veil.core.content.entries import Word
from veil.core.content.made.own_pack import Made
from veil.core.offers import Field
from veil.core.words import MAX_NAME, Name, quoted, titled
from veil.games import entry_words_of
from veil.screens.pages import prep
from veil.screens.pages.table import seat_page
from veil.screens.rendering import game_macros, macros
from veil.screens.workshop import words
from veil.screens.workshop.blueprint import blueprint
from veil.screens.workshop.cards import Describing, parts_of, tried
from veil.tables.commands.making import Unsound, WriteEntry
from veil.tables.packs.workbench import Workbench
from veil.tables.refusals import Missing
from veil.tables.saves.records import Seq

_DELETED_SHOWN = 20
_USES = {
    "foes": ("add_foes", "foes", "Save and send in"),
    "items": ("give_item", "item", "Save and give"),
    "statuses": ("give_status", "status", "Save and give"),
    "spells": ("give_spell", "spell", "Save and teach"),
    "grafts": ("award_graft", "graft", "Save and award"),
    "friends": ("award_friend", "friend", "Save and award"),
}
"""The command that puts an entry into play, and the field of its form that names the entry."""


class ShelfQuery(Struct, frozen=True):
    section: Word = ""


class EntryQuery(Struct, frozen=True):
    """With no `id` the entry is new, and begins blank or as a `copy`."""

    section: Name
    id: Word = ""
    copy: Word = ""
    version: Seq = 0
    part: str = ""


class Draft(Struct, frozen=True):
    """An entry as it stands in the form. `part` is the path of the one that is being worked on."""

    section: Name
    entry: dict[str, object]
    id: Word = ""
    part: tuple[int | str, ...] = ()


class Tile(Struct, frozen=True):
    id: str
    name: str
    text: str
    emblem: str
    note: str = ""


def _tile(id: str, written: Mapping[str, object], section: words.Section, note: str = "") -> Tile:
    """Unfinished work may hold anything."""
    emblem = next((each for each in get_args(Emblem) if each == written.get("emblem")), "")
    name, text = (str(written.get(key, "")) for key in ("name", "text"))
    return Tile(id, name[:MAX_NAME] or titled(id), text[:200], emblem or section.emblem, note)


def _note(bench: Workbench, section: str, id: str, made: Made) -> str:
    if made.unfinished:
        return "Unfinished"
    if bench.left_out(section, id):
        return "Needs mending"
    return "Changed for this table" if id in bench.given.section(section) else ""


def _own_tiles(bench: Workbench, section: words.Section) -> list[Tile]:
    return [
        _tile(id, written, section, _note(bench, section.id, id, made))
        for id, made in bench.made(section.id).items()
        if (written := made.latest) is not None
    ]


async def shelves(bench: Workbench, query: ShelfQuery) -> str:
    sections = words.in_order(bench.library.contents())
    own = {section.id: _own_tiles(bench, section) for section in sections}
    shown, given, deleted = None, [], []
    if query.section:
        shown = words.section_words(bench.section(query.section))
        made, kept = bench.made(shown.id), {tile.id for tile in own[shown.id]}
        for id, entry in bench.given.section(shown.id).items():
            if id not in kept:
                heading = {key: getattr(entry, key, "") for key in ("name", "text", "emblem")}
                given.append(_tile(id, heading, shown))
        for id in [id for id in made if id not in kept][-_DELETED_SHOWN:]:
            if versions := await bench.versions(shown.id, id):
                deleted.append((id, versions[0].seq, _tile(id, versions[0].written, shown).name))
    return seat_page(
        bench.sitting,
        "workshop/shelves.html",
        title="The workshop",
        sections=sections,
        shown=shown,
        own=own,
        given=sorted(given, key=lambda tile: tile.name.casefold()),
        deleted=deleted,
    )


async def entry_page(bench: Workbench, query: EntryQuery) -> str:
    section = words.section_words(bench.section(query.section))
    id = bench.present_id(section.id, query.id)
    base, versions = bench.latest(section.id, id), await bench.versions(section.id, id)
    if query.version:
        written = await bench.version(section.id, id, query.version)
    elif query.copy and (copied := bench.latest(section.id, query.copy)):
        written = copied | {"name": f"{str(copied.get('name', ''))[: MAX_NAME - 7]} (copy)"}
    elif base is not None or versions:
        written = versions[0].written if base is None else base
    elif id or query.copy:
        raise Missing(f"There is no {section.one} {quoted(id or query.copy)} at this table.")
    else:
        written = {}
    own = entry_words_of(bench.sitting.about.id)
    use = _use(bench, section.id)
    bearings = {"section": section.id, "id": id, "base": base, "entry": written, "use": use}
    return seat_page(
        bench.sitting,
        "workshop/entry.html",
        title=str(base.get("name") or titled(id)) if base else f"Make {section.a}",
        section=section,
        id=id,
        query=query,
        versions=versions,
        use=use,
        is_own=bool(bench.made(section.id).get(id, Made()).latest),
        is_given=id in bench.given.section(section.id),
        aids=prep.panel(bench.sitting, section.id, id, query.part.partition(".")[2]),
        emblems=get_args(Emblem),
        job=bearings | blueprint(bench.library, bench.given, section.id, own),
    )


def _use(bench: Workbench, section: str) -> dict[str, object] | None:
    """The table's own form for putting such an entry into play, if it has one now."""
    tag, naming, label = _USES.get(section, ("", "", ""))
    for form in bench.sitting.forms if tag else ():
        named = next((each for each in form.fields if each.name == naming), None)
        if named and form.command.get("type") == tag:
            asked = [_asked(each) for each in form.fields if each is not named and not each.rare]
            return {"command": form.command, "naming": naming, "label": label, "fields": asked}
    return None


def _asked(field: Field) -> dict[str, object]:
    choices = [(each.value, each.label) for each in field.choices]
    node = {"kind": field.kind, "low": field.low, "high": field.high, "choices": choices}
    about = {"key": field.name, "label": field.label, "default": field.default, "node": node}
    return about | {"required": field.default is None, "common": field.kind != "flag"}


def preview(bench: Workbench, draft: Draft) -> dict[str, object]:
    """Its card, unless it cannot be read; its mistakes; and its triggers as sentences."""
    section, sitting = words.section_words(bench.section(draft.section)), bench.sitting
    id = bench.present_id(section.id, draft.id) or bench.id_for(section.id, "", draft.entry)
    trial = tried(bench.library, section.id, id, draft.entry)
    if problems := [each for each in trial.problems if each.path == ("name",)]:
        # A new entry has a card to look at before it has a name.
        named = draft.entry | {"name": f"Your {section.one}"}
        trial = tried(bench.library, section.id, id, named)
    found: dict[str, object] = {
        "problems": problems + trial.problems,
        "card": None,
        "sentences": [],
    }
    if trial.entry is None:
        return found
    own = entry_words_of(sitting.about.id)
    describing = Describing(trial.library, section.id, own, not trial.problems)
    part = dict(parts_of(trial.entry)).get(draft.part)
    face = ""
    if section.id == "foes" and not trial.problems:
        foe = type(sitting.referee.game)(trial.library).foe_card(sitting.rules, id)
        face, part = game_macros(sitting.about.id).foe_card(foe), None
    card, kind = describing.card(trial.entry), section.one
    if part and draft.part and hasattr(part, "name"):
        card, kind = describing.card(trial.entry, part), words.singular(str(draft.part[0]))
    pictures = f"{sitting.prefix}/files/{sitting.table_id}/pictures"
    html = macros("workshop/card.html").card(card, kind, face, pictures)
    return found | {"card": str.__str__(html), "sentences": describing.sentences(trial.entry)}


async def save(bench: Workbench, command: WriteEntry, key: str) -> dict[str, object]:
    """The entry's id, or else all of its mistakes."""
    try:
        return {"id": await bench.save(command, key), "problems": []}
    except Unsound as unsound:
        return {"id": None, "problems": unsound.problems}
