"""The arithmetic of a Check (B6 to B8, B11). The table, the odds and the terminal all call it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from veil.core.pieces.cards import COLOURS, Card, labels
from veil.core.words import listed, signed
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

    @property
    def by_joker(self) -> bool:
        return bool(self.counted) and self.counted[0].is_joker

    @property
    def total(self) -> int:
        return sum(card.rank for card in self.counted) + self.suit + self.bonus

    @property
    def spare(self) -> tuple[Card, ...]:
        """Every card but the one that did most (B22)."""
        return tuple(card for card in self.cards if card not in self.counted[:1])

    @property
    def rules(self) -> tuple[str, ...]:
        applying = {"B6": True, "B7": self.suit, "B8": self.by_joker, "B11": self.red_black}
        return tuple(number for number, applies in applying.items() if applies)

    @property
    def explanation(self) -> str:
        return self.explain()

    def explain(self, causes: Callable[[str], Sequence[str]] = lambda value: ()) -> str:
        """`causes` names whatever changed a rule value (G1)."""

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
        count = self._count() + by("check_cards", *shaping)
        bonus = f"{signed(self.bonus)} {self.attribute.title()}{by(self.attribute)}"
        total = str(self.total).replace("-", "−")
        return capital(
            f"{aside}{count}, {bonus}: {total} against {self.target}{by('target')}, {result}"
        )

    def _count(self) -> str:
        worth = self.total - self.bonus
        subject = f"{labels(self.counted)} count{'' if self.counted[1:] else 's'}"
        if not self.suit:
            return f"{subject} {worth}"
        if self.suit_on_check or self.counted[1:]:
            return f"{subject} {worth - self.suit}, +{self.suit} for the suit"
        return f"{subject} {worth} in its own suit"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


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
    ranked.sort(key=lambda card: -card.rank - (each if card.suit == suit else 0))
    counted = tuple(ranked if rules.check_cards == "sum" else ranked[:1])
    if on_check:
        extra = rules.suit_worth if any(card.suit == suit for card in ranked) else 0
    else:
        extra = each * sum([card.suit == suit for card in counted])
    passed = bool(counted) and sum([card.rank for card in counted]) + extra + bonus >= target
    return Judgement(drawn, attribute, bonus, target, passed, counted, extra, red_black, on_check)
