"""Beyond the Veil's Checks: how hard they are, and how the deck's memory moves them."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.pieces.cards import deck_with
from veil.core.play import Seat
from veil.core.words import counted, signed
from veil.games.beyond.checks.calls import Check
from veil.games.beyond.checks.decisions import Accept
from veil.games.beyond.checks.deck import deck_of
from veil.games.beyond.checks.odds import pass_chance
from veil.games.beyond.lab.testers import beyond_sheet
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import State
from veil.lab.figures import between, certain, percent, points, quantile, share
from veil.lab.playtest.findings import Bench, Chart, Finding
from veil.lab.simulation.bot_table import BotTable
from veil.lab.simulation.simulator import Trial
from veil.lab.simulation.tally import Tally
from veil.lab.variant import Variant

EASY = 0.75
LATE = 10
"""Cards left, late in the deck."""
WIDE_SWING = 0.3
FIRST = Seat("bot-0", "First")


def fresh_chance(rules: Rules, bonus: int, red_black: bool = False) -> Fraction:
    return pass_chance(deck_with(rules.jokers), "health", bonus + rules.health, red_black, rules)


def difficulty(bench: Bench) -> Iterator[Finding]:
    rules = bench.variant.rules_as(Rules)
    bonuses = range(rules.lowest, rules.highest + 1)
    plain, red_black = (
        {b: fresh_chance(rules, b, kind) for b in bonuses} for kind in (False, True)
    )
    suit = {b: plain[b] - fresh_chance(replace(rules, suit_worth=0), b) for b in bonuses}
    most, easy = max(suit, key=suit.__getitem__), plain[1] >= EASY
    even = next((b for b in bonuses if plain[b] >= 0.5), None)
    span = (
        f"From {signed(rules.lowest)} to {signed(rules.highest)} a plain Check runs from "
        f"{percent(plain[rules.lowest])} to {percent(plain[rules.highest])}."
    )
    if even is not None:
        span += f" The odds are even or better from {signed(even)} up."
    worth = (
        f"The suit adds {points(suit[1], 1)} at +1, and at most {points(suit[most], 1)}, "
        f"at {signed(most)}."
    )
    rows = {signed(b): [certain(plain[b]), certain(red_black[b])] for b in bonuses}
    yield Finding(
        "Difficulty by bonus",
        f"Checks are {'easy' if easy else 'a real risk' if plain[1] >= 0.5 else 'hard'}: "
        f"a bonus of +1 passes {percent(plain[1])} of the time.",
        [span, f"A Red/Black Check at +1 passes {percent(red_black[1])} of the time.", worth],
        Chart("lines", "The chance of passing", "Bonus", ["Plain", "Red/Black"], rows),
        f"Exact, from a full deck. A Check counts as easy from {percent(EASY)}.",
        {f"Plain at {signed(b)}": certain(plain[b]) for b in (rules.lowest, 1, rules.highest)}
        | {"Red/Black at +1": certain(red_black[1]), "The suit’s worth at +1": certain(suit[1])},
    )


def two_at_a_table(variant: Variant, seed: str) -> BotTable:
    """Classless characters with Health +1. `FIRST` makes the Checks.

    These studies are of the deck alone, and follow a script that a trigger could interrupt.
    """
    game = variant.open()
    table = BotTable(game, game.start({**dict(variant.settings), "sets": ""}), Chance(seed))
    rules = variant.rules_as(Rules)
    rest = rules.points - 1
    scores = (1, *((rest + place) // 3 for place in range(3)))
    if max(scores) > rules.highest or min(scores) < rules.lowest:
        scores = tuple((rest + 1 + place) // 4 for place in range(4))
    for name in (FIRST.name, "Second"):
        table.admit(beyond_sheet(scores, name=name))
    return table


class _ThroughTheDeck(Trial, frozen=True):
    """Notes the chance that the table shows before each Check, in thousandths."""

    variant: Variant

    def play(self, seed: str, tally: Tally) -> str:
        table, check = two_at_a_table(self.variant, seed), Check(FIRST.name, "health")
        cards = len(deck_of(table.state_as(State), FIRST.name).cards)
        for made in range(-(-(cards - LATE) // self.variant.rules_as(Rules).cards_drawn) + 1):
            [odds] = table.game.odds(table.state, FIRST, check)
            tally.note(str(made), int(1_000 * Fraction(odds.chance)))
            table.move(check, FIRST)
            table.move(Accept(FIRST.name), FIRST)
        return "played"


def deck_memory(bench: Bench) -> Iterator[Finding]:
    runs = bench.share_out(200, 2_000, 1)
    tally = bench.play("deck", {"": (_ThroughTheDeck(bench.variant), runs)})[""]
    made = sorted((each for each in tally.counts if each.isdigit()), key=int)
    rows = {n: [certain(quantile(tally[n], p) / 1_000) for p in (0.95, 0.5, 0.05)] for n in made}
    high, _, low = (each.value for each in rows[made[-1]])
    early = rows[made[0]][0].value - rows[made[0]][2].value
    start = quantile(tally[made[0]], 0.5)
    strayed = sum(count for chance, count in tally[made[-1]].items() if abs(chance - start) >= 100)
    swings = high - low >= WIDE_SWING
    late = f"the chance at +1 is {between(low, high)}"
    columns = ["A lucky deck (top 5%)", "The usual deck", "An unlucky deck (bottom 5%)"]
    yield Finding(
        "The deck’s memory",
        f"{'Counting cards pays: late' if swings else 'The odds hold steady: even late'} "
        f"in the deck, {late}.",
        [
            f"That is in nine decks out of ten, after {made[-1]} Checks.",
            f"It is a swing of {points(high - low)}, against {points(early)} at the first Check.",
        ],
        Chart("lines", "The chance of passing at +1", "Checks already made", columns, rows),
        f"One of two characters makes Check after Check, as many as would leave {LATE} cards in a "
        f"deck that is never reshuffled; {counted(runs, 'deck')}.",
        {"Late decks that stray by 10 points or more": share(strayed, runs)},
    )
