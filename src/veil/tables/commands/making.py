"""The table's own pack: making, changing, renaming and deleting its entries."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.state import GameState
from veil.core.content.entries import Word
from veil.core.content.files import MAX_FILE
from veil.core.content.made import own_pack
from veil.core.content.made.own_pack import Key, Made, as_written, free_id, from_text, to_text
from veil.core.content.made.renaming import renamed
from veil.core.content.packs import kinds_of, read_entry
from veil.core.content.reading import MAX_ENTRIES, Problem, shape_of
from veil.core.play import AnyCommand
from veil.core.refusal import Refusal
from veil.core.words import Name, listed, quoted, slug, spelling_of
from veil.kit.editing.joining import joined_tables
from veil.kit.party import numbered
from veil.tables.commands.setup import PackCommand
from veil.tables.play import TableEvent, TablePlay
from veil.tables.saves.records import Seq, TableState

_ROOM = MAX_FILE - 1_000
"""For its entries, so that the pack can always be downloaded and added again as one file."""


class EntryWritten(TableEvent, frozen=True):
    """It has no line in the log, which would tell players that something is in store."""

    writing = True

    section: Name
    id: Name
    seq: Seq
    text: str = ""
    unfinished: str = ""
    """When given, `text` stays as it was."""
    was: Word = ""

    def apply(self, state: TableState[GameState]) -> TableState[GameState]:
        entries = state.made.get(self.section, {})
        former = self.was or self.id
        old = entries.get(former, Made())
        made = Made(
            old.text if self.unfinished else self.text,
            self.unfinished,
            (*old.versions, self.seq)[-own_pack.MAX_VERSIONS :],
            (*old.was, self.was)[-own_pack.MAX_VERSIONS :] if self.was else old.was,
        )
        others = {id: each for id, each in entries.items() if id == former or id != self.id}
        in_place = {self.id if id == former else id: each for id, each in others.items()}
        return replace(state, made=state.made | {self.section: in_place | {self.id: made}})


class Unsound(Refusal):
    """All that is wrong with one entry. Each path begins inside the entry."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems[0].cause, ".".join(map(str, ("entry", *problems[0].path))))
        self.problems = problems


class WriteEntry(PackCommand, frozen=True):
    """Writes one entry of the table's own pack, with the keys that it would have in a file.

    With no `id` it is new, and gets one from its name. An `id` of another pack's entry replaces
    that at this table. `base` is the entry as it was when this edit began: what others have
    changed since then is kept. `new_id` renames it, and mends whatever names it. With
    `unfinished`, one that has mistakes is kept for later, and play goes on with what was there.
    """

    section: Name
    id: Word = ""
    entry: dict[str, Any] | None = None
    base: dict[str, Any] | None = None
    new_id: Word = ""
    unfinished: bool = False
    delete: bool = False

    def check(self, play: TablePlay) -> None:
        play.require_host("change the table's own pack")
        if self.delete == (self.entry is not None or bool(self.new_id)):
            raise Refusal("Give an “entry”, a “new_id”, or “delete” alone.", "entry")

    def perform(self, play: TablePlay) -> None:
        section = section_called(play, self.section)
        id = present_id(play.state.made.get(section, {}), self.id)
        if self.entry is None and not _own(play, section, id).latest:
            raise Refusal(f"This table has made no {quoted(id)} among its {section}.", "id")
        if self.delete:
            _write(play, [EntryWritten(section, id, play.seq)])
            return
        written = self._written(play, section, id)
        id = id or free_id(_name_of(play, section, written), taken_ids(play, section))
        try:
            _write(play, self._events(play, section, id, written))
        except Unsound:
            if not self.unfinished:
                raise
            _write(play, [EntryWritten(section, id, play.seq, unfinished=to_text(written))])

    def _written(self, play: TablePlay, section: str, id: str) -> dict[str, object]:
        theirs = latest(play, section, id)
        if self.entry is None:
            return theirs or {}
        if self.base is None or theirs is None:
            return self.entry
        return joined_tables(self.base, theirs, self.entry, shape_of(_kind(play, section)))

    def _events(
        self, play: TablePlay, section: str, id: str, written: dict[str, object]
    ) -> list[EntryWritten]:
        reading = read_entry(type(play.library.given), section, id, written)
        if reading.entry is None or reading.problems:
            raise Unsound(_inside(reading.problems))
        event = EntryWritten(section, id, play.seq, to_text(as_written(reading.entry)))
        return [event] if self.new_id in ("", id) else _renaming(play, event, self.new_id)


def _name_of(play: TablePlay, section: str, written: Mapping[str, object]) -> str:
    """Reading can supply one, as from the heading of a pasted table."""
    entry = read_entry(type(play.library.given), section, "new", written).entry
    return str(written.get("name") or getattr(entry, "name", ""))


