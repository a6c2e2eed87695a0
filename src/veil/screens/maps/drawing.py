"""Any stops and links as one SVG. It is legible with no style sheet; map.css colours it."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from markupsafe import Markup
from msgspec import Struct

from veil.screens.maps.layers import Point, lay_out
from veil.screens.rendering import macros

WIDTH, HEIGHT = 148, 54
_COLUMN, _LAYER, _MARGIN = 162, 90, 12
_LETTERS = 14
"""As many as fit across a box."""
_ARROW = 7

Look = Literal["plain", "start", "won", "lost", "faulty", "missing"]


class Stop(Struct, frozen=True):
    id: str
    name: str
    emblem: str = "signpost"
    look: Look = "plain"
    note: str = ""
    """A word or two under the name, which say what the look means."""
    badge: str = ""
    """A figure on its corner."""
    href: str = ""


class Link(Struct, frozen=True):
    start: str
    to: str
    setback: bool = False
    """Taken only on a failure, and so drawn dashed."""
    label: str = ""


class _Box(Struct, frozen=True):
    stop: Stop
    x: int
    y: int
    lines: list[str]


class _Line(Struct, frozen=True):
    link: Link
    path: str
    head: str


def draw_map(title: str, stops: Sequence[Stop], links: Sequence[Link]) -> Markup:
    """The first stop goes on top. There is at most one link from any stop to another."""
    if not stops:
        return Markup()
    number = {stop.id: place for place, stop in enumerate(stops)}
    edges = {(number[k.start], number[k.to]): k for k in links if k.start != k.to}
    layout = lay_out(len(stops), tuple(edges))
    bends = [point for points in layout.bends.values() for point in points]
    left = min(
        [x * _COLUMN - WIDTH / 2 for x, _ in layout.places] + [x * _COLUMN for x, _ in bends]
    )
    top = min(y for _, y in layout.places) * _LAYER - HEIGHT / 2

    def scaled(point: Point) -> Point:
        return point[0] * _COLUMN - left + _MARGIN, point[1] * _LAYER - top + _MARGIN

    centres = [scaled(place) for place in layout.places]
    boxes = [
        _Box(stop, round(x - WIDTH / 2), round(y - HEIGHT / 2), _wrapped(stop.name))
        for stop, (x, y) in zip(stops, centres, strict=True)
    ]
    lines = []
    for (start, to), link in edges.items():
        passed = layout.bends.get((start, to)) or layout.bends.get((to, start), [])[::-1]
        route = [centres[start], *map(scaled, passed), centres[to]]
        lines.append(_line(link, route, (to, start) in edges))
    right = max([x + WIDTH / 2 for x, _ in centres] + [scaled(bend)[0] for bend in bends])
    size = round(right + _MARGIN), max(box.y for box in boxes) + HEIGHT + _MARGIN
    return Markup(macros("map.html").map(title, boxes, lines, size, (WIDTH, HEIGHT)))


def _wrapped(name: str) -> list[str]:
    return textwrap.wrap(name, _LETTERS, max_lines=2, placeholder="…")


def _line(link: Link, route: list[Point], both_ways: bool) -> _Line:
    """Straight through each layer that it passes, and curved between layers."""
    down = 1 if route[-1][1] > route[0][1] else -1
    aside = -5 * down if both_ways else 0
    half = down * HEIGHT / 2
    (x0, y0), (x1, y1) = route[0], route[-1]
    begin, end = x0 + _lean(route[1][0] - x0), x1 + _lean(route[-2][0] - x1)
    points = [(begin, y0), *route[1:-1], (end, y1 - down * _ARROW)]
    path = f"M{begin + aside:.0f} {y0 + half:.0f}"
    for (ax, ay), (bx, by) in pairwise((x + aside, y) for x, y in points):
        middle = (ay + by) / 2
        path += (
            f"V{ay + half:.0f}C{ax:.0f} {middle:.0f} {bx:.0f} {middle:.0f} {bx:.0f} {by - half:.0f}"
        )
    return _Line(link, path, f"M{end + aside:.0f} {y1 - half:.0f}l-4 {-down * _ARROW}h8z")


def _lean(toward: float) -> float:
    """Lines meet a box on the side that they come from, so that their arrows stay apart."""
    reach = WIDTH / 2 - 14
    return reach * toward / (abs(toward) + _COLUMN)
