"""The entries of a pack, and the sheet of a character."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct, field

from veil.core.content.emblems import Emblem
from veil.core.content.entries import ItemId, Word, Written, refers
from veil.core.content.foe_moves import MAX_MOVES, MAX_PHASES, Pattern, move_mistakes
from veil.core.content.packs import HouseRuleSet, Pack
from veil.core.content.pictures import PictureId
from veil.core.content.rules import Trait, first_rules, verify_trait
from veil.core.content.stories.journeys import Journey, Reward
from veil.core.content.stories.scenes import Adventure
from veil.core.language.parsing import FormulaText
from veil.core.language.triggers import Trigger
from veil.core.language.vocabulary import Term, Vocabulary
from veil.core.memo import by_identity
from veil.core.pieces.dice import Dice
from veil.core.refusal import Refusal
from veil.core.words import Name, Speech, Text, game_word, listed, quoted, slug, suggest
from veil.games.through.model.effects import (
    AnyEffect,
    Damage,
    Effect,
    Effects,
    GraftId,
    SpellId,
    Triggers,
)
from veil.games.through.model.foe_moves import Move, Phase, own_mistakes
from veil.games.through.model.rules import (
    MAX_CAST,
    MAX_HP,
    MAX_POOL,
    OPPOSITE,
    Resource,
    Rules,
    Stat,
)
from veil.games.through.model.vocabulary import (
    DICE,
    IN_THE_BLOW,
    STATES,
    SUM,
    TERMS,
    WITH_ANOTHER,
    moments,
)
from veil.kit import gear

MAX_ITEMS = gear.MAX_ITEMS
MAX_SPELLS = 20
MAX_STATUSES = 20
MAX_TRAITS = 60
MAX_HUMANITY = 30
MAX_COMPULSIONS = 30
MAX_COUNT = 99
MAX_COIN = 1_000_000
HOLLOW = 3
"""At this Humanity or less, an adventure knows someone as `hollow`."""
PURSES = (5, 10, 20, 50, 100)
HUMANITIES = (1, 2, 3, 4, 5)

Pool = Annotated[int, Meta(ge=0, le=MAX_POOL)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Coins = Annotated[int, Meta(ge=0, le=MAX_COIN)]
HitPoints = Annotated[int, Meta(ge=0, le=MAX_HP)]
Slot = Literal["head", "body", "charm"]
Maneuver = Literal["trip", "drain", "disarm", "shove", "disengage"]
"""Those that need no pack."""
Id = Annotated[str, Meta(extra={"refers": ""})]
"""Of a compulsion or a maneuver, which a table's own library must know."""
Compulsion = Id
_NO_PACK = ("none", "ask", *get_args(Maneuver))
ManeuverId = Annotated[str, Meta(extra={"refers": "", "may_name": "maneuvers", "also": _NO_PACK})]
_RESERVED = {
    "compulsions": ("bonus", "choose", "forget"),
    "maneuvers": ("ask", "none", "damage", "described"),
}
RULE_STATUS_IDS = ("surprised", "barred", "incapacitated", "tripped", "disarmed")
MEMORY_KINDS = ("home", "mother", "love", "heart_friend", "class")


class Weapon(Written, frozen=True, kw_only=True):
    stat: Stat = "big"
    damage: Dice = "d6"
    ranged: bool = False


class Capable(Trait, frozen=True, kw_only=True):
    """A trait that can carry triggers too (G3)."""

    triggers: Triggers = ()


class Item(Capable, frozen=True, kw_only=True):
    """A weapon or a thing with a `slot` bends the rules while in use; any other, while carried."""

    weapon: Weapon | None = None
    slot: Slot | None = None
    """Where it is worn. A weapon has none."""
    use: Effects = ()
    """What using it up does. A remedy is offered only for those who need it."""
    aim: Literal["self", "ally", "foe"] = "self"
    """Whom it is used on."""
    price: Coins = 0
    """In coin."""


class Status(Capable, frozen=True, kw_only=True):
    until: Literal["roll", "attack", "fight", "bonfire", "lifted"] = "fight"
    rounds: Count = 0
    """Unless 0, it ends after this many more rounds, or with the fight."""


class Spell(Written, frozen=True, kw_only=True):
    name: Name
    text: Text = ""
    aim: Literal["self", "ally", "foe"] = "foe"
    effects: Effects = ()
    """With none, the GM goes by its description."""
    emblem: Emblem = ""


