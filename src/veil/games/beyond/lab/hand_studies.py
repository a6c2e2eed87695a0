"""Beyond the Veil's hands: how rare each is, and what it costs to build one on purpose."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from veil.core.pieces.cards import Card, deck_with
from veil.core.pieces.poker import HANDS, Hand, cards_short, holds
from veil.core.words import counted, listed, titled
from veil.games.beyond.checks.calls import Check
from veil.games.beyond.checks.decisions import Accept, KeepCard
from veil.games.beyond.lab import hand_odds
from veil.games.beyond.lab.check_studies import FIRST, two_at_a_table
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import State
from veil.lab.figures import Estimate, certain, percent, share
from veil.lab.playtest.findings import Bench, Chart, Finding, rules_out
from veil.lab.simulation.simulator import Trial
from veil.lab.simulation.tally import Tally
from veil.lab.variant import Variant

MILESTONES = (3, 6, 10, 15, 20)
"""Checks made. A player gives up the chase after the last."""
_RIVALS: tuple[Hand, ...] = ("three-of-a-kind", "straight")
_CHECKS, _GIVEN_UP = "checks", "given up"


def _words(hand: str) -> str:
    return hand.replace("-", " ")


def rarity(bench: Bench) -> Iterator[Finding]:
    wild = bench.variant.rules_as(Rules).jokers_wild
    counts = hand_odds.best_hands(deck_with(bench.variant.rules_as(Rules).jokers), wild)
    chances = {hand: Fraction(n, sum(counts.values())) for hand, n in counts.items()}
    upsets = [
        (low, high)
        for place, low in enumerate(HANDS[1:], 1)
        for high in HANDS[place + 1 :]
        if chances[low] < chances[high]
    ]
    headline = "Dealt at random, no hand is commoner than one that it beats, from a pair up."
    if upsets:
        pairs = listed(f"{_words(low)} is rarer than {_words(high)}" for low, high in upsets)
        headline = f"Dealt at random, {pairs}, though it ranks lower."
    evidence = (
        f"With Jokers {'wild' if wild else 'not wild'}, the best of five cards is two pair "
        f"{percent(chances['two-pair'], 1)} of the time, and three of a kind "
        f"{percent(chances['three-of-a-kind'], 1)}."
    )
    rows = {titled(hand): [certain(chance)] for hand, chance in chances.items()}
    big = sum((chances[hand] for hand in HANDS[HANDS.index("straight") :]), Fraction())
    yield Finding(
        "Hands by luck",
        headline,
        [evidence, f"A straight or better comes {percent(big, 1)} of the time."],
        Chart("bars", "The best hand in five cards", "Hand", ["Chance"], rows),
        f"Exact, over all {sum(counts.values()):,} sets of five cards.",
        {label: row[0] for label, row in list(rows.items())[1:6]},
    )


@lru_cache(maxsize=20_000)
def _short(cards: frozenset[Card], hand: Hand, wild: bool) -> int:
    return cards_short(tuple(cards), hand, wild)


class _Chase(Trial, frozen=True):
    """A player who gives a Check up whenever one of its cards brings `hand` nearer."""

    variant: Variant
    hand: Hand

    def play(self, seed: str, tally: Tally) -> str:
        table, rules = two_at_a_table(self.variant, seed), self.variant.rules_as(Rules)
        given_up = 0
        for made in range(MILESTONES[-1] + 1):
            if holds(
                table.state_as(State).characters[FIRST.name].baize, self.hand, rules.jokers_wild
            ):
                tally.note(_CHECKS, made)
                tally.note(_GIVEN_UP, given_up)
                return "built"
            table.move(Check(FIRST.name, "health"), FIRST)
            chaser = table.state_as(State).characters[FIRST.name]
            assert chaser.draw is not None
            keep = self._keep(chaser.baize, chaser.draw.judgement.cards)
            given_up += keep is not None
            table.move(keep or Accept(FIRST.name), FIRST)
        return "unbuilt"

    def _keep(self, baize: tuple[Card, ...], drawn: tuple[Card, ...]) -> KeepCard | None:
        rules, held = self.variant.rules_as(Rules), frozenset(baize)
        short = _short(held, self.hand, rules.jokers_wild)
        for card in drawn:
            if _short(held | {card}, self.hand, rules.jokers_wild) < short:
                for discard in baize if len(baize) >= rules.baize_size else (None,):
                    kept = frozenset(each for each in (*baize, card) if each != discard)
                    if _short(kept, self.hand, rules.jokers_wild) < short:
                        return KeepCard(FIRST.name, card, discard)
        return None


def _within(tally: Tally, checks: int) -> Estimate:
    return share(sum(n for made, n in tally[_CHECKS].items() if made <= checks), tally.runs)


def chasing(bench: Bench) -> Iterator[Finding]:
    # The headline rests on the flush and the hands just below it, so those get the most runs.
    weights = {hand: 4 if hand in (*_RIVALS, "flush") else 1 for hand in HANDS[1:]}
    runs = bench.share_out(950, 5_700, sum(weights.values()))
    plan = {hand: (_Chase(bench.variant, hand), runs * weight) for hand, weight in weights.items()}
    played = bench.play("chase", plan)
    middle, last = MILESTONES[2], MILESTONES[-1]
    soon = {hand: _within(tally, middle) for hand, tally in played.items()}
    flush, price = played["flush"].share("built"), played["flush"].mean(_GIVEN_UP).value
    evidence = f"Within {last} Checks a flush is built {percent(flush.value)} of the time"
    evidence += f", for {price:.1f} Checks given up on average." if flush.value else "."
    rivals = listed(f"{_words(hand)} {percent(soon[hand].value)}" for hand in _RIVALS)
    pricing = (
        f"Chased for {middle} Checks, a flush comes {percent(soon['flush'].value)} of the time, "
        f"and the hands just below it: {rivals}."
    )
    no_easier = [hand for hand in _RIVALS if rules_out(soon[hand], soon["flush"])]
    built = percent(soon["flush"].value)
    headline = f"{built} of players who chase a flush have one within {middle} Checks"
    if no_easier:
        headline += (
            f", so it is no dearer than the lower-ranked {listed(map(_words, no_easier), 'or')}"
        )
    rows = {titled(hand): [_within(t, n) for n in MILESTONES] for hand, t in played.items()}
    yield Finding(
        "Hands by design",
        f"{headline}.",
        [evidence, pricing],
        Chart("grid", "Hands built", "Hand chased", [f"In {n} Checks" for n in MILESTONES], rows),
        "From a new session’s Baize, a player gives a Check up whenever one of its cards brings "
        f"the hand nearer; at least {counted(runs, 'chase')} for each hand.",
        {f"{titled(hand)} in {middle} Checks": soon[hand] for hand in HANDS[1:8]},
    )
