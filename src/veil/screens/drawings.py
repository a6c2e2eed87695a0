"""Emblems and card faces. Both go into the page itself, where they take its colours."""

import math
from functools import cache
from pathlib import Path

from markupsafe import Markup

_FOLDER = Path(__file__).parent / "art"


@cache
def drawing(name: str) -> Markup:
    """What is inside `art/NAME.svg`, for an <svg> of the page to hold."""
    whole = (_FOLDER / f"{name}.svg").read_text("utf-8").strip()
    return Markup(whole.partition(">")[2].removesuffix("</svg>"))


@cache
def wedges(segments: int) -> tuple[str, ...]:
    """A clock's segments, as SVG paths around the origin, clockwise from the top."""
    turns = (math.tau * n / segments for n in range(segments + 1))
    rim = [f"{10 * math.sin(turn):.2f} {-10 * math.cos(turn):.2f}" for turn in turns]
    return tuple(f"M0 0L{rim[n]}A10 10 0 0 1 {rim[n + 1]}z" for n in range(segments))