class Ability(Capable, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    """It is in force from this level."""


class CharacterClass(Capable, frozen=True, kw_only=True):
    memory: Text = ""
    """The question that the class memory answers."""
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=20)] = ()
    items: Annotated[tuple[ItemId, ...], Meta(max_length=MAX_ITEMS)] = ()
    spells: Annotated[tuple[SpellId, ...], Meta(max_length=MAX_SPELLS)] = ()
    coin: Coins = 0


class Orders(Written, frozen=True, kw_only=True):
    """T25: answers left in advance. The defaults are a foe's; `ask` leaves the question open."""

    attack: Pool | Literal["ask"] = 1
    """Stamina dice to spend, 0 for never, or `ask` to leave it to the GM."""
    contest: Pool | Literal["ask"] = 1
    """Stamina dice to spend, 0 for never, or `ask` to leave it to the GM."""
    keep: Pool = 0
    """Stamina dice that are never spent on a contest."""
    both_pass: Literal["ask", "damage", "maneuver"] = "damage"
    maneuver: ManeuverId = "none"
    """In place of damage: one of the rulebook's or a pack's, `none` or `ask`."""
    cast: Annotated[int, Meta(ge=1, le=MAX_CAST)] = 1
    """Magic dice in each cast."""
    target: Literal["nearest", "weakest"] = "nearest"
    """Under `nearest`, foes spread over the party."""
    offers: Literal["ask", "use", "decline"] = "ask"
    """Answers a character's triggers that ask first."""


ASK_ME = Orders(attack="ask", contest="ask", both_pass="ask", maneuver="ask")


class Graft(Capable, frozen=True, kw_only=True):
    memory: Speech
    """The foe's memory."""
    die: Resource = "stamina"
    """The pool that grows."""
    stat: Stat = "big"
    """The stat that rises."""


class Friend(Written, frozen=True, kw_only=True):
    name: Name
    memory: Speech
    """What you share."""
    habit: Speech
    """What rubs off."""
    die: Resource = "hp"
    """The pool that grows."""
    triggers: Triggers = ()
    """What the habit does."""


class CompulsionKind(Capable, frozen=True, kw_only=True):
    """T9: what a death can leave behind."""


class ManeuverKind(Written, frozen=True, kw_only=True):
    """T19: a pack's own maneuver. Its target is whoever has been bested."""

    name: Name
    text: Text = ""
    condition: FormulaText = field(default="", name="if")
    """It is offered only while this holds, and as an order otherwise does nothing."""
    effects: Annotated[tuple[AnyEffect, ...], Meta(min_length=1, max_length=10)]


class FoeKind(Capable, frozen=True, kw_only=True):
    hp: Annotated[int, Meta(ge=1, le=MAX_HP)] = 6
    hp_each: Annotated[int, Meta(ge=0, le=999)] = 0
    """More hit points for each character after the first."""
    stamina: Pool = 2
    magic: Pool = 0
    stat: Annotated[int, Meta(ge=1, le=9)] = 5
    """The stat that its weapon names."""
    weapon: Weapon = Weapon()
    spells: Annotated[tuple[SpellId, ...], Meta(max_length=MAX_SPELLS)] = ()
    orders: Orders = Orders()
    mighty: bool = False
    """It stays dead, and resists maneuvers."""
    graft: GraftId = ""
    """What a mighty foe may leave."""
    moves: Annotated[dict[Word, Move], Meta(max_length=MAX_MOVES)] = {}
    pattern: Pattern = ()
    """Its moves in order, repeated; `plain` is its attack. Without one, they come by weight."""
    phases: Annotated[tuple[Phase, ...], Meta(max_length=MAX_PHASES)] = ()
    picture: PictureId = ""
    """Shown in place of its emblem."""

    @property
    def rank(self) -> str:
        return "mighty" if self.mighty else "ordinary"

    @property
    def toughness(self) -> int:
        return self.hp


class Mishap(Written, frozen=True, kw_only=True):
    name: Name
    text: Text = ""
    effects: Effects = ()
    """Their target is the caster."""


class Doom(Mishap, frozen=True, kw_only=True):
    step: Annotated[int, Meta(ge=1, le=3)]
    """Which of the three it is."""


class Resources(Written, frozen=True, kw_only=True, omit_defaults=False):
    hp: Pool = 0
    stamina: Pool = 0
    magic: Pool = 0


