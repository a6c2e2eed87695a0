"""What is stored of a notebook. These shapes are a file format, in databases and exports alike."""

from typing import Annotated

from msgspec import Meta

from veil.core.content.pictures import PictureId
from veil.core.content.stories.pages import FormerTitles, PageKind, Segments
from veil.core.play import Seat
from veil.core.words import Name, Text
from veil.tables import limits
from veil.tables.saves.records import Record, SeatId, Seq

Filled = Annotated[int, Meta(ge=0, le=12)]
Seconds = Annotated[int, Meta(ge=0, le=2**35)]


class Clock(Record, frozen=True):
    segments: Segments
    filled: Filled = 0

    @property
    def is_full(self) -> bool:
        return self.filled == self.segments


class Version(Record, frozen=True):
    """A page's words, as one spell of writing left them."""

    number: Seq
    title: Name
    by: SeatId
    at: Seconds
    """When that spell began."""
    text: Text = ""
    notes: Text = ""
    """For the GM alone."""
    picture: PictureId = ""


class Page(Record, frozen=True):
    id: Name
    owner: SeatId
    words: Version
    kind: PageKind = "note"
    clock: Clock | None = None
    pinned: bool = False
    shown: bool = False
    """To everyone."""
    shown_to: Annotated[tuple[SeatId, ...], Meta(max_length=limits.SEATS)] = ()
    staged: Seq = 0
    """The entry that put it on the stage, until it is taken down."""
    scene: str = ""
    """Where the story then stood."""
    changed: Seq = 0
    """The notebook's revision when readers could last see a difference."""
    former_titles: FormerTitles = ()
    """Those by which other pages link to it."""
    removed: bool = False
    """In the bin, from which it can be brought back."""

    @property
    def title(self) -> str:
        return self.words.title

    @property
    def size(self) -> int:
        return len(self.words.text) + len(self.words.notes)

    def is_kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or seat.id == self.owner

    def is_read_by(self, seat: Seat) -> bool:
        invited = self.shown or seat.id in self.shown_to
        return not self.removed and (invited or self.is_kept_by(seat))


class Picture(Record, frozen=True):
    id: PictureId
    seats: Annotated[tuple[SeatId, ...], Meta(max_length=limits.SEATS)]
    """Those who uploaded it."""
    content: bytes


class Upload(Record, frozen=True):
    """A picture without its content."""

    id: str
    seats: tuple[str, ...]
    size: int


class SavedNotebook(Record, frozen=True):
    """All of one, as an export holds it."""

    pages: Annotated[tuple[Page, ...], Meta(max_length=limits.PAGES)] = ()
    versions: dict[str, tuple[Version, ...]] = {}
    """The earlier ones, by page."""
    pictures: Annotated[tuple[Picture, ...], Meta(max_length=limits.PICTURES)] = ()

    @property
    def revision(self) -> int:
        return max((page.changed for page in self.pages), default=0)