def section_called(play: TablePlay, word: str) -> str:
    sections = kinds_of(type(play.library.given))
    return spelling_of(sections, word, "section of a pack", "section")


def present_id(entries: Mapping[str, Made], id: str) -> str:
    if id in entries:
        return id
    return next((now for now, made in entries.items() if id in made.was), id)


def latest(play: TablePlay, section: str, id: str) -> dict[str, object] | None:
    """An entry of any of the table's packs, as its editor would open it."""
    entry = play.library.given.section(section).get(id)
    return _own(play, section, id).latest or (as_written(entry) if entry else None)


def _own(play: TablePlay, section: str, id: str) -> Made:
    return play.state.made.get(section, {}).get(id, Made())


def _kind(play: TablePlay, section: str) -> type[Struct]:
    return kinds_of(type(play.library.given))[section]


def taken_ids(play: TablePlay, section: str) -> dict[str, object]:
    own = play.state.made.get(section, {})
    return play.library.given.section(section) | {k: v for k, v in own.items() if v.latest}


def _inside(problems: list[Problem]) -> list[Problem]:
    return [Problem(problem.path[2:], problem.cause) for problem in problems]


def _renaming(play: TablePlay, event: EntryWritten, new: str) -> list[EntryWritten]:
    section, old = event.section, event.id
    if new in taken_ids(play, section):
        raise Refusal(f"The id {quoted(new)} is taken among the {section}.", "new_id")
    if old in play.library.given.section(section):
        raise Refusal("It stands in for an entry of another pack, so it keeps that id.", "new_id")

    def mended(within: str, text: str) -> str:
        return to_text(renamed(from_text(text), _kind(play, within), section, old, new))

    events = [replace(event, id=new, was=old, text=mended(section, event.text))]
    for within, entries in play.state.made.items():
        for id, made in entries.items():
            if (within, id) == (section, old):
                continue
            text, unfinished = (t and mended(within, t) for t in (made.text, made.unfinished))
            if text != made.text:
                events.append(EntryWritten(within, id, play.seq, text))
            if unfinished and (text, unfinished) != (made.text, made.unfinished):
                events.append(EntryWritten(within, id, play.seq, unfinished=unfinished))
    return events


def _write(play: TablePlay, events: list[EntryWritten]) -> None:
    """Emits them, unless that would leave an entry unsound or the pack too large."""
    state = play.state
    for event in events:
        state = event.apply(state)
    _require_room(state.made)
    edition, first = play.library.with_own(state.made), events[0]
    if first.text and (problems := edition.left_out.get((first.section, first.id))):
        raise Unsound(_inside(problems))
    if harmed := [key for key in edition.left_out if key not in play.library.left_out]:
        names = listed(quoted(_name(state, key)) for key in harmed[:5])
        cause = edition.left_out[harmed[0]][0].cause
        if first.text:
            raise Unsound([Problem((), f"This change would break {names}. {cause}")])
        raise Refusal(f"It is still needed by {names}. Take it out of there first.", "id")
    play.library = edition
    for event in events:
        play.emit(event)


def _name(state: TableState[GameState], key: Key) -> str:
    return str(from_text(state.made[key[0]][key[1]].text).get("name", key[1]))


def _require_room(own: own_pack.OwnPack) -> None:
    texts = own_pack.texts_of(own)
    size = sum(len(own_pack.entry_toml(*key, text)) + 1 for key, text in texts.items())
    drafts = [made.unfinished for entries in own.values() for made in entries.values()]
    if size + sum(map(len, drafts)) > _ROOM or sum(map(bool, [*texts, *drafts])) > MAX_ENTRIES:
        raise Refusal(
            f"A table's own pack holds at most {MAX_ENTRIES:,} entries and {MAX_FILE:,} characters."
            " Download it, add it as a pack, and delete here what you no longer edit."
        )


def keep_made_up(play: TablePlay, command: AnyCommand) -> None:
    """Writes what a command makes up into the pack, unless the table has just that already."""
    referee = play.library.referee
    command.check(referee.game.asking(play.state.game.play, play.seat))
    made_up = command.made_up(referee.library)
    assert made_up is not None
    section, entry = made_up
    known: dict[str, Struct] = referee.library.section(section)
    written = as_written(entry)
    name, others = str(written["name"]), [as_written(each) for each in known.values()]
    if any(
        slug(str(o["name"])).startswith(slug(name)) and o | {"name": name} == written
        for o in others
    ):
        raise Refusal("The table has it already.")
    [written["name"]] = numbered(name, [str(other["name"]) for other in others])
    WriteEntry(section, entry=written).perform(play)