class Memories(Written, frozen=True, kw_only=True):
    home: Text = ""
    mother: Text = ""
    love: Text = ""
    heart_friend: Text = ""
    calling: Text = field(default="", name="class")

    def by_kind(self) -> dict[str, str]:
        texts = (self.home, self.mother, self.love, self.heart_friend, self.calling)
        return dict(zip(MEMORY_KINDS, texts, strict=True))


class Memory(Written, frozen=True, kw_only=True):
    kind: Name
    """One of `MEMORY_KINDS`, or the name of the graft or friend that it came with."""
    text: Speech


class Carried(Written, frozen=True, kw_only=True):
    id: Word = ""
    item: Item
    in_use: bool = False


class FirstAction(Written, frozen=True, kw_only=True):
    action: Literal["attack", "cast", "flask"]
    dice: Annotated[int, Meta(ge=1, le=MAX_POOL)] = 1
    spell: Text = ""
    words: Text = ""


class Progress(Written, frozen=True, kw_only=True):
    """All that play has made of a character, with copies of whatever they own."""

    level: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    levels_owed: Count = 0
    unanswered: Annotated[tuple[Id, ...], Meta(max_length=MAX_COUNT)] = ()
    """What deaths still ask: `forget`, `bonus`, `choose`, or the price of a compulsion."""
    rolled_hp: HitPoints
    hp: HitPoints
    stamina: Pool = 0
    magic: Pool = 0
    flask: Pool = 0
    coin: Coins = 0
    shifts: dict[Stat, Annotated[int, Meta(ge=-1000, le=1000)]] = {}
    combat_bonus: Count = 0
    spell_bonus: Count = 0
    deaths: Count = 0
    dooms: Annotated[int, Meta(ge=0, le=3)] = 0
    lost_memories: Annotated[tuple[Name, ...], Meta(max_length=MAX_COUNT)] = ()
    gained_memories: Annotated[tuple[Memory, ...], Meta(max_length=MAX_HUMANITY)] = ()
    compulsions: Annotated[tuple[Compulsion, ...], Meta(max_length=MAX_COMPULSIONS)] = ()
    compulsion_kinds: Annotated[dict[Word, CompulsionKind], Meta(max_length=MAX_COMPULSIONS)] = {}
    first_action: FirstAction | None = None
    class_name: Text = ""
    traits: Annotated[tuple[Ability, ...], Meta(max_length=MAX_TRAITS)] = ()
    items: Annotated[tuple[Carried, ...], Meta(max_length=MAX_ITEMS)] = ()
    spells: Annotated[tuple[Spell, ...], Meta(max_length=MAX_SPELLS)] = ()
    statuses: Annotated[tuple[Status, ...], Meta(max_length=MAX_STATUSES)] = ()
    ruling: Trait | None = None
    orders: Orders = ASK_ME
    notes: Text = ""
    gone: bool = False
    epitaph: Text = ""


class Sheet(Written, frozen=True, kw_only=True):
    game: Text = "through"
    name: Name
    text: Text = ""
    calling: Annotated[str, refers("classes")] = field(default="", name="class")
    resources: Resources
    memories: Memories
    progress: Progress | None = None

    def check(self, rules: Rules) -> None:
        """Refuses what no table would accept. Whether its class exists is for a library to say."""
        if game_word(self.game) != "through":
            raise Refusal("This sheet is not for Through the Veil.", "game")
        dice = self.resources.hp + self.resources.stamina + self.resources.magic
        if self.progress is None and dice != rules.resource_dice:
            raise Refusal(
                f"HP, Stamina and Magic share exactly {rules.resource_dice} resource dice, "
                f"and these come to {dice}.",
                "resources",
            )
        lost = self.progress.lost_memories if self.progress else ()
        texts = self.memories.by_kind()
        missing = [kind for kind, text in texts.items() if not text and kind not in lost]
        spare = 0 if self.progress else len(texts) - rules.humanity
        if missing := missing[: max(len(missing) - spare, 0)]:
            kinds = listed(f"“{kind}”" for kind in missing)
            subject = f"memories {kinds} are" if missing[1:] else f"memory {kinds} is"
            raise Refusal(f"The {subject} missing.", f"memories.{missing[0]}")
        for kind in lost:
            if texts.get(kind):
                cause = f"The memory “{kind}” is lost, so it cannot be on the sheet."
                raise Refusal(cause, f"memories.{kind}")


