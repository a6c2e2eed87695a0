"""A `Chart` as inline SVG. Its text stays text, so the browser's fonts draw every script."""

import io
import re
import warnings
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

WIDTH = 8.0
LONGEST_LABEL = 38
INK, QUIET, RULE, PAPER = "#26221c", "#5f584c", "#e3dccb", "#fffdf8"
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


def svg(chart: Chart, game: str, id: str) -> Markup:
    """`id` sets this chart's own ids apart from those of the others on its page."""
    text = io.StringIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = Figure(layout="constrained")
        draw = {"bars": _bars, "lines": _lines, "grid": _grid}[chart.kind]
        figure.set_size_inches(WIDTH, draw(figure.add_subplot(), chart, playtest_of(game).COLOURS))
        if chart.kind != "grid" and len(chart.columns) > 1:
            handles = figure.axes[0].get_legend_handles_labels()[0]
            labels = [_short(column) for column in chart.columns]
            figure.legend(handles, labels, loc="outside upper right", ncols=len(labels))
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


def _bars(axes: Axes, chart: Chart, colours: tuple[str, ...]) -> float:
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
    axes.set_yticks(range(len(chart.rows)), map(_short, chart.rows))
    axes.set(xlim=(0, longest * 1.1), ylim=(len(chart.rows) - 0.5, -0.5))
    axes.grid(axis="x")
    if chart.unit == "share":
        axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(longest * 1.1, 1.001)])
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=None if longest < 0.1 else 0))
    return 0.4 + 0.3 * (series > 1) + len(chart.rows) * (0.1 + 0.18 * series)


def _lines(axes: Axes, chart: Chart, colours: tuple[str, ...]) -> float:
    places = range(len(chart.rows))
    for column in range(len(chart.columns)):
        cells, colour = [row[column] for row in chart.rows.values()], colours[column]
        values = [each.value for each in cells]
        axes.plot(places, values, color=colour, marker=_MARKERS[column], markersize=5, label="line")
        lows, highs = [each.low for each in cells], [each.high for each in cells]
        axes.fill_between(places, lows, highs, color=colour, alpha=0.15, linewidth=0)
    every = 1 + len(places) // 25
    axes.set_xticks(places[::every], list(chart.rows)[::every])
    axes.set_xlabel(chart.heading)
    axes.set_ylim(*((-0.02, 1.03) if chart.unit == "share" else (0, None)))
    axes.grid(axis="y")
    if chart.unit == "share":
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return 3.4


def _grid(axes: Axes, chart: Chart, colours: tuple[str, ...]) -> float:
    values = [[each.value for each in row] for row in chart.rows.values()]
    shades = LinearSegmentedColormap.from_list("", ["#f8f3e6", colours[-1]])
    axes.pcolormesh(values, cmap=shades, vmin=0, vmax=1, edgecolors=PAPER, linewidth=1.5)
    size = min(9, 130 / len(chart.columns))
    for y, row in enumerate(chart.rows.values()):
        for x, each in enumerate(row):
            label = percent(each.value)
            axes.text(x + 0.5, y + 0.5, label, ha="center", va="center", size=size)
    labels = [_short(column) for column in chart.columns]
    longest = max(map(len, labels))
    crowded = longest * len(labels) > 72
    tilt: Any = {"rotation": 35, "ha": "left", "rotation_mode": "anchor"} if crowded else {}
    axes.xaxis.tick_top()
    axes.set_xticks([x + 0.5 for x in range(len(labels))], labels, color=INK, size=size, **tilt)
    axes.set_yticks([y + 0.5 for y in range(len(values))], map(_short, chart.rows))
    axes.set_ylabel(chart.heading)
    axes.invert_yaxis()
    if chart.totalled:
        axes.axvline(len(labels) - 1, color=PAPER, linewidth=7)
    return 0.45 + 0.046 * longest * crowded + 0.3 * len(values)
