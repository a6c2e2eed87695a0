"""What a Beyond pack holds, and the sheet from which a character is made."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

from veil.core.content.entries import ItemId, Word, Written, refers
from veil.core.content.foe_moves import (
    MAX_MOVES,
    MAX_PHASES,
    FoeMove,
    Pattern,
    Phase,
    move_mistakes,
)
from veil.core.content.packs import HouseRuleSet, Pack
from veil.core.content.pictures import PictureId
from veil.core.content.rules import Trait, first_rules
from veil.core.content.stories.journeys import Journey, Reward
from veil.core.content.stories.scenes import Adventure
from veil.core.language.parsing import FormulaText
from veil.core.language.triggers import MAX_TRIGGERS, Trigger
from veil.core.language.vocabulary import Term, Vocabulary
from veil.core.pieces.poker import HANDS, Hand
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, find, game_word, quoted, signed
from veil.games.beyond.model.attributes import ATTRIBUTES, Attribute, Tested
from veil.games.beyond.model.effects import AnyEffect, Effects, OnResult, StatusId, aims
from veil.games.beyond.model.rules import Rules, Slot
from veil.games.beyond.model.vocabulary import CARD_TERMS, CHECK, MOMENTS, TERMS
from veil.kit import gear

MAX_ITEMS = gear.MAX_ITEMS
MAX_STATUSES = 20
MAX_ABILITIES = 30
MAX_LEVEL = 20
MAX_COIN = 999_999
MAX_WOUNDS = 9_999
PURSES = (1, 2, 3, 5, 10, 20, 50, 100)
"""The sums that a scene can ask about, as `coin-5`."""

Level = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
Coin = Annotated[int, Meta(ge=0, le=MAX_COIN)]
Harm = Annotated[int, Meta(ge=0, le=999)]
Score = Annotated[int, Meta(ge=-99, le=99)]
Lasts = Literal["check", "round", "conflict", "rest", "session", "forever"]


class Bearing(Trait, frozen=True, kw_only=True):
    """A trait that can bring rules of its own (G3)."""

    triggers: Annotated[tuple[Trigger[AnyEffect], ...], Meta(max_length=MAX_TRIGGERS)] = ()


class Ability(Bearing, frozen=True, kw_only=True):
    """Its `set` and `add` hold from the level at which it is learned; `effects` cost a hand."""

    hand: Hand | None = None
    """What it costs to play."""
    condition: FormulaText = field(default="", name="if")
    """What must be true, of the cards that pay for it or of anything else."""
    effects: Effects = ()
    """What the hand buys. With none, the GM goes by its description."""


class Class(Bearing, frozen=True, kw_only=True):
    aspect: Attribute
    requires: dict[Attribute, Score] = {}
    """The least Attributes that it takes."""
    gear: Annotated[tuple[ItemId, ...], Meta(max_length=MAX_ITEMS)] = ()
    """Each is equipped if it fits."""
    coin: Coin = 0
    abilities: Annotated[
        dict[Annotated[str, refers("abilities")], Level], Meta(max_length=MAX_ABILITIES)
    ] = {}
    """Each with the level that brings it."""


class Item(Bearing, frozen=True, kw_only=True):
    """One with no Slots bends the rules while carried. One with `effects` is used up by use."""

    slots: Annotated[tuple[Slot, ...], Meta(max_length=9)] = ()
    """Two hands for a two-handed one. With none, it works while carried."""
    price: Coin = 0
    """In coin. With no price, it cannot be sold."""
    effects: Effects = ()
    """What using it does. It is then gone."""


class Status(Bearing, frozen=True, kw_only=True):
    lasts: Lasts = "rest"
    """Rounds pass only in a conflict."""
    times: Annotated[int, Meta(ge=1, le=99)] = 1
    """How many Checks or rounds. The round in progress counts as one."""
    harmful: bool = False
    """A cure that names no status ends it."""


class FoeAttack(Written, frozen=True, kw_only=True):
    name: Name = "a blow"
    """Completes “Ghoul attacks with …”."""
    resisted_by: Tested = "health"
    red_black: bool = False
    """The defence is a Red/Black Check."""
    status: StatusId = ""
    """What a failed defence also brings."""
    from_party: Annotated[int, Meta(ge=1, le=20)] = 1
    """Made only against a party of at least this many."""
    extra_harm: Score = 0
    """Added to the foe's Harm, for this attack."""
    effects: Effects = ()
    """What follows a failed defence, unless it was braced."""


