"""From a game, its packs and its house rules to a site."""

import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from veil.core.content.bundles import pictures_within
from veil.core.content.files import open_source
from veil.core.content.pages import pages_in
from veil.core.refusal import Refusal
from veil.lab.variant import read_variant
from veil.publish import pdf
from veil.publish.folder import own_files, write_site
from veil.publish.playable import runtime
from veil.publish.playable.site import LINK, play_files
from veil.screens.book.binding import bind
from veil.screens.book.manuscript import Manuscript
from veil.screens.book.site import PDF, one_page, site_files
from veil.tables import limits
from veil.tables.notebook import imaging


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
    sources = [open_source(path) for path in packs]
    variant = read_variant(game, rules, sources, sets)
    own_files(out, {})
    pages = {id: page for source in sources for id, page in pages_in(source).items()}
    script = Manuscript(variant.open(), variant.rules, players, origins, pages=(*pages.values(),))
    cover = _cover(script.book.cover, packs)
    pictures = cover | {id: content for pack in packs for id, content in _pictures(pack).items()}
    book = bind(replace(script, pictures=frozenset(pictures), cover=next(iter(cover), "")))
    play, lacks = {}, []
    if playable:
        try:
            play = play_files(variant.game, variant.packs, variant.rules, pictures)
        except runtime.Unavailable as cause:
            lacks.append(f"There is no playable game, as {cause}")
    links = LINK if play else {}
    files = site_files(book, pictures, links)
    if script.book.picture and not book.cover:
        lacks.append("The cover's picture is missing: use the zip that the workshop gave.")
    if with_pdf:
        try:
            typeset = pdf.typeset(one_page(book, pictures))
        except pdf.Unavailable as cause:
            lacks.append(f"There is no {PDF}, as {cause}")
        else:
            links = links | {"Download the PDF": PDF}
            files = site_files(book, pictures, links) | {PDF: typeset.content}
            if typeset.missing:
                lacks.append(_missing_glyphs(typeset.missing))
    write_site(out, files | play)
    return lacks


def _missing_glyphs(missing: list[str]) -> str:
    named = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:12])
    more = f" and {len(missing) - 12} more" if missing[12:] else ""
    return f"{PDF} shows a box for {named}{more}: install a font that has them, and publish again."


def _pictures(pack: Path) -> dict[str, bytes]:
    """Those of a pack that the workshop gave as a zip."""
    if not zipfile.is_zipfile(pack):
        return {}
    with pack.open("rb") as file:
        pictures = pictures_within(file, pack.name)
    for id, content in pictures.items():
        imaging.require_prepared(id, content)
    return pictures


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
