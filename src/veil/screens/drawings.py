"""Emblems and card faces. Both go into the page itself, where they take its colours."""

from functools import cache
from pathlib import Path

from markupsafe import Markup

_FOLDER = Path(__file__).parent / "art"


@cache
def drawing(name: str) -> Markup:
    """What is inside `art/NAME.svg`, for an <svg> of the page to hold."""
    whole = (_FOLDER / f"{name}.svg").read_text("utf-8").strip()
    return Markup(whole.partition(">")[2].removesuffix("</svg>"))
