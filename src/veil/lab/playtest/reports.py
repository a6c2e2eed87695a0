"""Runs a game's studies, and lays out one report or a comparison of two."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import jinja2
from msgspec import Struct, to_builtins

from veil.core.words import counted
from veil.games import playtest_of
from veil.lab.figures import shown
from veil.lab.goals.pursuit import Pursuit, change, pursue
from veil.lab.goals.verdicts import Verdict
from veil.lab.playtest import charts, journeys
from veil.lab.playtest.findings import Bench, Chart, Finding, names
from veil.lab.simulation.comparison import Difference, differences
from veil.lab.simulation.simulator import Progress
from veil.lab.simulation.workers import Crew
from veil.lab.variant import Variant

_STEPS = 1_000
_STILL = {"steady": "No real change", "unknown": "Too few runs to tell"}

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(svg=charts.svg, shown=shown, counted=counted)


class Report(Struct, frozen=True):
    variant: Variant
    seed: int
    quick: bool
    runs: int
    findings: Sequence[Finding]
    goals: Sequence[Verdict] = ()

    @property
    def house_rules(self) -> list[str]:
        return self.variant.changes_from(Variant(self.variant.game))

    def newcomers(self, other: Variant | None = None) -> list[str]:
        """A sentence on each class and foe that `other`, or the starter pack, has not got."""
        ours, theirs = (
            v.open().library for v in (self.variant, other or Variant(self.variant.game))
        )
        return [
            remarks[name]
            for finding in self.findings
            for section, remarks in finding.remarks.items()
            for id, name in names(ours.section(section)).items()
            if name in remarks and ours.section(section)[id] != theirs.section(section).get(id)
        ]

    def headlines(self) -> list[str]:
        news = [f"New or changed: {each}" for each in self.newcomers()]
        goals = [f"{g.standing.title()}: {g.name}, {g.wanted}. {g.evidence}" for g in self.goals]
        return [*goals, *news, *(finding.headline for finding in self.findings)]

    def data(self) -> dict[str, object]:
        about = {"game": self.variant.game, "rules": dict(self.variant.settings)}
        return {
            **about,
            "seed": self.seed,
            "runs": self.runs,
            "goals": to_builtins(self.goals),
            # Goals took the place of claims, but released scripts may still read the key.
            "findings": [each | {"claims": []} for each in to_builtins(self.findings)],
        }

    def html(self) -> str:
        return _templates.get_template("report.html").render(
            report=self, about=self.variant.open().about
        )


class Contrast(Struct, frozen=True):
    """One topic under two variants."""

    before: Finding
    after: Finding
    differences: Sequence[Difference]
    chart: Chart

    @property
    def standing(self) -> Literal["moved", "steady", "unknown"]:
        if any(each.real for each in self.differences):
            return "moved"
        blurred = sum(each.standing == "too few runs" for each in self.differences)
        return "unknown" if 2 * blurred > len(self.differences) else "steady"

    @property
    def headline(self) -> str:
        if self.standing != "moved":
            return f"{_STILL[self.standing]}."
        real = [each for each in self.differences if each.real]
        largest = max(real, key=lambda each: abs(each.gap))
        others = counted(len(real) - 1, "other figure moves", "other figures move")
        rest = f", and {others} too" if len(real) > 1 else ""
        return f"{self.chart.title}: {largest.sentence.removesuffix('.')}{rest}."


class Comparison(Struct, frozen=True):
    before: Report
    after: Report

    @property
    def goals(self) -> list[tuple[Verdict | None, Verdict, str]]:
        """The changed side's goals, each with how the other side does, and what has changed."""
        written, before = self.after.variant.open().library.goals, self.before.goals
        pairs = ((next((o for o in before if o.id == g.id), None), g) for g in self.after.goals)
        return [(old, new, change(written[new.id], old, new)) for old, new in pairs]

    @property
    def contrasts(self) -> list[Contrast]:
        others = {finding.topic: finding for finding in self.after.findings}
        pairs = [(one, others[one.topic]) for one in self.before.findings if one.topic in others]
        among = sum(not each.exact for one, _ in pairs for each in one.figures.values())
        sides = [self.before.variant.name, self.after.variant.name]
        found = []
        for one, other in pairs:
            changes = differences(one.figures, other.figures, one.chart.unit, among)
            rows = {each.label: [each.before, each.after] for each in changes}
            chart = Chart("bars", one.chart.title, "Figure", sides, rows, one.chart.unit)
            if changes:
                found.append(Contrast(one, other, changes, chart))
        return found

    def headlines(self) -> list[str]:
        news = [f"New or changed: {each}" for each in self.after.newcomers(self.before.variant)]
        moved = [f"{c.before.topic}. {c.headline}" for c in self.contrasts if c.standing == "moved"]
        goals = [
            f"{new.name}: {old.standing} before, {new.standing} after{f'; {how}' if how else ''}."
            for old, new, how in self.goals
            if old
        ]
        return [
            *goals,
            *news,
            *moved,
            *(f"{words}: {topics}." for words, topics in self.still.items()),
        ]

    @property
    def still(self) -> dict[str, str]:
        """The topics in which nothing was seen to move, under the reason."""
        topics = {
            words: "; ".join(c.before.topic for c in self.contrasts if c.standing == standing)
            for standing, words in _STILL.items()
        }
        return {words: each for words, each in topics.items() if each}

    def data(self) -> dict[str, object]:
        changes = {each.before.topic: to_builtins(each.differences) for each in self.contrasts}
        return {"before": self.before.data(), "after": self.after.data(), "differences": changes}

    def html(self) -> str:
        about = self.before.variant.open().about
        shown = {
            "before": self.before,
            "after": self.after,
            "contrasts": self.contrasts,
            "still": self.still,
            "goals": self.goals,
        }
        return _templates.get_template("comparison.html").render(about=about, **shown)


def report(
    variants: Sequence[Variant],
    seed: int,
    quick: bool,
    crew: Crew,
    progress: Progress | None = None,
) -> Report | Comparison:
    """The report of one variant, or the comparison of two."""
    studies = playtest_of(variants[0].game).STUDIES
    steps, reports = len(variants) * len(studies) + 1, []
    pursuits = [Pursuit(variant, seed, quick) for variant in variants]
    for pursuit in pursuits:
        journeys.play_journeys(pursuit, quick, crew)
    pursue(pursuits, crew, progress and _part_of(progress, 0, steps))
    for side, pursuit in enumerate(pursuits):
        bench, findings = Bench(pursuit.variant, seed, quick, crew), [*journeys.findings(pursuit)]
        for step, study in enumerate(studies, 1 + side * len(studies)):
            bench.progress = progress and _part_of(progress, step, steps)
            findings += study(bench)
        runs = bench.runs + pursuit.runs
        reports.append(Report(pursuit.variant, seed, quick, runs, findings, pursuit.verdicts()))
    return reports[0] if len(reports) == 1 else Comparison(*reports)


def _part_of(progress: Progress, step: int, steps: int) -> Progress:
    return lambda done, total: progress(step * _STEPS + done * _STEPS // total, steps * _STEPS)
