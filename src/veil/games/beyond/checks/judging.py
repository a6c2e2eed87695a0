"""The arithmetic of a Check (B6 to B8, B11). The table, the odds and the terminal all call it."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from veil.core.pieces.cards import COLOURS, Card, labels
from veil.core.words import capital, listed, signed
from veil.games.beyond.model.attributes import SUITS, Attribute
from veil.games.beyond.model.rules import Rules

AS_DRAFTED = Rules()


class Judgement(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    cards: tuple[Card, ...]
    attribute: Attribute
    bonus: int
    target: int
    passed: bool
    counted: tuple[Card, ...] = ()
    """Best first. Empty when no card was valid."""
    suit: int = 0
    """What the Attribute's suit added."""
    red_black: bool = False
    suit_on_check: bool = False
    reranked: int = 0
    """What other ranks for Aces and court cards added."""
    shift: int = 0
    shifted_by: tuple[str, ...] = ()
    """What triggers added to the total, and their names (G3)."""
    turned_by: str = ""
    """The trigger that made it a pass or a failure, whatever the total."""

    def turned(self, passed: bool, cause: str) -> "Judgement":
        return self if passed == self.passed else replace(self, passed=passed, turned_by=cause)

    def shifted(self, step: int, cause: str) -> "Judgement":
        """Changes nothing where no total decides."""
        if self.by_joker or self.turned_by or not (self.counted and step):
            return self
        passed, causes = self.total + step >= self.target, (*self.shifted_by, cause)
        return replace(self, passed=passed, shift=self.shift + step, shifted_by=causes)

    @property
    def by_joker(self) -> bool:
        return bool(self.counted) and self.counted[0].is_joker

    @property
    def total(self) -> int:
        ranks = sum([card.rank for card in self.counted]) + self.reranked
        return ranks + self.suit + self.bonus + self.shift

    @property
    def spare(self) -> tuple[Card, ...]:
        """Every card but the one that did most (B22)."""
        return tuple(card for card in self.cards if card not in self.counted[:1])

    @property
    def rules(self) -> tuple[str, ...]:
        applying = {"B6": True, "B7": self.suit, "B8": self.by_joker, "B11": self.red_black}
        applying["G3"] = bool(self.shifted_by or self.turned_by)
        return tuple(number for number, applies in applying.items() if applies)

    @property
    def explanation(self) -> str:
        return self.explain()

    def explain(self, causes: Callable[[str], Sequence[str]] = lambda value: ()) -> str:
        """`causes` names whatever changed a rule value (G1)."""
        if self.turned_by:
            drawn = self.by_joker or (bool(self.counted) and self.total >= self.target)
            before = replace(self, passed=drawn, turned_by="").explain(causes)
            return f"{before}; {self.turned_by} makes it {'a pass' if self.passed else 'a failure'}"

        def by(*values: str) -> str:
            names = dict.fromkeys(name for value in values for name in causes(value))
            return f" ({listed(names)})" if names else ""

        result = "a pass" if self.passed else "a failure"
        colour = COLOURS[SUITS[self.attribute]]
        wrong = [card for card in self.cards if self.red_black and card.colour != colour]
        aside = f"{labels(wrong)} {'are' if wrong[1:] else 'is'} not {colour}; " if wrong else ""
        if self.by_joker:
            passes = f"passes whatever the Attribute{by('jokers_pass')}"
            return f"{aside}{self.counted[0].label} {passes}"
        if any(card.is_joker and card not in wrong for card in self.cards):
            aside += f"a Joker counts for nothing{by('jokers_pass')}; "
        if len(wrong) == len(self.cards) == 2:
            return f"Neither card is {colour}: {result}"
        if not self.counted:
            return capital(f"{aside}no card counts: {result}")
        in_suit = any(card.suit == SUITS[self.attribute] for card in self.counted)
        shaping = ("suit_bonus", "suit_worth") if self.suit or in_suit else ()
        ranking = ("ace_rank", "court_rank") if self.reranked else ()
        count = self._count() + by("check_cards", *shaping, *ranking)
        bonus = f"{signed(self.bonus)} {self.attribute.title()}{by(self.attribute)}"
        if self.shifted_by:
            bonus += f", {signed(self.shift)} ({listed(dict.fromkeys(self.shifted_by))})"
        total = str(self.total).replace("-", "−")
        return capital(
            f"{aside}{count}, {bonus}: {total} against {self.target}{by('target')}, {result}"
        )

    def _count(self) -> str:
        worth = self.total - self.bonus - self.shift
        subject = f"{labels(self.counted)} count{'' if self.counted[1:] else 's'}"
        if not self.suit:
            return f"{subject} {worth}"
        if self.suit_on_check or self.counted[1:]:
            return f"{subject} {worth - self.suit}, +{self.suit} for the suit"
        return f"{subject} {worth} in its own suit"


def judge(
    cards: Sequence[Card],
    attribute: Attribute,
    bonus: int = 0,
    red_black: bool = False,
    rules: Rules = AS_DRAFTED,
) -> Judgement:
    """How a Check on `attribute` comes out with these cards. `bonus` is the whole modifier."""
    suit, drawn, target = SUITS[attribute], tuple(cards), rules.target
    valid = [card for card in drawn if card.colour == COLOURS[suit]] if red_black else drawn
    for card in valid:
        if card.is_joker and rules.jokers_pass:
            return Judgement(drawn, attribute, bonus, target, True, (card,), 0, red_black)
    on_check = rules.suit_bonus == "check"
    each = 0 if on_check else rules.suit_worth
    ranked = [card for card in valid if not card.is_joker]
    ranked.sort(key=lambda card: -rules.rank(card) - (each if card.suit == suit else 0))
    counted = tuple(ranked if rules.check_cards == "sum" else ranked[:1])
    if on_check:
        extra = rules.suit_worth if any(card.suit == suit for card in ranked) else 0
    else:
        extra = each * sum([card.suit == suit for card in counted])
    ranks = sum(map(rules.rank, counted))
    passed = bool(counted) and ranks + extra + bonus >= target
    reranked = ranks - sum([card.rank for card in counted])
    return Judgement(
        drawn, attribute, bonus, target, passed, counted, extra, red_black, on_check, reranked
    )
