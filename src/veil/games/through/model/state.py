"""The state of a table. Characters and foes fight by the same rules, as combatants."""

from typing import Literal, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from veil.core import play as core
from veil.core.content.rules import Additions, Settings, Trait
from veil.core.memo import by_identity
from veil.core.words import find
from veil.games.through.model.content import (
    ASK_ME,
    Ability,
    Capable,
    Carried,
    Compulsion,
    CompulsionKind,
    FirstAction,
    FoeKind,
    Graft,
    Id,
    Item,
    Library,
    Memory,
    Orders,
    Resources,
    Spell,
    Status,
    Weapon,
)
from veil.games.through.model.effects import Triggers
from veil.games.through.model.rules import MAX_HP, MAX_POOL, Rules, Stat, bend_in_pairs
from veil.kit.foes.plans import Plan
from veil.kit.triggers.ledger import Ledger

PATIENCE = 10
BARE_HANDS = "bare hands"


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Any part of the state or of an event. Being frozen, none can be part of a cycle."""


class Profile(Record, frozen=True):
    """What a combatant's traits come to. `refit` keeps it true, so that fights never bend."""

    rules: Rules = Rules()
    weapon: Weapon = Weapon()
    weapon_name: str = ""
    aim: int = 0
    """The number to roll under in combat, before any difficulty."""
    max_hp: int = 1
    max_stamina: int = 0
    max_magic: int = 0
    moments: tuple[str, ...] = ()
    """Those that their triggers wait for."""


class Combatant(Record, frozen=True):
    name: str
    hp: int = MAX_HP
    stamina: int = MAX_POOL
    magic: int = MAX_POOL
    flask: int = 0
    kneeling: bool = False
    profile: Profile = Profile()
    orders: Orders = ASK_ME
    statuses: tuple[Status, ...] = ()
    resources: Resources = Resources()
    rolled_hp: int = 0
    level: int = 1
    traits: tuple[Ability, ...] = ()
    """Class or kind of foe first, then abilities, grafts and habits."""
    shifts: dict[Stat, int] = {}
    items: tuple[Carried, ...] = ()
    spells: tuple[Spell, ...] = ()
    compulsions: tuple[Compulsion, ...] = ()
    combat_bonus: int = 0
    spell_bonus: int = 0
    dooms: int = 0
    hidden: bool = False
    """A foe whose numbers only the GM sees."""
    ruling: Trait | None = None
    """The GM's overrides, which have the last word (G1)."""
    compulsion_kinds: dict[str, CompulsionKind] = {}
    """Copies of those of the compulsions that came from a pack."""


class Character(Combatant, frozen=True):
    seat: str = ""
    notes: str = ""
    text: str = ""
    calling: str = ""
    class_name: str = ""
    coin: int = 0
    memories: tuple[Memory, ...] = ()
    lost_memories: tuple[str, ...] = ()
    reworded: tuple[Memory, ...] = ()
    """Earlier wordings, which must be masked along with a memory when it goes (T7)."""
    deaths: int = 0
    first_action: FirstAction | None = None
    addressed: bool = False
    """Another player has spoken to them this session (T9)."""
    flask_recalled: bool | None = None
    """True once reminded; False after failing to remember it alone (T9)."""
    gone: bool = False
    epitaph: str = ""

    @property
    def humanity(self) -> int:
        return len(self.memories)


class Foe(Combatant, frozen=True):
    kind: FoeKind = FoeKind(name="Foe")
    graft: Graft | None = None
    plan: Plan = Plan()
    planned: int = 0
    """The round that the plan's move and targets are for."""
    breaks_at: int = 0
    """The hit points at which its wind-up breaks (T27)."""
    making: str = ""
    """The move that it is in the middle of."""
    landed: tuple[str, ...] = ()
    """Those whom that move has reached so far."""
    wary: str = ""
    """The maneuver that a mighty foe is ready for (T28)."""
    move_spells: dict[str, str] = {}
    """The name of each spell that its moves cast, by id, which a copy of a spell lacks."""


class Band(Record, frozen=True):
    """Foes of one kind who are not in the fight."""

    kind: FoeKind
    count: int = 1
    hidden: bool = False


ActionKind = Literal[
    "attack", "cast", "flask", "item", "disengage", "flee", "wait", "dodge", "cover"
]
MoveStep = Literal["wind-up", "move", "follow-through"]
SHOTS, MELEE, MAGIC = range(3)


class Action(Record, frozen=True):
    """With no `target`, or one that has since left, the nearest is taken."""

    who: str
    kind: Literal[ActionKind, MoveStep]
    dice: int = 0
    phase: int = MELEE
    target: str = ""
    using: str = ""
    """The spell, item or move or, for one who waits, what they do meanwhile."""


Follow = Id
"""A maneuver, or `damage`, `none` or `described`."""


class Pick(Record, frozen=True):
    who: str
    choice: Follow
    words: str = ""


class Side(Record, frozen=True):
    """How one side of an exchange rolled."""

    who: str
    faces: tuple[int, ...] = ()
    passed: bool = False
    margin: int = 0


