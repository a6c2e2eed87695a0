"""Jinja, set up once. Every value is escaped, so users' text stays text."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2
import msgspec
from jinja2.runtime import Context, Macro
from markupsafe import Markup

from veil.core.offers import Option
from veil.core.pieces.cards import DECK, Card
from veil.core.words import listed
from veil.games import GAME_IDS
from veil.screens.assets import asset_url
from veil.screens.compiling import Generator
from veil.screens.drawings import drawing, wedges
from veil.screens.notebook.prose import emphasised
from veil.screens.stage.moments import moment_of

_KEPT_CHARACTERS = 4_000_000

Piece = tuple[Macro, *tuple[object, ...]]
"""A macro and its arguments, which are all that it can see."""


def _marked(html: Markup) -> msgspec.msgpack.Ext:
    """HTML as an argument must not be taken for text of the same characters."""
    return msgspec.msgpack.Ext(1, html.encode())


_encode = msgspec.msgpack.Encoder(enc_hook=_marked).encode


class _Kept:
    """Two generations: what goes unused while the newer fills is dropped. A hit is one look-up,
    where an LRU cache would spend longer on its order than a small macro takes."""

    def __init__(self) -> None:
        self.newer: dict[object, str] = {}
        self.older: dict[object, str] = {}
        self._size = 0

    def add(self, key: tuple[Macro, bytes], html: str) -> None:
        self._size += len(key[1]) + len(html) + 300
        if self._size > _KEPT_CHARACTERS:
            self.newer, self.older, self._size = {}, self.newer, 0
        else:
            self.newer[key] = html


_kept = _Kept()


def kept(macro: Macro, *shown: object) -> str:
    """`macro(*shown)`, built once for all who are shown the same.

    A macro sees only its arguments, so nothing kept can be stale, or meant for another seat.
    """
    key = macro, _encode(shown)
    html = _kept.newer.get(key)
    if html is None:
        html = _kept.older.get(key) or macro(*shown)
        _kept.add(key, html)
    return html


def html_of(pieces: Iterable[Piece]) -> str:
    """An exact `str`, which is all that the JSON encoder takes."""
    return str.__str__("".join([kept(*piece) for piece in pieces])).strip()


def _by_suit(cards: Iterable[Card]) -> Iterator[tuple[str, str]]:
    """A pile as someone who counts cards wants it: each suit, and its ranks in order."""
    ordered = sorted(cards, key=lambda card: (card.is_joker, card.suit or "", card.rank))
    for suit, alike in groupby(ordered, lambda card: card.suit or ""):
        yield suit, (" " if suit else ", ").join(card.corner or card.label for card in alike)


def _lead(text: str) -> tuple[str, str]:
    """The name that opens a note, and the rest."""
    end = re.search(r"[.:]|, when | \(|$", text)
    assert end
    return text[: end.start()], text[end.start() :]


def _aside(text: str) -> tuple[str, str]:
    """A label, and what it ends with in brackets."""
    found = re.fullmatch(r"(.+) \(([^()]+)\)", text)
    return (found[1], found[2]) if found else (text, "")


class _Context(Context):
    def call(self, callee: Any, /, *args: Any, _loop_vars: Any = None, **named: Any) -> Any:
        """Most calls are of these, which want none of the context that Jinja would look for."""
        if not named and (callee is kept or type(callee) is Macro):
            return callee(*args)
        return super().call(callee, *args, _loop_vars=_loop_vars, **named)


templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(
        [
            Path(__file__).parent / "templates",
            *Path(__file__).parents[1].glob("games/*/present/templates"),
        ]
    ),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.context_class, templates.code_generator_class = _Context, Generator
templates.globals.update(
    kept=kept, asset_url=asset_url, drawing=drawing, wedges=wedges, DECK=DECK, GAME_IDS=GAME_IDS
)
# False in a published game, which has no server: no links to hand out, no workshop, no uploads.
templates.globals["served"] = sys.platform != "emscripten"
templates.tests["option"] = lambda offer: isinstance(offer, Option)
templates.filters.update(
    card=Card,
    emphasised=emphasised,
    moment=moment_of,
    by_suit=_by_suit,
    listed=listed,
    lead=_lead,
    aside=_aside,
    json=lambda value: msgspec.json.encode(value).decode(),
    # A pack's author wraps lines to suit the editor; only an empty line begins a paragraph.
    paragraphs=lambda text: re.split(r"\n\s*\n", text),
)


def render(template: str, root: str, **shown: object) -> str:
    """A page or a panel. `root` is the path under which Veil is served."""
    return templates.get_template(template).render(root=root, **shown)


@cache
def macros(template: str) -> Any:
    return templates.get_template(template).module


def game_macros(game: str) -> Any:
    return macros(f"{game}.html")
