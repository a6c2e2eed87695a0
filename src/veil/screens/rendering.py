"""Jinja, set up once. Every value is escaped, so users' text stays text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2
import msgspec
from cachetools import LRUCache, cached
from jinja2.runtime import Macro

from veil.core.offers import Option
from veil.core.pieces.cards import DECK, Card
from veil.core.words import listed

_KEPT_CHARACTERS = 6_000_000


@cached(
    LRUCache(_KEPT_CHARACTERS, lambda html: len(html) + 500),
    key=lambda macro, *shown: (macro, msgspec.msgpack.encode(shown)),
)
def kept(macro: Macro, *shown: object) -> str:
    """`macro(*shown)`, from memory if it can. Most of a page is as it was before the last move.

    A macro sees only its arguments, so nothing kept can be stale, or meant for another seat.
    """
    html: str = macro(*shown)
    return html


def _by_suit(cards: Iterable[Card]) -> Iterator[tuple[str, str]]:
    """A pile as someone who counts cards wants it: each suit, and its ranks in order."""
    ordered = sorted(cards, key=lambda card: (card.is_joker, card.suit or "", card.rank))
    for suit, alike in groupby(ordered, lambda card: card.suit or ""):
        yield suit, (" " if suit else ", ").join(card.corner or card.label for card in alike)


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
templates.globals.update(kept=kept, DECK=DECK)
templates.tests["option"] = lambda offer: isinstance(offer, Option)
templates.filters.update(
    card=Card,
    by_suit=_by_suit,
    listed=listed,
    json=lambda value: msgspec.json.encode(value).decode(),
    # A pack's author wraps lines to suit the editor; only an empty line begins a paragraph.
    paragraphs=lambda text: re.split(r"\n\s*\n", text),
)


@cache
def macros(template: str) -> Any:
    return templates.get_template(template).module


def game_macros(game: str) -> Any:
    return macros(f"{game}.html")