class Move(FoeMove[AnyEffect], frozen=True, kw_only=True):
    """G4. Its `effects` cannot be resisted, and its `attacks` can."""

    attacks: Annotated[tuple[FoeAttack, ...], Meta(max_length=9)] = ()
    """They come after its effects, against which there is no defence."""
    poise: Annotated[int, Meta(ge=0, le=999)] = 0
    """The wounds that break its wind-up. At 0, no number of them does."""
    poise_each: Annotated[int, Meta(ge=0, le=99)] = 0
    """More poise for each character after the first."""
    broken_by: Hand = "pair"
    """The hand that breaks its wind-up."""


class FoePhase(Phase[AnyEffect], frozen=True, kw_only=True):
    pass


class Foe(Bearing, frozen=True, kw_only=True):
    """Only players draw, so a foe's `set` and `add` bend the Checks made against it."""

    rank: Literal["minion", "elite", "boss"] = "minion"
    """A boss resists Stagger, and bots save their hands for one."""
    wounds: Annotated[int, Meta(ge=1, le=999, examples=[2])]
    """How many it takes to fall."""
    wounds_each: Annotated[int, Meta(ge=0, le=99)] = 0
    """More Wounds for each character after the first."""
    harm: Annotated[Harm, Meta(examples=[2])]
    """The Grit that a failed defence costs."""
    attacks: Annotated[tuple[FoeAttack, ...], Meta(max_length=9)] = (FoeAttack(),)
    """All are made in a round without a named move."""
    moves: Annotated[dict[Word, Move], Meta(max_length=MAX_MOVES)] = {}
    pattern: Pattern = ()
    """Its moves in order, repeated; `plain` is its attacks. Without one, they come by weight."""
    phases: Annotated[tuple[FoePhase, ...], Meta(max_length=MAX_PHASES)] = ()
    """They begin in order."""
    picture: PictureId = ""
    """Shown in place of its emblem."""

    @property
    def toughness(self) -> int:
        return self.wounds


class Learned(Written, frozen=True, kw_only=True):
    ability: Ability
    level: Level = 1


class Carried(Written, frozen=True, kw_only=True):
    id: Word
    item: Item
    equipped: bool = False


class Borne(Written, frozen=True, kw_only=True):
    id: Word
    status: Status
    left: Annotated[int, Meta(ge=1, le=99)] = 1


class Scores(Written, frozen=True, kw_only=True):
    health: Score
    sense: Score
    determination: Score
    charisma: Score


class Progress(Written, frozen=True, kw_only=True):
    """All that play has added, with whole copies, so that home-made content travels too.

    What is left out is as the class gives it.
    """

    level: Level = 1
    coin: Coin | None = None
    grit: Annotated[int, Meta(ge=0, le=999)] | None = None
    class_: Class | None = field(default=None, name="class")
    abilities: Annotated[tuple[Learned, ...], Meta(max_length=MAX_ABILITIES)] = ()
    items: Annotated[tuple[Carried, ...], Meta(max_length=MAX_ITEMS)] | None = None
    statuses: Annotated[tuple[Borne, ...], Meta(max_length=MAX_STATUSES)] = ()
    ruling: Trait | None = None
    notes: Text = ""


class Sheet(Written, frozen=True, kw_only=True):
    game: Text = ""
    name: Name
    class_: Annotated[str, refers("classes")] = field(default="", name="class")
    aspect: Attribute | None = None
    """For a character with no class."""
    text: Text = ""
    attributes: Scores
    progress: Progress | None = None
    """Such as a level and coin. A downloaded sheet keeps Grit, gear and notes here too."""


