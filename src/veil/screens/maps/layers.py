"""Where each box of a map goes, and how each line runs, from the top down."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

Point = tuple[float, float]
"""Across, in widths of a column; and down, in layers."""
Edge = tuple[int, int]

_SPACING = 1000
_MOST_BENDS = 400
"""Beyond this, routing every line between the boxes takes too long, and they run straight."""


class Layout(Struct, frozen=True):
    places: list[Point]
    bends: dict[Edge, list[Point]]
    """For each edge that points downward, where it passes the layers between its ends."""


@lru_cache(maxsize=32)
def lay_out(count: int, edges: tuple[Edge, ...]) -> Layout:
    """Boxes are numbered from 0, which goes on top. Edges may form cycles, but not loops."""
    # It is compiled, so a browser's Python lacks it; nothing else in the screens needs it.
    from fast_sugiyama import from_edges

    downward, tops, depth = _acyclic(count, edges)
    routed = sum(depth[to] - depth[start] - 1 for start, to in downward) <= _MOST_BENDS
    # One box above all the others holds the separate parts of a map together.
    above = count
    [(positions, _, _, lines)] = from_edges(
        [*((above, top) for top in tops), *downward],
        vertex_spacing=_SPACING,
        dummy_vertices=routed,
        dummy_size=0.1,
        transpose=routed,
    )
    at = {int(box): (x / _SPACING, -y / _SPACING) for box, (x, y) in positions}
    onward = defaultdict(list)
    for start, to in lines or ():
        onward[int(start)].append(int(to))
    bends: dict[Edge, list[Point]] = {}
    for start in range(count):
        for step in onward[start]:
            passed = []
            while step > above:
                passed.append(at[step])
                [step] = onward[step]
            bends[start, step] = passed
    return Layout([at[box] for box in range(count)], bends)


def _acyclic(count: int, edges: Sequence[Edge]) -> tuple[list[Edge], list[int], list[int]]:
    """The edges with each way back turned round, the boxes with none above, and each one's depth.

    The library would turn whichever edges it liked, and could put the start at the bottom.
    """
    onward = defaultdict(list)
    for start, to in edges:
        onward[start].append(to)
    finished: list[int] = []
    seen: set[int] = set()

    def visit(box: int) -> None:
        if box not in seen:
            seen.add(box)
            for to in onward[box]:
                visit(to)
            finished.append(box)

    for box in range(count):
        visit(box)
    order = {box: place for place, box in enumerate(reversed(finished))}
    turned = {(a, b) if order[a] < order[b] else (b, a) for a, b in edges}
    downward = sorted(turned, key=lambda edge: (order[edge[0]], edge[1]))
    depth = [0] * count
    for start, to in downward:
        depth[to] = max(depth[to], depth[start] + 1)
    return downward, [box for box in range(count) if depth[box] == 0], depth