class Library(Pack, frozen=True, kw_only=True):
    RULES: ClassVar[type[Rules]] = Rules

    classes: dict[Word, CharacterClass] = {}
    items: dict[Word, Item] = {}
    statuses: dict[Word, Status] = {}
    spells: dict[Word, Spell] = {}
    mishaps: dict[Word, Mishap] = {}
    dooms: dict[Word, Doom] = {}
    foes: dict[Word, FoeKind] = {}
    grafts: dict[Word, Graft] = {}
    friends: dict[Word, Friend] = {}
    compulsions: dict[Word, CompulsionKind] = {}
    maneuvers: dict[Word, ManeuverKind] = {}
    house_rules: dict[Word, HouseRuleSet[AnyEffect]] = {}
    characters: dict[Word, Sheet] = {}
    adventures: dict[Word, Adventure[AnyEffect, Stat]] = {}
    journeys: dict[Word, Journey[AnyEffect, Stat]] = {}
    rewards: dict[Word, Reward[AnyEffect]] = {}

    def facts(self) -> frozenset[str]:
        return frozenset(
            {"died", "hollow", "alone"}
            | {f"has-{id}" for id in self.items}
            | {f"class-{id}" for id in self.classes}
            | {f"coin-{amount}" for amount in PURSES}
            | {f"humanity-{amount}" for amount in HUMANITIES}
            | {f"forgot-{slug(kind)}" for kind in MEMORY_KINDS}
        )

    def vocabulary(self) -> Vocabulary:
        return _vocabulary(self)

    def terms_within(self, part: Struct) -> Iterable[Term]:
        return (DICE, SUM) if isinstance(part, Effect) else ()

    def part_problems(self, part: Struct, trigger: Trigger[Struct] | None) -> Iterator[str]:
        if isinstance(part, Orders):
            known = ["ask", "none", *self.maneuver_ids()]
            if part.maneuver not in known:
                yield f"There is no maneuver {quoted(part.maneuver)}{suggest(part.maneuver, known)}"
        if isinstance(part, Damage) and not (trigger and trigger.when in IN_THE_BLOW):
            yield "“damage” changes a blow, so it needs when = “hit” or “struck”; or use “harm”."
        elif isinstance(part, Damage) and trigger and trigger.ask:
            yield "A trigger that asks comes after the blow, so use “harm” in place of “damage”."
        if trigger and isinstance(part, Effect):
            if part.to == "other" and trigger.when not in WITH_ANOTHER:
                yield f"“{trigger.when}” has nobody else in it; try to = “self” or “foes”."
            if part.to == "them" and not self.vocabulary().moments[trigger.when].you:
                yield f"“{trigger.when}” happens to everyone; try to = “self” or “party”."

    def maneuver_ids(self) -> list[str]:
        return list(dict.fromkeys([*get_args(Maneuver), *self.maneuvers]))

    def entry_problems(self, section: str, entry: object) -> Iterator[str]:
        for id in _RESERVED.get(section, ()):
            if self.section(section).get(id) is entry:
                yield f"Veil has its own use for the id “{id}”; choose another."
        if isinstance(entry, Sheet):
            entry.check(first_rules(Rules))
        if isinstance(entry, CharacterClass):
            for ability in entry.abilities:
                verify_trait(Rules, ability)
        if isinstance(entry, Item) and entry.weapon and entry.slot:
            yield "An item is a weapon or is worn in a slot, but not both."
        if isinstance(entry, FoeKind) and entry.graft and not entry.mighty:
            yield "Only a mighty foe leaves a graft; add mighty = true."
        if isinstance(entry, FoeKind):
            yield from move_mistakes(entry.moves, entry.pattern, entry.phases, self.vocabulary())
            for move in entry.moves.values():
                yield from own_mistakes(move, entry.spells, entry.stamina, entry.magic)
            for phase in entry.phases:
                verify_trait(Rules, phase)
        if isinstance(entry, Trait):
            both = [stat.title() for stat in entry.set if OPPOSITE.get(stat) in entry.set]
            if both:
                yield f"{listed(both)} follow from each other, so set only one of a pair."


@by_identity
def _vocabulary(library: Library) -> Vocabulary:
    statuses = dict.fromkeys([*library.statuses, *RULE_STATUS_IDS])
    maneuvers = [*library.maneuver_ids(), "described"]
    memories = map(slug, MEMORY_KINDS)
    facts = {f"is-{word}" for word in (*STATES, *statuses)}
    facts.update(f"has-{id}" for id in library.compulsions)
    return Vocabulary(
        {id: counter.term(id) for id, counter in library.counters.items()} | TERMS,
        library.facts() | facts,
        moments(library.spells, library.items, statuses, maneuvers, memories),
    )
