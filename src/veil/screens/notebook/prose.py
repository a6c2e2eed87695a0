"""People's Markdown as HTML."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup
from msgspec import Struct

from veil.tables.notebook.markup import chat_parser, is_outside, page_named, page_parser

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


class Target(Struct, frozen=True):
    """A page that the reader may open."""

    id: str
    title: str
    address: str


Lookup = Callable[[str], Target | None]

_OUTSIDE = Markup('<a href="{}" target="_blank" rel="noopener noreferrer nofollow">')
_INSIDE = Markup('<a href="{0.address}" data-page="{0.id}">')
_MARKS = re.compile(r"\[\[[^\[\]|]*\||\]\([^()]*\)|!?\[|[\]*`~|]|\b_+|_+\b|^\s*[#>+-]+\s")
_ALIGNED = {f"text-align:{side}": side for side in ("left", "center", "right")}


def prose(text: str, lookup: Lookup = lambda _: None) -> Markup:
    """A link to a page that `lookup` does not give is only its words, as if there were none."""
    return _html(page_parser(), page_parser().parse(text), lookup)


@lru_cache(maxsize=1024)
def emphasised(said: str) -> Markup:
    """A line of chat, which takes emphasis and links, and no headings or lists."""
    if not any(mark in said for mark in "*_~`[:"):
        return Markup.escape(said)
    return _html(chat_parser(), chat_parser().parseInline(said), lambda _: None)


def bare_words(text: str) -> str:
    """For a list of excerpts, which has no time to parse them."""
    return " ".join(_MARKS.sub("", text).split())


def _html(parser: "MarkdownIt", blocks: list["Token"], lookup: Lookup) -> Markup:
    for block in blocks:
        if block.type in ("heading_open", "heading_close"):
            # The page's own title is above them.
            block.tag = "h3" if block.tag in ("h1", "h2") else "h4"
        if style := block.attrs.pop("style", ""):
            block.attrs["class"] = _ALIGNED[str(style)]
        if block.children:
            block.children = list(_linked(block.children, lookup))
    return Markup(parser.renderer.render(blocks, parser.options, {}))


def _linked(tokens: Sequence["Token"], lookup: Lookup) -> Iterator["Token"]:
    ends: list[Markup] = []
    for token in tokens:
        if token.type == "link_open":
            start = _start(str(token.attrs["href"]), page_named(token), lookup)
            ends.append(Markup("</a>") if start else Markup())
            html = start
        elif token.type == "link_close":
            html = ends.pop()
        elif token.type == "page":
            target = lookup(token.info)
            html = Markup.escape(token.content or (target.title if target else token.info))
            if target and not ends:
                html = _INSIDE.format(target) + html + Markup("</a>")
        elif token.type == "image":
            # Fetching it would tell another site who is reading.
            html = Markup.escape(token.content or "A picture")
            if not ends and (start := _start(str(token.attrs["src"]), "", lookup)):
                html = start + html + Markup("</a>")
        else:
            yield token
            continue
        yield token.copy(type="html_inline", content=str(html))


def _start(address: str, page: str, lookup: Lookup) -> Markup:
    if is_outside(address):
        return _OUTSIDE.format(address)
    target = lookup(page) if page else None
    return _INSIDE.format(target) if target else Markup()
