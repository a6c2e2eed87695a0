"""A pack's pages. No rule reads them: a table that adds the pack copies them into its notebook."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from veil.core.content.entries import Word
from veil.core.content.files import Source
from veil.core.content.pictures import PictureId
from veil.core.content.reading import read
from veil.core.words import Name, Text, slug

PageKind = Literal["place", "person", "handout", "plan", "note"]
Segments = Annotated[int, Meta(ge=2, le=12)]
FORMER_TITLES = 10
FormerTitles = Annotated[tuple[Name, ...], Meta(max_length=FORMER_TITLES)]


class PackPage(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    title: Name
    kind: PageKind = "note"
    text: Text = ""
    """In Markdown."""
    notes: Text = ""
    """For the GM alone."""
    picture: PictureId = ""
    segments: Segments | None = None
    """Makes it a clock."""
    former_titles: FormerTitles = ()
    """Those by which other pages link to it."""
    secret: bool = True
    """Whether the players' edition of a book leaves it out."""


PackPages = dict[Word, PackPage]


def pages_in(source: Source) -> dict[str, PackPage]:
    written: object = next(
        (part for key, part in source.parse().items() if slug(key) == "pages"), {}
    )
    return read(written, PackPages, name="pages")
