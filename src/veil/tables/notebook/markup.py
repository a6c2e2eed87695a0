"""People's Markdown, parsed. Raw HTML is text, and nothing is fetched from another site."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_PAGE_LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")
_ADDRESS = re.compile(r"\]\(([^\s():]{1,200})\)")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_OUTSIDE = re.compile(r"https?://|mailto:", re.IGNORECASE)


def _page_link(state: "StateInline", silent: bool) -> bool:
    """`[[Title]]`, or `[[Title|other words]]`."""
    match = _PAGE_LINK.match(state.src, state.pos, state.posMax)
    if match and not silent:
        token = state.push("page", "", 0)
        token.info, token.content = match[1].strip(), (match[2] or "").strip()
    if match:
        state.pos = match.end()
    return match is not None


def _backslash(state: "StateInline", silent: bool) -> bool:
    pair = state.src[state.pos : min(state.pos + 2, state.posMax)]
    if pair not in ("\\_", "\\*"):
        return False
    if not silent:
        state.pending += pair
    state.pos += len(pair)
    return True


def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default", {"linkify": True, "breaks": True, "maxNesting": 20})
    # Otherwise a file's name, such as map.zip, would be taken for a site.
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
    return parser


@cache
def page_parser() -> "MarkdownIt":
    # People indent paragraphs, and mean no computer code by it.
    parser = _parser().disable("code")
    parser.inline.ruler.before("link", "page", _page_link)
    return parser


@cache
def chat_parser() -> "MarkdownIt":
    """Backslashes and ampersands stay as they were typed, as in ¯\\_(ツ)_/¯."""
    parser = _parser().disable(["entity", "image", "newline"])
    parser.inline.ruler.at("escape", _backslash)
    return parser


def is_outside(address: str) -> bool:
    return _OUTSIDE.match(address) is not None


def page_named(token: "Token") -> str:
    """What a link calls the page that it leads to, or nothing for any other token."""
    address = str(token.attrs.get("href", ""))
    return (
        token.info if token.type == "page" else "" if _SCHEME.match(address) else unquote(address)
    )


@lru_cache(maxsize=4096)
def pages_named(text: str) -> tuple[str, ...]:
    """Without parsing it, as a whole notebook is looked through for the links to one page."""
    titles = (match[1].strip() for match in _PAGE_LINK.finditer(text))
    return *titles, *map(unquote, _ADDRESS.findall(text))