class Tie(Record, frozen=True):
    """An exchange that both sides passed, until both have picked (T16)."""

    attacker: str
    defender: str
    spent: tuple[str, ...] = ()
    picks: tuple[Pick, ...] = ()
    sides: tuple[Side, ...] = ()
    """Kept for triggers, at a table that has any."""


class Fight(Record, frozen=True):
    queue: tuple[Action, ...] | None = ()
    """What is left of the round, in order. None while actions are being declared."""
    engaged: tuple[tuple[str, str], ...] = ()
    """Each pair is a character and a foe."""
    round: int = 0
    question: int = 0
    """The number under which this round's actions are asked for."""
    declared: tuple[Action, ...] = ()
    withdrawn: tuple[str, ...] = ()
    """Out of reach of melee until the round ends."""
    phase: int = SHOTS
    party: tuple[str, ...] = ()
    """The characters who stand in the fight."""
    fled: tuple[str, ...] = ()
    compelled: tuple[str, ...] = ()
    """Those whose written first action is still to come (T9)."""
    tie: Tie | None = None
    patience: int = PATIENCE
    """Every round of this number asks the players, so that no orders can run for ever."""
    clear: tuple[str, ...] = ()
    """Those who have rolled clear this round (T27)."""
    watched: bool = False
    """Some foe has made a plan, so wind-ups and phases must be looked for between actions."""


FightQuestion = Literal["contest", "tie", "maneuver", "cast", "ruling"]
DeathQuestion = Literal["forget", "memory", "bonus", "choose", "compulsion", "epitaph"]
QuestionKind = Literal[FightQuestion, DeathQuestion, "check", "recite", "level"]
IN_FIGHT: tuple[FightQuestion, ...] = get_args(FightQuestion)
IN_DEATH: tuple[DeathQuestion, ...] = get_args(DeathQuestion)


class Question(Record, frozen=True):
    """A decision owed for `who`. The GM owes it for a foe, and owes every ruling."""

    number: int
    kind: QuestionKind
    who: str
    other: str = ""
    by: str = ""
    """Whose maneuver a ruling is about. It lands even if they have fallen since."""
    text: str = ""
    stat: Stat = "luck"
    difficult: bool = False
    ruled: bool = False
    """A compulsion that the GM laid on, with no death to stage."""


class State(Record, frozen=True):
    characters: dict[str, Character] = {}
    foes: dict[str, Foe] = {}
    fight: Fight | None = None
    asked: int = 0
    questions: tuple[Question, ...] = ()
    rules: Rules = Rules()
    session: int = 1
    place: str = ""
    bonfire: str = ""
    shop: dict[str, Item] = {}
    prepared: tuple[Band, ...] = ()
    slain: tuple[Band, ...] = ()
    """Ordinary foes, whom the next bonfire turns into `risen` (T22)."""
    risen: tuple[Band, ...] = ()
    grafts: tuple[Graft, ...] = ()
    """Left by mighty foes, for the GM to award (T11)."""
    erased: tuple[str, ...] = ()
    """Lost memories, kept only so that the log can mask them (T7)."""
    triggers: Ledger = Ledger()
    session_over: bool = False

    @property
    def names(self) -> list[str]:
        return [*self.characters, *self.foes]


Play = core.Play[State, Library]
Event = core.Event[State]
Command = core.Command[Play]
C = TypeVar("C", bound=Combatant)


@by_identity
def _growth(shifts: dict[Stat, int]) -> Trait:
    return Trait(name="growth", add={str(stat): n for stat, n in shifts.items()})


def borne(who: Combatant) -> list[Trait]:
    """Whatever bends the rules for someone, in the order of G1."""
    traits: list[Trait] = [trait for trait in who.traits if trait.level <= who.level]
    if who.shifts:
        traits.append(_growth(who.shifts))
    if who.compulsion_kinds:
        traits += who.compulsion_kinds.values()
    traits += [c.item for c in who.items if c.in_use or not (c.item.weapon or c.item.slot)]
    return [*traits, *who.statuses, *filter(None, [who.ruling])]


def all_traits(who: Combatant) -> list[Trait]:
    """Everything that could bend a rule for someone, now or later."""
    items = [each.item for each in who.items]
    return [
        *who.traits,
        *who.compulsion_kinds.values(),
        *items,
        *who.statuses,
        *filter(None, [who.ruling]),
    ]


@by_identity
def _timeless(name: str, set: Settings, add: Additions, triggers: Triggers) -> Capable:
    return Capable(name=name, set=set, add=add, triggers=triggers)


def bearing(who: Combatant) -> list[Trait]:
    """`borne`, as the same objects while a status only ages, so that work on them is remembered."""
    if not who.statuses:
        return borne(who)
    return [
        _timeless(each.name, each.set, each.add, each.triggers) if type(each) is Status else each
        for each in borne(who)
    ]


@by_identity
def _bent(table: Rules, *traits: Trait) -> tuple[Rules, tuple[str, ...]]:
    awaited = {each.when for t in traits if isinstance(t, Capable) for each in t.triggers}
    return bend_in_pairs(table, traits), tuple(sorted(awaited))


