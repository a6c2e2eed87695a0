"""Every number and switch of Beyond the Veil. House rules and traits change them (G1)."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from veil.core.content import rules as core
from veil.core.content.rules import rule
from veil.core.pieces.cards import Card

Slot = Literal["head", "body", "hand", "feet", "charm"]
SLOTS: tuple[Slot, ...] = get_args(Slot)


class Rules(core.Rules, frozen=True, kw_only=True):
    FIRST_DEFAULTS = Path(__file__).with_name("first-defaults.toml")
    RULEBOOK = Path(__file__).parents[1] / "rulebook.md"

    check_cards: Annotated[
        Literal["best", "sum"],
        rule(
            "B6",
            "reading",
            "Which cards count in a Check",
            choices={"best": "the better card", "sum": "both, added together"},
            featured=True,
        ),
    ] = "best"
    suit_bonus: Annotated[
        Literal["card", "check"],
        rule(
            "B7",
            "reading",
            "What the Attribute's suit raises",
            choices={"card": "only the card in that suit", "check": "the whole Check, once"},
            featured=True,
        ),
    ] = "card"
    decks: Annotated[
        Literal["shared", "personal"],
        rule(
            "B10",
            "reading",
            "Whose deck is drawn from",
            choices={"shared": "one for the table", "personal": "one for each character"},
            featured=True,
            personal=False,
        ),
    ] = "shared"
    reshuffle: Annotated[
        Literal["empty", "every-check"],
        rule(
            "B10",
            "reading",
            "When the discards are shuffled in",
            choices={"empty": "when the deck runs out", "every-check": "before every Check"},
            featured=True,
        ),
    ] = "empty"
    jokers_wild: Annotated[
        bool, rule("B20", "added", "Jokers are wild in hands", featured=True)
    ] = True

    points: Annotated[
        int, rule("B2", "draft", "What new Attributes sum to", low=0, high=12, personal=False)
    ] = 4
    lowest: Annotated[
        int, rule("B2", "draft", "Lowest new Attribute", low=-10, high=0, personal=False)
    ] = -5
    highest: Annotated[
        int, rule("B2", "draft", "Highest new Attribute", low=3, high=10, personal=False)
    ] = 5
    # A character's own score is added to these before any trait bends them.
    health: Annotated[int, rule("B1", "draft", "Bonus to Health", low=-30, high=30)] = 0
    sense: Annotated[int, rule("B1", "draft", "Bonus to Sense", low=-30, high=30)] = 0
    determination: Annotated[
        int, rule("B1", "draft", "Bonus to Determination", low=-30, high=30)
    ] = 0
    charisma: Annotated[int, rule("B1", "draft", "Bonus to Charisma", low=-30, high=30)] = 0

    target: Annotated[int, rule("B6", "draft", "Number that passes a Check", low=1, high=40)] = 9
    cards_drawn: Annotated[
        int, rule("B6", "draft", "Cards drawn for a Check", low=1, high=5, reach=3)
    ] = 2
    suit_worth: Annotated[int, rule("B7", "draft", "Bonus for the suit", low=0, high=10)] = 1
    ace_rank: Annotated[int, rule("B6", "draft", "What an Ace counts", low=0, high=30)] = 14
    court_rank: Annotated[
        int, rule("B6", "draft", "Most that a court card counts", low=0, high=13)
    ] = 13
    jokers: Annotated[
        int, rule("B5", "draft", "Jokers in the deck", low=0, high=4, personal=False)
    ] = 2
    jokers_pass: Annotated[bool, rule("B8", "draft", "A Joker passes any Check")] = True
    may_push: Annotated[bool, rule("B12", "draft", "A failed Check can be pushed")] = True
    stacks: Annotated[
        int, rule("B14", "draft", "Times a session to Stack the Deck", low=0, high=9)
    ] = 1
    baize_size: Annotated[int, rule("B16", "draft", "Cards that a Baize holds", low=0, high=9)] = 5
    session_cards: Annotated[
        int, rule("B18", "draft", "Cards dealt to a Baize each session", low=0, high=9)
    ] = 3
    story_push_cards: Annotated[
        int, rule("B25", "added", "Cards won by a push in an adventure", low=0, high=5)
    ] = 1
    story_push_harm: Annotated[
        int, rule("B25", "added", "Grit lost by a push in an adventure", low=0, high=20)
    ] = 2

    grit: Annotated[int, rule("B4", "added", "Grit when unhurt", low=1, high=999)] = 7
    head_slots: Annotated[int, rule("B4", "added", "Head Slots", low=0, high=9)] = 1
    body_slots: Annotated[int, rule("B4", "added", "Body Slots", low=0, high=9)] = 1
    hand_slots: Annotated[int, rule("B4", "added", "Hand Slots", low=0, high=9)] = 2
    feet_slots: Annotated[int, rule("B4", "added", "Feet Slots", low=0, high=9)] = 1
    charm_slots: Annotated[int, rule("B4", "added", "Charm Slots", low=0, high=9)] = 1
    resale: Annotated[
        int, rule("B4", "added", "Percent of its price that an item sells for", low=0, high=100)
    ] = 50

    weapon_wounds: Annotated[
        int, rule("B22", "added", "Wounds dealt without a weapon", low=0, high=99)
    ] = 1
    extra_wounds: Annotated[
        int, rule("B22", "added", "Wounds added to every hit", low=-99, high=99)
    ] = 0
    hit_keeps_card: Annotated[
        bool, rule("B22", "added", "A hit's spare card may go to the Baize")
    ] = True
    hands_per_turn: Annotated[
        int, rule("B22", "added", "Hands played in one turn", low=0, high=9)
    ] = 1
    armour: Annotated[int, rule("B23", "added", "Armour", low=0, high=99)] = 0
    extra_harm: Annotated[
        int, rule("B23", "added", "Harm added to a foe's attacks", low=-99, high=99)
    ] = 0
    least_harm: Annotated[
        int, rule("B23", "added", "Least Grit that a failed defence costs", low=0, high=99)
    ] = 1
    push_wounds: Annotated[
        int, rule("B23", "added", "What a pushed attack's wounds are multiplied by", low=1, high=9)
    ] = 3
    push_harm: Annotated[
        int, rule("B23", "added", "What a pushed defence's cost is multiplied by", low=1, high=9)
    ] = 2
    push_counter: Annotated[
        int, rule("B23", "added", "Hits that a pushed defence strikes back with", low=0, high=9)
    ] = 1
    braced_harm: Annotated[
        int, rule("B28", "added", "Percent of a blow's cost when braced", low=0, high=100)
    ] = 50
    recovery: Annotated[
        int, rule("B23", "added", "Grit recovered after a conflict", low=0, high=999)
    ] = 3

    def rank(self, card: Card) -> int:
        """What a card counts in a Check. Hands go by the cards themselves."""
        if card.rank <= 10:
            return card.rank
        return self.ace_rank if card.corner == "A" else min(card.rank, self.court_rank)

    def slots(self, slot: Slot) -> int:
        count: int = getattr(self, f"{slot}_slots")
        return count
