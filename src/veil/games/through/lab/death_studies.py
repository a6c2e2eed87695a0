"""What a death, and each compulsion that can come with it, does to the fights that follow."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from veil.core.content.stories.goals import HABITS
from veil.core.words import counted, listed
from veil.games.through.death.aftermath import ChooseCompulsion
from veil.games.through.death.compulsions import COMPULSIONS
from veil.games.through.gm.overrides import Damage
from veil.games.through.lab.roll_studies import EVEN, duel_shares
from veil.games.through.model.content import MEMORY_KINDS, Compulsion
from veil.games.through.model.rules import MAX_HP, Rules
from veil.games.through.model.state import State
from veil.lab.figures import Estimate, average, between, beyond_noise, percent
from veil.lab.playtest import contests
from veil.lab.playtest.findings import (
    Bench,
    Chart,
    Finding,
    extremes,
    pooled,
)
from veil.lab.simulation.bot_table import MAX_MOVES, BotTable
from veil.lab.simulation.fights import FreshFight
from veil.lab.variant import Variant

FOES = {"ordinary": 2}
Fate = tuple[int, Compulsion | None]
"""How many deaths, and the compulsion if it is not left to chance."""


class _Scarred(FreshFight, frozen=True):
    """The GM strikes the character dead so many times before the fight."""

    character: str
    deaths: int
    compulsion: Compulsion | None

    def muster(self, table: BotTable) -> None:
        table.admit(self.character)
        [name] = table.state.characters
        for _ in range(self.deaths):
            table.move(Damage(MAX_HP, character=name))
            for _ in range(MAX_MOVES):
                kinds = [question.kind for question in table.state_as(State).questions]
                if self.compulsion and "choose" in kinds:
                    table.move(ChooseCompulsion(self.compulsion, character=name))
                elif not (kinds and table.step()):
                    break


def _choosing(variant: Variant) -> Variant:
    return replace(
        variant, settings=tuple((dict(variant.settings) | {"compulsion": "choose"}).items())
    )


def deaths(bench: Bench) -> Iterator[Finding]:
    counts = range(2, len(MEMORY_KINDS) + 1)
    # The claim rests on no death against one, and on kneeling, so those get the most runs.
    weights: dict[Fate, int] = {(1, each): 1 for each in COMPULSIONS} | {
        (n, None): 1 for n in counts
    }
    weights |= {(0, None): 4, (1, "kneel"): 3}
    foes = contests.opposition(bench, FOES).values()
    bouts = [(who, group) for who in bench.library.characters for group in foes]
    each = bench.share_out(2_300, 28_000, sum(weights.values()))
    bouts = bench.shuffled(bouts)[:each]
    runs = max(round(each / len(bouts) / 2), 1)
    plan = {}
    for (died, compulsion), weight in weights.items():
        variant = _choosing(bench.variant) if compulsion else bench.variant
        for who, group in bouts:
            for bot in HABITS:
                trial = _Scarred(variant, group, bot, who, died, compulsion)
                plan[died, compulsion, who, group, bot] = trial, runs * weight
    played = bench.play("deaths", plan)
    rates = contests.wins(pooled(played, lambda key: key[:2]))
    unbent = {key: tally for key, tally in played.items() if key[0] == 1 and key[1] != "kneel"}
    upright = pooled(unbent, lambda _: "")[""].share("won")
    fights = counted(runs * 2 * len(bouts), "fight")
    method = (
        "Each ready-made character, cautious and bold, dies and comes back by the rules, and then "
        f"fights each foe alone, ordinary foes two at a time; at least {fights} for each bar."
    )
    once = average([rates[1, compulsion] for compulsion in COMPULSIONS])
    ladder = {0: rates[0, None], 1: once} | {n: rates[n, None] for n in counts}
    yield _ladder(ladder, bench.variant.rules_as(Rules), method)
    yield _compulsions(rates[0, None], {c: rates[1, c] for c in COMPULSIONS}, upright, method)


def _ladder(rates: Mapping[int, Estimate], rules: Rules, method: str) -> Finding:
    fresh, last = rates[0], max(rates)
    change = rates[last].value - fresh.value
    trend = "pays" if change > 0 else "costs"
    if not beyond_noise(fresh, rates[last]):
        trend = "makes no clear difference"
    rows = {counted(n, "death") if n else "No death": [rate] for n, rate in rates.items()}
    return Finding(
        "What a death is worth",
        f"Dying {trend}: a character wins {percent(fresh.value)} of fights when new, and "
        f"{percent(rates[last].value)} after {last} deaths.",
        [f"After one death they win {percent(rates[1].value)}.", *_bonus_alone(rules)],
        Chart("bars", "Fights won, alone", "Deaths so far", ["Won"], rows),
        method,
        {label: row[0] for label, row in rows.items()},
    )


def _bonus_alone(rules: Rules) -> Iterator[str]:
    if shares := duel_shares(replace(EVEN, stat=EVEN.stat + rules.death_bonus), EVEN, rules):
        yield (
            f"The bonus alone, with no compulsion, wins {percent(shares[0])} of plain "
            f"duels against an equal who has never died, and loses {percent(shares[1])}."
        )


def _compulsions(
    fresh: Estimate, rates: Mapping[Compulsion, Estimate], upright: Estimate, method: str
) -> Finding:
    named = {COMPULSIONS[id].name: rate for id, rate in rates.items()}
    worst, best = extremes(named)
    kneeling = rates["kneel"]
    evidence = (
        f"A new character wins {percent(fresh.value, 1)} of fights. After one death it is "
        f"{percent(kneeling.value, 1)} with {COMPULSIONS['kneel'].name}, the kneeling compulsion, "
        f"and {percent(upright.value, 1)} with any other."
    )
    real = [name for name, rate in named.items() if beyond_noise(rate, fresh, len(named))]
    gains = [name for name in real if named[name].value > fresh.value]
    losses = [name for name in real if name not in gains]
    sentences = [evidence]
    if gains:
        sentences.append(f"A death is a clear gain with {listed(gains, 'or')}.")
    if losses:
        sentences.append(f"It is a clear loss with {listed(losses, 'or')}.")
    low, high = percent(named[worst].value), percent(named[best].value)
    span = between(named[worst].value, named[best].value)
    headline = f"No compulsion stands out from the noise: they win {span}."
    if beyond_noise(named[best], named[worst], len(named) * (len(named) - 1) // 2):
        headline = f"Compulsions are not equal: {best} leaves {high} of fights won, {worst} {low}."
    ranked = sorted(rates, key=lambda id: -rates[id].value)
    rows = {"No death": [fresh]} | {f"{COMPULSIONS[id].name} ({id})": [rates[id]] for id in ranked}
    return Finding(
        "What each compulsion costs",
        headline,
        sentences,
        Chart("bars", "Fights won after one death", "Compulsion", ["Won"], rows),
        f"{method} What a compulsion does outside a fight is not counted.",
        named,
    )