def refit(who: C, table: Rules) -> C:
    """`who` with the profile worked out afresh, and every pool within its new bounds."""
    rules, moments = _bent(table, *bearing(who))
    weapon, name = Weapon(stat=rules.unarmed_stat, damage=f"d{rules.unarmed_die}"), BARE_HANDS
    if isinstance(who, Foe) and not rules.unarmed:
        weapon, name = who.kind.weapon, ""
    if isinstance(who, Foe) and who.making and (damage := who.kind.moves[who.making].damage):
        weapon, name = replace(who.kind.weapon, damage=damage), ""
    for carried in who.items:
        if carried.in_use and carried.item.weapon and not rules.unarmed:
            weapon, name = carried.item.weapon, carried.item.name
    profile = Profile(
        rules,
        weapon,
        name,
        aim=getattr(rules, weapon.stat) + who.combat_bonus + rules.combat_bonus,
        max_hp=min(max(who.rolled_hp + rules.extra_hp, 1), MAX_HP),
        max_stamina=min(max(who.resources.stamina + rules.extra_stamina, 0), MAX_POOL),
        max_magic=min(max(who.resources.magic + rules.extra_magic, 0), MAX_POOL),
        moments=moments,
    )
    return replace(
        who,
        profile=profile,
        hp=min(who.hp, profile.max_hp),
        stamina=min(who.stamina, profile.max_stamina),
        magic=min(who.magic, profile.max_magic),
        flask=min(who.flask, rules.flask_sips),
    )


def whole(who: C, table: Rules) -> C:
    """T22: hit points, dice and flask restored, and all but lasting statuses gone."""
    lasting = tuple(status for status in who.statuses if status.until == "lifted")
    flask = MAX_POOL if isinstance(who, Character) else 0
    full = replace(who, hp=MAX_HP, stamina=MAX_POOL, magic=MAX_POOL, flask=flask, kneeling=False)
    return refit(replace(full, statuses=lasting), table)


def get(state: State, name: str) -> Combatant:
    return state.characters.get(name) or state.foes[name]


def named(state: State, name: str, field: str = "character") -> Combatant:
    """A character or foe by a name as typed."""
    if who := state.characters.get(name) or state.foes.get(name):
        return who
    everyone: dict[str, Combatant] = {**state.characters, **state.foes}
    return find(everyone, name, "character or foe" if state.foes else "character", field)


def character_named(state: State, name: str, field: str = "character") -> Character:
    return find(state.characters, name, "character", field)


def put(state: State, who: Combatant) -> State:
    if isinstance(who, Character):
        return replace(state, characters={**state.characters, who.name: who})
    return replace(state, foes={**state.foes, who.name: who})


def changed(state: State, name: str, /, **changes: object) -> State:
    return put(state, refit(replace(get(state, name), **changes), state.rules))


def stands(state: State, name: str) -> bool:
    """Whether someone of this name is here and alive."""
    who = state.characters.get(name) or state.foes.get(name)
    return who is not None and who.hp > 0


def fighting(state: State, name: str) -> bool:
    return state.fight is not None and (name in state.foes or name in state.fight.party)


def fight_of(state: State) -> Fight:
    """The fight, for code that only runs during one."""
    if state.fight is None:
        raise LookupError("There is no fight.")
    return state.fight


def in_fight(state: State, **changes: object) -> State:
    return replace(state, fight=replace(fight_of(state), **changes))


def engaged_with(fight: Fight, name: str) -> list[str]:
    return [foe if one == name else one for one, foe in fight.engaged if name in (one, foe)]


def allies(state: State, name: str) -> list[str]:
    """Everyone standing on this one's side, and within reach of them."""
    if name in state.foes:
        return list(state.foes)
    here = fighting(state, name)
    return [n for n, c in state.characters.items() if c.hp and fighting(state, n) == here]


def enemies(state: State, name: str) -> list[str]:
    if state.fight is None or not fighting(state, name):
        return []
    return list(state.fight.party if name in state.foes else state.foes)


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple([each for each in names if each != name]) if name in names else names


def out_of_fight(state: State, name: str) -> State:
    """The fight without someone who fell or left, and without what it was asking of them."""
    fight = state.fight
    if fight is None:
        return state
    tie = fight.tie
    rest = replace(
        fight,
        queue=fight.queue and tuple([a for a in fight.queue if a.who != name]),
        engaged=tuple([pair for pair in fight.engaged if name not in pair]),
        declared=fight.declared and tuple([a for a in fight.declared if a.who != name]),
        withdrawn=_without(fight.withdrawn, name),
        party=_without(fight.party, name),
        fled=_without(fight.fled, name),
        compelled=_without(fight.compelled, name),
        tie=None if tie and name in (tie.attacker, tie.defender) else tie,
    )
    asked = [q for q in state.questions if q.kind not in IN_FIGHT or name not in (q.who, q.other)]
    return replace(state, fight=rest, questions=tuple(asked))