class Library(Pack, frozen=True, kw_only=True):
    RULES: ClassVar[type[Rules]] = Rules

    classes: dict[Word, Class] = {}
    abilities: dict[Word, Ability] = {}
    items: dict[Word, Item] = {}
    statuses: dict[Word, Status] = {}
    foes: dict[Word, Foe] = {}
    characters: dict[Word, Sheet] = {}
    adventures: dict[Word, Adventure[AnyEffect, Tested]] = {}
    journeys: dict[Word, Journey[AnyEffect, Tested]] = {}
    rewards: dict[Word, Reward[AnyEffect]] = {}
    house_rules: dict[Word, HouseRuleSet[AnyEffect]] = {}

    def vocabulary(self) -> Vocabulary:
        own = super().vocabulary()
        states = ("alone", "hurt", "bloodied", "down", "staggered", "minion", "elite", "boss")
        facts = own.facts.union(f"is-{each}" for each in states)
        return Vocabulary({**own.terms, **TERMS}, facts, MOMENTS)

    def facts(self) -> frozenset[str]:
        return frozenset(
            (
                *("alone", "hurt"),
                *(f"has-{id}" for id in self.items),
                *(f"is-{id}" for id in self.statuses),
                *(f"class-{id}" for id in self.classes),
                *(f"holds-{hand}" for hand in HANDS),
                *(f"coin-{amount}" for amount in PURSES),
            )
        )

    def entry_problems(self, section: str, entry: object) -> Iterator[str]:
        if isinstance(entry, Sheet):
            self.class_of(entry, first_rules(Rules))
        if isinstance(entry, Class) and not can_be_met(entry, first_rules(Rules)):
            yield "No legal spread of Attributes meets what this class requires."
        if isinstance(entry, Foe) and ("armour" in entry.set or "armour" in entry.add):
            yield "Armour would protect the characters; for a tough foe, add extra_wounds = -1."
        if isinstance(entry, Foe):
            yield from _foe_problems(entry, self.vocabulary())
        if isinstance(entry, Ability) and entry.effects and not entry.hand:
            yield "An ability with effects needs a “hand” that pays for them."

    def terms_within(self, part: Struct) -> Iterable[Term]:
        return CARD_TERMS if isinstance(part, Ability) else ()

    def part_problems(self, part: Struct, trigger: Trigger[Struct] | None) -> Iterator[str]:
        if isinstance(part, OnResult) and not (trigger and trigger.when == CHECK):
            verb = part.__struct_config__.tag
            yield f"“{verb}” changes a Check's result, so it needs a trigger with when = “{CHECK}”."
        if isinstance(part, Ability | Item):
            yield from _aim_problems(part.effects)
        if trigger and trigger.ask and part is trigger.effects[0]:
            yield from _aim_problems(trigger.effects)

    def class_of(self, sheet: Sheet, rules: Rules) -> Class | None:
        """The sheet's class, once the sheet has met B2, B3 and B4."""
        if sheet.game and game_word(sheet.game) != "beyond":
            raise Refusal("This sheet is not for Beyond the Veil.", "game")
        _require_spread(sheet.attributes, rules, played=sheet.progress is not None)
        chosen = sheet.progress.class_ if sheet.progress else None
        if chosen is None and sheet.class_:
            chosen = find(self.classes, sheet.class_, "class", "class")
        if chosen is None:
            if sheet.aspect is None:
                raise Refusal("A character with no class must name an Aspect.", "aspect")
            return None
        if sheet.aspect not in (None, chosen.aspect):
            cause = f"The Aspect of the {chosen.name} class is {chosen.aspect.title()}."
            raise Refusal(cause, "aspect")
        for attribute, least in chosen.requires.items():
            if getattr(sheet.attributes, attribute) < least:
                cause = (
                    f"The {chosen.name} class needs {attribute.title()} {signed(least)} or more."
                )
                raise Refusal(cause, "attributes")
        return chosen


def _aim_problems(effects: Sequence[Struct]) -> Iterator[str]:
    if "foe" in aims(effects) and aims(effects) & {"ally", "friend"}:
        yield "Its effects can ask for one ally or for one foe, but not both."


def _foe_problems(foe: Foe, vocabulary: Vocabulary) -> Iterator[str]:
    yield from move_mistakes(foe.moves, foe.pattern, foe.phases, vocabulary)
    moves = foe.moves.values()
    for move in moves:
        if (move.poise or move.poise_each or move.broken_by != "pair") and not move.wind_up:
            yield f"{quoted(move.name)} says how it is broken, but has no “wind_up” to break."


def can_be_met(class_: Class, rules: Rules) -> bool:
    floors = [max(class_.requires.get(each, rules.lowest), rules.lowest) for each in ATTRIBUTES]
    return max(floors) <= rules.highest and sum(floors) <= rules.points


def _require_spread(scores: Scores, rules: Rules, played: bool) -> None:
    """B2. A character who has `played` spent their points under their first table's rules."""
    allowed = (rules, first_rules(Rules)) if played else (rules,)
    lowest, highest = min(each.lowest for each in allowed), max(each.highest for each in allowed)
    for attribute in ATTRIBUTES:
        if not lowest <= (score := getattr(scores, attribute)) <= highest:
            span = f"from {lowest} to {highest}, not {score}".replace("-", "−")
            raise Refusal(f"{attribute.title()} must be {span}.", "attributes")
    if (total := sum(getattr(scores, each) for each in ATTRIBUTES)) != rules.points and not played:
        sums = f"{rules.points}, and these sum to {total}".replace("-", "−")
        raise Refusal(f"The four Attributes must sum to {sums}.", "attributes")
