"""Through the Veil's dice, exactly: passing, contesting, and shooting."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from veil.core.refusal import Refusal
from veil.games.through.fight.duel import FIRST, SECOND, Fighter, set_up
from veil.games.through.lab.duels import Duel
from veil.games.through.lab.exchanges import harms, side
from veil.games.through.lab.fighters import spelt
from veil.games.through.model.rules import PAIR_SUM, Rules
from veil.games.through.moves.odds import pass_chance
from veil.games.through.present.wording import dice_words
from veil.lab.exact.attrition import pace
from veil.lab.figures import certain, percent, points
from veil.lab.playtest.findings import Bench, Chart, Finding

STATS = range(1, PAIR_SUM)
EVEN = Fighter()
REAL_RELIEF = 0.2
"""The part of the damage that a contest must spare, to be worth calling a defence."""


def difficulty(bench: Bench) -> Iterator[Finding]:
    pools = (1, 2, 3)
    chances = {
        s: [pass_chance(dice, s, bench.variant.rules_as(Rules)) for dice in pools] for s in STATS
    }
    one, two, three = chances[EVEN.stat]
    rows = {str(stat): [*map(certain, row)] for stat, row in chances.items()}
    columns = [dice_words(dice) for dice in pools]
    yield Finding(
        "Difficulty by stat",
        f"At a stat of {EVEN.stat}, one die passes {percent(one)} of the time, "
        f"and two {percent(two)}.",
        [
            f"The second die adds {points(two - one)} and the third {points(three - two)}. "
            f"One more in the stat adds {points(chances[EVEN.stat + 1][0] - one)} to a single die."
        ],
        Chart("lines", "The chance of passing", "Stat", columns, rows),
        "Exact. The lowest die counts.",
        {
            f"{name} at {EVEN.stat}": each
            for name, each in zip(columns, rows[str(EVEN.stat)], strict=True)
        },
    )


def _exchange(rules: Rules, stat: int, contest: int, ranged: bool = False) -> tuple[float, float]:
    """What the attacker and the defender lose on average to an attack with one die."""
    start = set_up(replace(EVEN, stat=stat), EVEN, rules)
    attacker, defender = pace(harms(side(start, FIRST, 1), side(start, SECOND, contest), ranged))
    return float(attacker), float(defender)


def contesting(bench: Bench) -> Iterator[Finding]:
    rules = bench.variant.rules_as(Rules)
    if rules.sets:
        return  # Exact odds cannot count triggers.
    labels = {0: "No contest", 1: "Contest with 1 die", 2: "Contest with 2 dice"}
    dealt, taken = zip(*(_exchange(rules, EVEN.stat, dice) for dice in labels), strict=True)
    relief = 1 - taken[1] / taken[0] if taken[0] else 0
    blows = [_exchange(replace(rules, clash_damage=0), EVEN.stat, dice)[1] for dice in (0, 1)]
    evidence = (
        f"A defender takes {taken[0]:.2f} from the average attack, or {taken[1]:.2f} if they "
        f"contest with one die. Blows alone, without clashes, come to {blows[0]:.2f} "
        f"and {blows[1]:.2f}."
    )
    headline = (
        f"Contesting is {'a real' if relief >= REAL_RELIEF else 'hardly a'} defence: it spares "
        f"{percent(relief)} of the damage, and raises the attacker’s loss "
        f"from {dealt[0]:.2f} to {dealt[1]:.2f}."
    )
    rows = {label: [certain(taken[n]), certain(dealt[n])] for n, label in labels.items()}
    columns = ["The defender takes", "The attacker takes"]
    yield Finding(
        "Contesting",
        headline,
        [evidence, *_duels(rules)],
        Chart("bars", "Damage in one exchange", "The defender", columns, rows, "number"),
        f"Exact, between two fighters of “{spelt(EVEN)}”. A real defence spares at least "
        f"{percent(REAL_RELIEF)}.",
        {f"Taken, {labels[n].lower()}": certain(taken[n]) for n in labels},
    )


def duel_shares(one: Fighter, other: Fighter, rules: Rules) -> tuple[Fraction, Fraction] | None:
    """Each one's wins, with a coin tossed for the first attack. None if there are no odds."""
    try:
        leading, following = Duel(one, other, rules).odds(), Duel(other, one, rules).odds()
    except Refusal:
        return None
    return (leading.first + following.second) / 2, (leading.second + following.first) / 2


def _duels(rules: Rules) -> Iterator[str]:
    if shares := duel_shares(EVEN, replace(EVEN, contest=0), rules):
        yield (
            "In a duel, with a coin tossed for the first attack, a fighter who always contests "
            f"wins {percent(shares[0])} of the time, and one who never does {percent(shares[1])}."
        )


def archery(bench: Bench) -> Iterator[Finding]:
    rules = bench.variant.rules_as(Rules)
    if rules.sets:
        return
    shots = {stat: _exchange(rules, stat, 0, ranged=True) for stat in STATS}
    lost, dealt = shots[EVEN.stat]
    misses = 1 - pass_chance(1, EVEN.stat, rules)
    evidence = (
        f"At a stat of {EVEN.stat} an archer misses {percent(misses)} of the time. "
        f"Against a target who cannot shoot back, the average shot deals {dealt:.2f} and costs "
        f"the archer {f'{lost:.2f} hp' if lost else 'nothing'}."
    )
    headline = "An archer who misses loses nothing but the shot."
    if lost:
        headline = f"An archer who misses is hurt by the clash: {lost:.2f} hp on the average shot."
    rows = {str(stat): [certain(dealt), certain(lost)] for stat, (lost, dealt) in shots.items()}
    columns = ["The target loses", "The archer loses"]
    yield Finding(
        "Archery",
        headline,
        [evidence],
        Chart("lines", "Hit points lost to one shot", "The archer’s stat", columns, rows, "number"),
        f"Exact, for one die and {EVEN.damage} damage.",
        dict(zip(columns, rows[str(EVEN.stat)], strict=True)),
    )
