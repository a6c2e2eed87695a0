"""A book as the files of a website, which asks nothing of any server."""

from collections.abc import Mapping

from veil.screens.assets import assets
from veil.screens.book.binding import Bound
from veil.screens.book.manuscript import picture_file

PDF = "book.pdf"


def site_files(
    book: Bound, pictures: Mapping[str, bytes], links: Mapping[str, str] = {}
) -> dict[str, bytes]:
    """By path. `links` go on the cover, by their words: they lead to what the caller adds."""
    return {
        "index.html": book.page("book/site.html", links=links).encode(),
        "book.css": assets()["book.css"],
        **{picture_file(id): pictures[id] for id in sorted(book.pictures())},
    }
