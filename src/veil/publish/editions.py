"""From a game, its packs and its house rules to a site."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from veil.core.content.files import Source, open_source
from veil.core.content.rules import Rules
from veil.core.content.stories.pages import PackPage, pages_in
from veil.core.refusal import Refusal
from veil.games import open_game
from veil.lab.variant import read_variant
from veil.publish import archive, folder, pdf
from veil.publish.playable import runtime
from veil.publish.playable.site import LINK, play_files
from veil.screens.book.binding import bind
from veil.screens.book.manuscript import Manuscript
from veil.screens.book.site import PDF, one_page, site_files
from veil.tables import limits
from veil.tables.notebook import imaging
from veil.tables.notebook.enclosed import checked_enclosures

_ITCH_FILES = 1_000


class Work(Struct, frozen=True):
    """All that an author has made."""

    game: str
    packs: tuple[Source, ...]
    rules: Rules
    pages: tuple[PackPage, ...]
    pictures: dict[str, bytes]
    cover: str = ""
    """One of the pictures, in place of the pack's."""


class Options(Struct, frozen=True):
    players: bool = False
    origins: bool = False
    pdf: bool = False
    playable: bool = False


class Edition(Struct, frozen=True):
    title: str
    files: dict[str, bytes]
    lacks: list[str]
    """A line on each thing that was asked for and is not there."""


def publish(
    game: str,
    out: Path,
    packs: Sequence[Path] = (),
    sets: Sequence[str] = (),
    rules: Mapping[str, object] = {},
    *,
    players: bool = False,
    origins: bool = False,
    with_pdf: bool = False,
    playable: bool = False,
) -> list[str]:
    """Writes the site, and gives a line on each thing that it lacks."""
    variant = read_variant(game, rules, [open_source(path) for path in packs], sets)
    zipped = archive.is_meant(out)
    last = archive.own_files(out) if zipped else folder.own_files(out, {})
    cover = _cover(Manuscript(variant.open(), variant.rules).book.cover, packs)
    pages: dict[str, PackPage] = {}
    pictures = dict(cover)
    for source, enclosed in zip(variant.packs, map(checked_enclosures, packs), strict=True):
        pictures |= enclosed.pictures
        for file in (source, *enclosed.more_pages):
            pages |= pages_in(file)
    written = variant.game, variant.packs, variant.rules, tuple(pages.values())
    work = Work(*written, pictures, next(iter(cover), ""))
    made = edition(work, Options(players, origins, with_pdf, playable), last)
    (archive if zipped else folder).write_site(out, made.files)
    return made.lacks


def edition(work: Work, options: Options, last: Mapping[str, bytes] = {}) -> Edition:
    """The game of the `last` site stays if no new one can be made."""
    opened, pictures = open_game(work.game, work.packs), work.pictures
    script = Manuscript(opened, work.rules, options.players, options.origins, pages=work.pages)
    book = bind(replace(script, pictures=frozenset(pictures), cover=work.cover))
    beside: dict[str, bytes] = {}
    links: dict[str, str] = {}
    lacks = []
    if script.book.picture and not book.cover:
        lacks.append("The cover's picture is missing: upload it, or use the workshop's zip.")
    if options.playable:
        try:
            beside |= play_files(work.game, work.packs, work.rules, pictures)
        except runtime.Unavailable as cause:
            beside |= {name: file for name, file in last.items() if name.startswith("play/")}
            old = "play/ is still the last game that you published"
            lacks.append(f"{old if beside else 'There is no playable game'}, as {cause}")
        links |= LINK if beside else {}
    if options.pdf:
        try:
            typeset = pdf.typeset(one_page(book, pictures))
        except pdf.Unavailable as cause:
            lacks.append(f"There is no {PDF}, as {cause}")
        else:
            beside[PDF], links["Download the PDF"] = typeset.content, PDF
            if typeset.missing:
                lacks.append(_missing_glyphs(typeset.missing))
    files = site_files(book, pictures, links) | beside
    if options.playable and len(files) > _ITCH_FILES:
        lacks.append(f"itch.io takes {_ITCH_FILES:,} files, and the site has {len(files):,}.")
    return Edition(script.book.name, files, lacks)


def _missing_glyphs(missing: list[str]) -> str:
    named = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:12])
    more = f" and {len(missing) - 12} more" if missing[12:] else ""
    return f"{PDF} shows a box for {named}{more}: install a font that has them, and publish again."


def _cover(name: str, packs: Sequence[Path]) -> dict[str, bytes]:
    if not name:
        return {}
    path = next((path for pack in reversed(packs) if (path := pack.parent / name).is_file()), None)
    if path is None:
        raise Refusal(f"The cover {name} is not in the same folder as the pack.")
    try:
        with path.open("rb") as file:
            content = imaging.prepared(file.read(limits.PICTURE_FILE_BYTES + 1))
    except OSError as error:
        raise Refusal(f"The cover {name} cannot be opened: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"The cover {name}: {refusal.sentence}") from None
    return {imaging.id_of(content): content}
