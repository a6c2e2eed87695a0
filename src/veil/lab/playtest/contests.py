"""The studies that both games share: who beats whom, how long it takes, how adventures end."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice

from veil.core.words import counted, listed
from veil.lab.figures import Estimate, between, beyond_noise, percent, quantile
from veil.lab.playtest.findings import Bench, Chart, Finding, K, extremes, names, pooled
from veil.lab.simulation import measures
from veil.lab.simulation.adventures import OUTCOME, AdventureTrial
from veil.lab.simulation.bot_table import UNFINISHED
from veil.lab.simulation.fights import Fight
from veil.lab.simulation.tally import RESULT, ROUNDS, Tally
from veil.lab.variant import Sheet

PARTY = 3
PARTY_SIZES = (1, 3, 5)
Numbers = Mapping[str, int]
"""How many foes of each rank come at once. One at a time, most are no fight at all."""
PARTY_FOES: Numbers = {"minion": 6, "elite": 2, "ordinary": 4}
Cell = tuple[str, str, int]
"""A row of a grid, a foe's label, and the place of a sheet in that row."""


def opposition(bench: Bench, numbers: Numbers) -> dict[str, tuple[str, ...]]:
    """Every foe under its label, in its rank's number."""
    groups = {}
    for id, name in names(bench.library.foes).items():
        count = numbers.get(bench.library.foes[id].rank, 1)
        groups[name if count == 1 else f"{name} ×{count}"] = (id,) * count
    return groups


def against_every_foe(
    bench: Bench, study: str, rows: Mapping[str, Sequence[Sheet]], numbers: Numbers, runs: int
) -> dict[Cell, Tally]:
    """Each row fights each foe `runs` times, with its sheets taking turns."""
    plan = {}
    for column, (label, foes) in enumerate(opposition(bench, numbers).items()):
        for row, sheets in rows.items():
            turns = Counter((column * runs + run) % len(sheets) for run in range(runs))
            for place, count in turns.items():
                plan[row, label, place] = (
                    Fight(bench.variant, foes, "cautious", (sheets[place],)),
                    count,
                )
    return bench.play(study, plan)


def wins(tallies: Mapping[K, Tally]) -> dict[K, Estimate]:
    return {key: tally.share("won") for key, tally in tallies.items()}


def by_row(cells: Mapping[Cell, Tally]) -> dict[str, Estimate]:
    return wins(pooled(cells, lambda cell: cell[0]))


def by_foe(cells: Mapping[Cell, Tally]) -> dict[str, Estimate]:
    return wins(pooled(cells, lambda cell: cell[1]))


def win_grid(cells: Mapping[Cell, Tally], heading: str) -> Chart:
    """Foes run from the easiest to the hardest."""
    ease, rates = by_foe(cells), wins(pooled(cells, lambda cell: cell[:2]))
    foes = sorted(ease, key=lambda foe: -ease[foe].value)
    rows = {row: [*(rates[row, foe] for foe in foes), all] for row, all in by_row(cells).items()}
    return Chart("grid", "Fights won, alone", heading, [*foes, "All foes"], rows, totalled=True)


def cell_size(cells: Mapping[Cell, Tally]) -> str:
    sizes = [tally.runs for tally in pooled(cells, lambda cell: cell[:2]).values()]
    least, most = min(sizes), max(sizes)
    fewest = f"{least:,} to " if least < most else ""
    return f"Each cell is {fewest}{counted(most, 'fight')}"


