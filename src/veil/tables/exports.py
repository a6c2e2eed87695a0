"""A whole table as one JSON file. An import is believed only as far as it can be replayed."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.files import Source
from veil.core.refusal import Refusal
from veil.core.words import MAX_NAME, MAX_TEXT, one_line, slug
from veil.tables import limits, offers
from veil.tables.codec import codec_of
from veil.tables.commands import throws
from veil.tables.editions import Edition, pack_digest
from veil.tables.loading import MISFIT, beginning, edition_of, replay
from veil.tables.log import Reader
from veil.tables.play import TablePlay
from veil.tables.records import Chair, Charter, Draw, Entry, Seating, Standing
from veil.tables.storage.store import Shelf
from veil.tables.tape import deck_of

VERSION = 1
_LINE_CHARACTERS = 10 * MAX_TEXT
"""A line can quote several texts."""
_SNAPSHOT_EVERY = 1_000


class Export(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal["veil-table"]
    version: Literal[1]
    table: Charter
    seats: Annotated[list[Chair], Meta(min_length=1, max_length=limits.SEATS)]
    packs: dict[str, Source]
    entries: Annotated[list[Entry], Meta(min_length=1)]


class _Label(Struct):
    format: str = ""
    version: int = 0


def export(shelf: Shelf) -> bytes:
    seats, packs = list(shelf.seating().chairs.values()), dict(sorted(shelf.packs().items()))
    saved = Export("veil-table", 1, shelf.charter(), seats, packs, list(shelf.everything()))
    return msgspec.json.encode(saved)


def read_export(file: bytes) -> tuple[Export, dict[int, Standing[Any]]]:
    """The checked table, and snapshots of it by `seq`."""
    saved = _decode(file.removeprefix(BOM_UTF8))
    _check_frame(saved)
    with _blaming("its beginning"):
        edition = edition_of(saved.table, saved.table.packs, saved.packs)
        if edition.guide.about.id != saved.table.game:
            raise Refusal("Its game is misspelt.")
        standing = beginning(saved.table, edition)
    editions = {standing.packs: edition}
    commands: list[Entry] = []
    # Undo can lay any earlier state bare, so each is checked. Those undone are soon let go.
    earlier: list[Standing[Any]] = []
    moves: list[Entry] = []
    undone = {entry.undoes for entry in saved.entries}
    snapshots: dict[int, Standing[Any]] = {}
    for seq, entry in enumerate(saved.entries, 1):
        with _blaming(f"entry {seq:,}"):
            _check_entry(entry, seq)
            events = codec_of(edition.guide).events(entry)
            if bool(events) != (entry.kind == "move"):
                raise Refusal("Only a move has events, and every move does.")
            entry = replace(entry, events=msgspec.Raw(msgspec.json.encode(events)))
            saved.entries[seq - 1] = entry
            if entry.undoes:
                taken = moves[-1] if moves and moves[-1].seq == entry.undoes else commands[-1]
                if taken.seq != entry.undoes or entry.kind != "fixed":
                    raise Refusal("It undoes something other than the latest command.")
                commands.pop(next(-n for n, c in enumerate(reversed(commands), 1) if c is taken))
                if taken.kind == "move":
                    standing, _ = earlier.pop(), moves.pop()
            elif entry.kind != "fixed":
                commands.append(entry)
            if entry.kind == "move":
                moves.append(entry)
                earlier += [standing] if seq in undone else []
                standing = replay(edition, standing, entry)
                if standing.packs not in editions:
                    editions = {
                        standing.packs: edition_of(saved.table, standing.packs, saved.packs)
                    }
                editions[standing.packs].guide.verify(standing.game)
            if not earlier and seq % _SNAPSHOT_EVERY == 0:
                snapshots[seq] = standing
    with _blaming("its end"):
        last = edition_of(saved.table, standing.packs, saved.packs)
        _show_to_everyone(saved, last, standing, moves[-1] if moves else None)
    return saved, snapshots | {len(saved.entries): standing}


def _decode(file: bytes) -> Export:
    try:
        label = msgspec.json.decode(file, type=_Label)
        if label.format != "veil-table":
            raise Refusal("This file is not a table exported from Veil.", "file")
        if label.version > VERSION:
            raise Refusal("This table is from a newer Veil; upgrade Veil to import it.", "file")
        return msgspec.json.decode(file, type=Export)
    except msgspec.ValidationError as error:
        cause = one_line(str(error))[:300]
        raise Refusal(f"This file is not a whole table from Veil: {cause}.", "file") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = "is cut off before its end" if "truncated" in str(error) else "is not JSON in UTF-8"
        raise Refusal(f"This file {cause}; export the table again.", "file") from None
    except RecursionError:
        raise Refusal("This file is nested far more deeply than any table.", "file") from None


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except MISFIT as error:
        told = isinstance(error, Refusal | msgspec.DecodeError)
        cause = one_line(str(error))[:300] if told else "it does not follow from what came before"
        cause = re.sub(r"^[A-Z](?=[a-z]* )", lambda first: first[0].lower(), cause).rstrip(".")
        raise Refusal(
            f"This table cannot be imported because of {part}: {cause}.", "file"
        ) from None


def _check_frame(saved: Export) -> None:
    with _blaming("its seats"):
        hosts = [chair.role for chair in saved.seats if chair.host]
        gms = [chair for chair in saved.seats if chair.role == "gm" and not chair.host]
        if gms or hosts != ["player" if saved.table.automatic else "gm"]:
            raise Refusal("A table has one host, who is its GM if it has one.")
        ids = {chair.id for chair in saved.seats} - {"auto"}
        if not len(ids) == len({slug(chair.name) for chair in saved.seats}) == len(saved.seats):
            raise Refusal("Each seat needs its own id and name.")
    with _blaming("its names"):
        names = [saved.table.name, *(chair.name for chair in saved.seats)]
        names += [source.name for source in saved.packs.values()]
        if any(name != one_line(name) for name in names):
            raise Refusal("A name is one tidy line.")
    with _blaming("its packs"):
        if len(saved.packs) > 10 * limits.PACKS:
            raise Refusal(f"It holds more than {10 * limits.PACKS} of them.")
        for digest, source in saved.packs.items():
            if digest != pack_digest(source):
                raise Refusal(f"“{source.name}” was changed after the export.")


def _check_entry(entry: Entry, seq: int) -> None:
    if entry.seq != seq:
        raise Refusal("Entries are missing or out of order.")
    for line in entry.lines:
        if max(len(line.text), len(line.gm_text)) > _LINE_CHARACTERS:
            raise Refusal(f"A line holds at most {_LINE_CHARACTERS:,} characters.")
        words = [*(line.only or ()), *line.rules]
        if len(line.speaker) > 3 * MAX_NAME or not all(map(_is_word, words)):
            raise Refusal("A line names a speaker, reader or rule that cannot be.")
    if not all(map(_is_possible, entry.draws)):
        raise Refusal("It holds a draw or roll that cannot be.")


def _is_word(text: str) -> bool:
    return 0 < len(text) <= 2 * MAX_NAME and text.isprintable()


def _is_possible(draw: Draw) -> bool:
    if draw.faces:
        return not draw.cards and max(draw.faces) <= draw.sides
    cards = set(draw.cards)
    return 0 < len(cards) == len(draw.cards) and (draw.entered or cards <= set(deck_of(draw.deck)))


def _show_to_everyone(
    saved: Export, edition: Edition, standing: Standing[Any], last_move: Entry | None
) -> None:
    """What cannot be put on a screen is refused now, not met in play."""
    guide, seating = edition.guide, Seating({chair.id: chair for chair in saved.seats})
    if codec_of(guide).standing.decode(msgspec.json.encode(standing)) != standing:
        raise Refusal("The game would not be saved as it stands.")
    if len(standing.throws) > limits.OPEN_THROWS:
        raise Refusal("Too many draws and rolls are waiting to be entered.")
    guide.waiting(standing.game)
    for chair in saved.seats:
        play = TablePlay(0, standing, seating, chair.seat, edition, Chance(0))
        reader = Reader(play.seat, tuple(guide.forgotten(standing.game)))
        offered = offers.prompt(play), offers.options(play, last_move, reader), offers.forms(play)
        msgspec.json.encode([guide.view(standing.game, play.seat), *offered])
    throws.review(play)
