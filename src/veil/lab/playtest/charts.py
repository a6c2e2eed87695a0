"""A `Chart` as inline SVG. Its text stays text, so the browser's fonts draw every script."""

import io
import re
import textwrap
import warnings
from collections.abc import Iterable
from typing import Any

import matplotlib
from markupsafe import Markup, escape
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from veil.games import playtest_of
from veil.lab.figures import percent, shown
from veil.lab.playtest.findings import Chart

WIDTH, PHONE_WIDTH = 8.0, 4.0
LONGEST_LABEL = 38
_PHONE_LINE = 20
"""The letters of a label that fit on one of its two lines there."""
INK, QUIET, RULE, PAPER = "#26221c", "#5f584c", "#e3dccb", "#fffdf8"
_FIGURE, _LEGIBLE = 9, 6
"""Sizes of type. A grid with no room for the smaller has only its shades."""
_MARKERS = "os^"
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "veil",
    "text.parse_math": False,
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": QUIET,
    "xtick.color": QUIET,
    "ytick.color": INK,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "grid.color": RULE,
    "axes.axisbelow": True,
    "legend.frameon": False,
    **{f"axes.spines.{side}": False for side in ("top", "right", "left", "bottom")},
}


def svg(chart: Chart, game: str, id: str, phone: bool = False) -> Markup:
    """`id` sets this chart's own ids apart from those of the others on its page."""
    text = io.StringIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = Figure(layout="constrained")
        draw = {"bars": _bars, "lines": _lines, "grid": _grid}[chart.kind]
        height = draw(figure.add_subplot(), chart, playtest_of(game).COLOURS, phone)
        if chart.kind != "grid" and len(chart.columns) > 1:
            handles = figure.axes[0].get_legend_handles_labels()[0]
            labels = [_short(column) for column in chart.columns]
            across = 1 if phone else len(labels)
            figure.legend(handles, labels, loc="outside upper right", ncols=across)
            height += 0.2 * (len(labels) - across)
        figure.set_size_inches(PHONE_WIDTH if phone else WIDTH, height)
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", transparent=True, metadata=unsigned)
    box, body = re.findall(r'<svg[^>]*viewBox="([^"]*)"[^>]*>(.*)', text.getvalue(), re.S)[0]
    body = re.sub(r"<[^>]*>", lambda tag: _with_own_ids(tag[0], id), body)
    body = re.sub(r"<style.*?</style>", "", body, flags=re.S)
    return Markup(f'<svg viewBox="{box}" role="img" aria-label="{escape(chart.title)}">{body}')


def _with_own_ids(tag: str, id: str) -> str:
    return re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{id}-", tag)


def _short(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…"


def _row_labels(labels: Iterable[str], phone: bool) -> list[str]:
    if phone:
        return [textwrap.fill(each, _PHONE_LINE, max_lines=2, placeholder="…") for each in labels]
    return list(map(_short, labels))


def _bars(axes: Axes, chart: Chart, colours: tuple[str, ...], phone: bool) -> float:
    series = len(chart.columns)
    thickness = 0.76 / series
    longest = max([each.high for row in chart.rows.values() for each in row], default=0) or 1
    for column in range(series):
        cells = [row[column] for row in chart.rows.values()]
        places = [row + (column - (series - 1) / 2) * thickness for row in range(len(cells))]
        values = [each.value for each in cells]
        axes.barh(places, values, thickness * 0.92, color=colours[column], label="bar")
        for place, each in zip(places, cells, strict=True):
            if each.low < each.high:
                axes.hlines(place, max(each.low, 0), each.high, color=INK, linewidth=1)
            label = shown(each, chart.unit)
            axes.text(each.high + longest / 90, place, label, va="center", fontsize=9)
    axes.set_yticks(range(len(chart.rows)), _row_labels(chart.rows, phone))
    axes.set(xlim=(0, longest * (1.25 if phone else 1.1)), ylim=(len(chart.rows) - 0.5, -0.5))
    axes.grid(axis="x")
    if chart.unit == "share":
        axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(longest * 1.1, 1.001)])
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=None if longest < 0.1 else 0))
    row = max(0.1 + 0.18 * series, 0.38 if phone else 0)
    return (0.7 if series > 1 else 0.4) + len(chart.rows) * row


def _lines(axes: Axes, chart: Chart, colours: tuple[str, ...], phone: bool) -> float:
    places = range(len(chart.rows))
    for column in range(len(chart.columns)):
        cells, colour = [row[column] for row in chart.rows.values()], colours[column]
        values = [each.value for each in cells]
        axes.plot(places, values, color=colour, marker=_MARKERS[column], markersize=5, label="line")
        lows, highs = [each.low for each in cells], [each.high for each in cells]
        axes.fill_between(places, lows, highs, color=colour, alpha=0.15, linewidth=0)
    every = 1 + len(places) // (9 if phone else 25)
    axes.set_xticks(places[::every], list(chart.rows)[::every])
    axes.set_xlabel(chart.heading)
    axes.set_ylim(*((-0.02, 1.03) if chart.unit == "share" else (0, None)))
    axes.grid(axis="y")
    if chart.unit == "share":
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return 3.4


def _grid(axes: Axes, chart: Chart, colours: tuple[str, ...], phone: bool) -> float:
    rows, columns = list(chart.rows), [_short(column) for column in chart.columns]
    values = [[each.value for each in row] for row in chart.rows.values()]
    room = 55 if phone else 130
    # A page has endless room downward, so a side that would be cramped goes that way.
    if turned := len(columns) > max(len(rows), room / _FIGURE):
        rows, columns = columns, list(map(_short, rows))
        values = [list(column) for column in zip(*values, strict=True)]
    shades = LinearSegmentedColormap.from_list("", ["#f8f3e6", colours[-1]])
    axes.pcolormesh(values, cmap=shades, vmin=0, vmax=1, edgecolors=PAPER, linewidth=1.5)
    size = min(_FIGURE, room / len(columns))
    for y, row in enumerate(values if size >= _LEGIBLE else ()):
        for x, value in enumerate(row):
            axes.text(x + 0.5, y + 0.5, percent(value), ha="center", va="center", size=size)
    axes.xaxis.tick_top()
    axes.set_xticks([x + 0.5 for x in range(len(columns))], columns, color=INK, size=_FIGURE)
    axes.set_yticks([y + 0.5 for y in range(len(rows))], _row_labels(rows, phone))
    if turned:
        axes.set_title(chart.heading, color=QUIET, size=10)
    elif not phone:
        axes.set_ylabel(chart.heading)
    axes.invert_yaxis()
    if chart.totalled:
        rule = axes.axhline if turned else axes.axvline
        rule(len(chart.columns) - 1, color=PAPER, linewidth=7)
    height, longest = 0.45 + (0.38 if phone else 0.3) * len(rows), max(map(len, columns))
    if longest * len(columns) <= (28 if phone else 72):
        return height
    for label in axes.get_xticklabels():
        if phone:
            label.set(rotation=90)
        else:
            label.set(rotation=35, ha="left", rotation_mode="anchor")
    return height + longest * (0.07 if phone else 0.046)
