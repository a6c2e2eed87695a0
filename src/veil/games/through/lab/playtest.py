"""The playtest of Through the Veil."""

from collections.abc import Iterator, Mapping
from itertools import product

from veil.core.content.stories.goals import HABITS
from veil.core.words import counted, listed
from veil.games.through.lab import death_studies, roll_studies
from veil.games.through.lab.death_studies import FOES
from veil.games.through.lab.measures import SPELL
from veil.games.through.lab.testers import Spread, dice_spreads, through_sheet
from veil.games.through.model.content import Library
from veil.games.through.model.rules import RESOURCES, Rules
from veil.games.through.model.state import State
from veil.lab.figures import Estimate, beyond_noise, percent
from veil.lab.playtest import contests
from veil.lab.playtest.findings import (
    Bench,
    Chart,
    Finding,
    Study,
    extremes,
    names,
    pooled,
)
from veil.lab.simulation.fights import Fight
from veil.lab.simulation.tally import ROUNDS


def _label(spread: Spread) -> str:
    return " / ".join(map(str, spread))


def _lacks(bench: Bench, spread: Spread) -> bool:
    """Whether a classless character could not attack, or would fall to a single point of damage."""
    table = Fight(bench.variant, (), "cautious", (through_sheet(spread),)).mustered("")
    [who] = table.state_as(State).characters.values()
    return not who.profile.max_stamina or (not who.resources.hp and who.profile.max_hp == 1)


def matchups(bench: Bench) -> Iterator[Finding]:
    """One run of every class on every spread against every foe answers both questions."""
    every, classes = dice_spreads(bench.variant.rules_as(Rules)), names(bench.library.classes)
    each = bench.share_out(1_980, 14_850, len(every) * len(bench.library.foes) * len(classes))
    ids = list(classes)
    rows = {_label(spread): [through_sheet(spread, id) for id in ids] for spread in every}
    cells = contests.against_every_foe(bench, "matchups", rows, FOES, each * len(ids))
    lacking = [_label(spread) for spread in every if _lacks(bench, spread)]
    sound = {cell: tally for cell, tally in cells.items() if cell[0] not in lacking} or cells
    by_class = pooled(sound, lambda cell: (classes[ids[cell[2]]], cell[1], 0))
    yield contests.class_finding(
        dict(sorted(by_class.items())),
        "A level 1 character with starting gear, played by the cautious bot, on every spread that "
        "has both hit points and Stamina.",
    )

    rates = contests.by_row(cells)
    worst, best = extremes(rates)
    groups = contests.wins(pooled(cells, lambda cell: "lacking" if cell[0] in lacking else "sound"))
    evidence = (
        f"Without a class, {len(lacking)} of the {len(every)} spreads have only 1 hit point "
        "or no Stamina."
    )
    if len(groups) == 2:
        evidence += (
            f" Even with a class, those win {percent(groups['lacking'].value)} of their fights, "
            f"and the rest win {percent(groups['sound'].value)}."
        )
    traps = f"{len(lacking)} of the {len(every)} spreads lack" if lacking else "No spread lacks"
    ranked = dict(sorted(cells.items(), key=lambda each: -rates[each[0][0]].value))
    yield Finding(
        "Spreads against foes",
        f"{traps} HP or Stamina. The best, {best}, wins {percent(rates[best].value)} of fights, "
        f"and the worst, {worst}, wins {percent(rates[worst].value)}.",
        ["A spread is written as HP / Stamina / Magic dice.", evidence],
        contests.win_grid(ranked, "HP / Stamina / Magic"),
        f"Every spread, with {counted(len(ids), 'class', 'classes')} in turn, played by the "
        f"cautious bot. {contests.cell_size(cells)}.",
        rates,
    )


def last_die(bench: Bench) -> Iterator[Finding]:
    assert isinstance(bench.library, Library)
    classes, dice = bench.library.classes, bench.variant.rules_as(Rules).resource_dice - 1
    casters = [id for id, each in classes.items() if each.spells] or list(classes)
    base = [(dice + 2 - place) // 3 for place in range(3)]
    foes = contests.opposition(bench, FOES)
    bouts = [*product(foes, casters, HABITS)]
    runs = bench.share_out(1_320, 13_200, 3 * len(bouts))
    plan = {}
    for bought, die in enumerate(RESOURCES.values()):
        spread = tuple(count + 1 if place == bought else count for place, count in enumerate(base))
        for foe, id, bot in bouts:
            plan[die, foe, id, bot] = (
                Fight(bench.variant, foes[foe], bot, (through_sheet(spread, id),)),
                runs,
            )
    played = bench.play("dice", plan)
    lengths = {foe: t.mean(ROUNDS).value for foe, t in pooled(played, lambda key: key[1]).items()}
    short = sorted(lengths, key=lengths.__getitem__)[: -(-len(lengths) // 2)]
    overall = contests.wins(pooled(played, lambda key: key[0]))
    halves = contests.wins(
        pooled(played, lambda key: (key[0], "short" if key[1] in short else "long"))
    )
    quick = {die: halves[die, "short"] for die in overall}
    rows = {"All fights": [*overall.values()], "The shorter fights": [*quick.values()]}
    if len(short) < len(lengths):
        rows["The longer fights"] = [halves[die, "long"] for die in overall]
    lead = listed(_best_and_worst(overall)) or "No die is clearly the best or the worst buy"
    headline = f"{lead}. Fights won with one more: {_shares(overall)}."
    rounds = max(lengths[foe] for foe in short)
    bought_short = f"In fights that average up to {rounds:.1f} rounds: {_shares(quick)}."
    yield Finding(
        "Which die to buy",
        headline,
        [bought_short],
        Chart("bars", "Fights won, by the last die", "Fights", list(overall), rows),
        f"{listed(classes[id].name for id in casters)}, cautious and bold, on "
        f"{_label(tuple(base))} and one die more; {counted(runs * len(bouts), 'fight')} for each "
        "die. The shorter fights are those against the half of the foes that take least long.",
        {f"One more {die} die": rate for die, rate in overall.items()},
    )


def _shares(rates: Mapping[str, Estimate]) -> str:
    return listed(f"{die} {percent(rate.value)}" for die, rate in rates.items())


def _best_and_worst(rates: Mapping[str, Estimate]) -> Iterator[str]:
    """Each only if it is clear of both the others."""
    worst, best = extremes(rates)
    if all(_beats(rates[best], rate) for die, rate in rates.items() if die != best):
        yield f"{best} is the best buy"
    if all(_beats(rate, rates[worst]) for die, rate in rates.items() if die != worst):
        yield f"{worst} is the worst buy"


def _beats(high: Estimate, low: Estimate) -> bool:
    return high.value > low.value and beyond_noise(high, low)


def adventures(bench: Bench) -> Iterator[Finding]:
    played = contests.play_adventures(bench, 42, 600)
    spells = contests.uses(played, SPELL)
    yield from contests.use_finding("Spells in play", "spell", "spells", spells, {})
    yield from contests.endings(bench, played)


COLOURS = ("#b8501a", "#54606b", "#c9a24a", "#e8925a")
STUDIES: tuple[Study, ...] = (
    roll_studies.difficulty,
    roll_studies.contesting,
    roll_studies.archery,
    last_die,
    matchups,
    death_studies.deaths,
    contests.fight_lengths,
    adventures,
)