def class_finding(cells: Mapping[Cell, Tally], method: str) -> Finding:
    rates, ease = by_row(cells), by_foe(cells)
    (worst, best), (hardest, easiest) = extremes(rates), extremes(ease)
    high, low = percent(rates[best].value), percent(rates[worst].value)
    span = between(rates[worst].value, rates[best].value)
    if beyond_noise(rates[best], rates[worst], len(rates) * (len(rates) - 1) // 2 or 1):
        headline = f"The classes are not level: alone, {best} wins {high} and {worst} {low}."
    else:
        headline = f"No class stands out from the noise: alone, they win {span}."
    sentences = [
        f"The hardest foe is {hardest}, beaten in {percent(ease[hardest].value)} of fights. "
        f"The easiest is {easiest}, at {percent(ease[easiest].value)}."
    ]
    if harmless := [foe for foe, rate in ease.items() if rate.value >= 0.98]:
        sentences.append(f"A lone character all but never loses to {listed(harmless, 'or')}.")
    method, chart = f"{method} {cell_size(cells)}.", win_grid(cells, "Class")
    remarks = {
        "classes": {name: _remark(name, "wins", rates, "class") for name in rates},
        "foes": {re.sub(r" ×\d+$", "", f): _remark(f, "is beaten in", ease, "foe") for f in ease},
    }
    return Finding("Classes against foes", headline, sentences, chart, method, rates, remarks)


def _remark(name: str, verb: str, rates: Mapping[str, Estimate], kind: str) -> str:
    own, others = rates[name], [rate.value for other, rate in rates.items() if other != name]
    rest = f" For any other {kind} it is {between(min(others), max(others))}." if others else ""
    return (
        f"{name} {verb} {percent(own.value)} of lone fights ({between(own.low, own.high)}).{rest}"
    )


def fight_lengths(bench: Bench) -> Iterator[Finding]:
    ready, foes = list(bench.library.characters), opposition(bench, PARTY_FOES)
    size = min(PARTY, len(ready))
    runs = bench.share_out(110, 1_320, len(foes))
    every = list(islice(combinations(bench.shuffled(ready), size), 1_000))
    parties = bench.shuffled(every)[:runs]
    plan = {
        (label, party): (Fight(bench.variant, group, "cautious", party), runs // len(parties))
        for label, group in foes.items()
        for party in parties
    }
    played = bench.play("lengths", plan)
    tallies, whole = pooled(played, lambda key: key[0]), pooled(played, lambda _: "")[""]
    lengths = {foe: tally.mean(ROUNDS) for foe, tally in tallies.items()}
    shortest, longest = extremes(lengths)
    usual = counted(quantile(whole[ROUNDS], 0.5), "round")
    sentences = [
        f"The shortest fight is against {shortest}, at {lengths[shortest].value:.1f} rounds on "
        f"average. One fight in ten goes past round {quantile(whole[ROUNDS], 0.9)}.",
        f"Against {longest} the party wins {percent(tallies[longest].share('won').value)} of the "
        f"time, and someone falls in {percent(measures.falls(tallies[longest]).value)} of fights.",
    ]
    if stuck := whole[RESULT][UNFINISHED]:
        sentences.append(f"{counted(stuck, 'fight')} came to no end at all.")
    rows = {foe: [lengths[foe]] for foe in sorted(lengths, key=lambda foe: lengths[foe].value)}
    yield Finding(
        "Fight length",
        f"A party of {size} usually needs {usual} for a fight, "
        f"and {lengths[longest].value:.1f} on average against {longest}.",
        sentences,
        Chart("bars", "Rounds in a fight", "Foe", ["Rounds"], rows, "number"),
        f"Fresh parties of {size} ready-made characters, "
        f"{counted(tallies[longest].runs, 'fight')} against each foe.",
        {"Rounds, all foes": whole.mean(ROUNDS), **{foe: row[0] for foe, row in rows.items()}},
    )


PartyKey = tuple[str, int, bool]
"""An adventure, the size of the party, and whether it is bold."""


def play_adventures(bench: Bench, quick: int, full: int) -> dict[PartyKey, Tally]:
    sizes = sorted({min(size, len(bench.library.characters)) for size in PARTY_SIZES})
    keys = [
        (id, size, bold)
        for id in bench.library.adventures
        for size in sizes
        for bold in (False, True)
    ]
    runs = bench.share_out(quick, full, len(keys))
    plan = {
        (id, size, bold): (
            AdventureTrial(bench.variant, id, "bold" if bold else "cautious", size),
            runs,
        )
        for id, size, bold in keys
    }
    return bench.play("adventures", plan)


def endings(bench: Bench, played: Mapping[PartyKey, Tally]) -> Iterator[Finding]:
    for id, name in names(bench.library.adventures).items():
        own = {key: tally for key, tally in played.items() if key[0] == id}
        tallies = {
            f"{'Alone' if size == 1 else f'Party of {size}'}, {'bold' if bold else 'cautious'}": t
            for (_, size, bold), t in own.items()
        }
        whole = pooled(tallies, lambda _: "")[""]
        labels = AdventureTrial(bench.variant, id).endings(whole)
        rates = {party: tally.share("won", OUTCOME) for party, tally in tallies.items()}
        worst, best = extremes(rates)
        sentences = [
            f"The best record is {percent(rates[best].value)} ({best.lower()}), and the worst "
            f"{percent(rates[worst].value)} ({worst.lower()}).",
            f"A run has {whole.mean(ROUNDS).value:.0f} rounds of fighting on average, and "
            f"characters fall {whole.mean(measures.FALLEN).value:.1f} times.",
        ]
        if unseen := [label for ending, label in labels.items() if not whole[RESULT][ending]]:
            sentences.append(f"No run reached {listed(unseen, 'or')}.")
        tempers = pooled(own, lambda key: key[2])
        careful, daring = (_record(tempers[temper]) for temper in (False, True))
        rows = {party: [t.share(ending) for ending in labels] for party, t in tallies.items()}
        yield Finding(
            f"How {name} ends",
            f"Cautious bots win {name} {careful}, and bold ones {daring}.",
            sentences,
            Chart("grid", "Runs that reach each ending", "Party", list(labels.values()), rows),
            f"{counted(tallies[best].runs, 'run')} for each party, drawn from the ready-made "
            "characters. The bots try every way through the story, the safer ones more often "
            "when cautious.",
            {f"Won: {party.lower()}": rate for party, rate in rates.items()},
        )


def _record(tally: Tally) -> str:
    won = tally.share("won", OUTCOME)
    return f"{percent(won.value)} of the time ({percent(won.low)} to {percent(won.high)})"


def uses(played: Mapping[PartyKey, Tally], kind: str) -> dict[str, Estimate]:
    """The uses of each ability, hand or spell in one run, most used first."""
    whole = pooled(played, lambda _: "").get("", Tally())
    found = measures.uses(whole, kind)
    return dict(sorted(found.items(), key=lambda each: (-each[1].value, each[0])))


def use_finding(
    topic: str, one: str, many: str, counts: Mapping[str, Estimate], notes: Mapping[str, str]
) -> Iterator[Finding]:
    """`notes` follow the names in the chart."""
    if not counts:
        return
    most, unused = next(iter(counts)), [name for name, each in counts.items() if not each.value]
    rare = [name for name, each in counts.items() if 0 < each.value < 0.1]
    seldom = {"Never used": unused, "Used less than once in ten runs": rare}
    sentences = [f"{how}: {listed(which)}." for how, which in seldom.items() if which]
    idle = len(unused) + len(rare)
    headline = f"{most} is the most used {one}, {counts[most].value:.1f} times an adventure"
    rest = (
        f"{idle} of the {len(counts)} {many} {'sees' if idle == 1 else 'see'} little or no use"
        if idle
        else "all see use"
    )
    rows = {name + notes.get(name, ""): [each] for name, each in counts.items()}
    yield Finding(
        topic,
        f"{headline}; {rest}." if counts[most].value else f"No {one} was ever used.",
        sentences,
        Chart("bars", "Uses in one adventure", one.capitalize(), ["Uses"], rows, "number"),
        f"Counted over the adventures in which someone had the {one}, or would learn it with "
        "a level. It measures the bots’ taste as well as the rules.",
        counts,
    )
