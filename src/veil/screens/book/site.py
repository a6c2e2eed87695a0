"""A book as the files of a website, which asks nothing of any server."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote, unquote

from veil.screens.assets import assets
from veil.screens.book.binding import Bound
from veil.screens.book.manuscript import picture_file

PDF = "book.pdf"
_COVER, _INDEX, _SEARCH = "index.html", "a-z.html", "search.html"
# An author's own quotation marks are escaped, so these match only in a tag.
_ID = re.compile(r' id="([^"]+)"')
_LINK = re.compile(r' href="#([^"]+)"')


def site_files(
    book: Bound, pictures: Mapping[str, bytes], links: Mapping[str, str] = {}
) -> dict[str, bytes]:
    """By path. `links` go on the cover, by their words: they lead to what the caller adds."""
    pages = _joined(dict(_pages(book, links)))
    return pages | {"search.js": assets()["search.js"]} | _beside(book, pictures)


def one_page(book: Bound, pictures: Mapping[str, bytes]) -> dict[str, bytes]:
    """The whole book in index.html, to be typeset."""
    return {_COVER: book.page("book/whole.html", links={}).encode()} | _beside(book, pictures)


def _beside(book: Bound, pictures: Mapping[str, bytes]) -> dict[str, bytes]:
    shown = {picture_file(id): pictures[id] for id in sorted(book.pictures())}
    return {"book.css": assets()["book.css"], **shown}


def _pages(book: Bound, links: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    yield _COVER, book.page("book/front.html", links=links)
    for before, part, after in zip(
        [None, *book.parts], book.parts, [*book.parts[1:], None], strict=False
    ):
        page = book.page("book/chapter.html", part=part, before=before, after=after)
        yield _file(part.anchor), page
    yield _INDEX, book.page("book/index.html")
    yield _SEARCH, book.page("book/search.html")


def _file(anchor: str) -> str:
    """An author's id can hold what the name of a file cannot."""
    return re.sub(r"[^\w.-]", lambda odd: f"~{ord(odd[0]):x}", anchor) + ".html"


def _joined(pages: dict[str, str]) -> dict[str, bytes]:
    """The book links by anchors alone. Each such link is given the page that has its anchor."""
    homes = {id: name for name, html in reversed(pages.items()) for id in _ID.findall(html)}

    def linked(here: str) -> bytes:
        def address(link: re.Match[str]) -> str:
            home = homes.get(link[1]) or homes.get(unquote(link[1]), here)
            if home == _file(link[1]):
                return f' href="{quote(home)}"'
            return link[0] if home == here else f' href="{quote(home)}#{link[1]}"'

        return _LINK.sub(address, pages[here]).encode()

    return {name: linked(name) for name in pages}
