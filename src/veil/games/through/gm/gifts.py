"""G1: the GM gives or takes any item, status, spell, compulsion or memory."""

from msgspec.structs import replace

from veil.core.content.rules import verify_trait
from veil.core.log import Line
from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Speech, find, find_id, slug
from veil.games.through.death.compulsions import COMPULSIONS
from veil.games.through.death.death import compel, without_memory
from veil.games.through.model.content import MAX_SPELLS, Carried, Compulsion, Memory, Spell, Status
from veil.games.through.model.questions import choices_of, require_living, whom
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import (
    Character,
    Combatant,
    Command,
    Event,
    Play,
    State,
    changed,
    character_named,
    get,
    in_fight,
    named,
)
from veil.games.through.party.gear import (
    STAT_CHOICES,
    ItemGained,
    ItemLost,
    SpellLearned,
    TypedItem,
    carried,
    known_spell,
)
from veil.games.through.party.growth import has_room, new_memory
from veil.games.through.party.vitals import RULE_STATUSES, StatusGained, StatusLifted, counting
from veil.games.through.present.downtime_offers import item_choices
from veil.games.through.present.wording import memory_heading, trait_words
from veil.kit.gear import require_space


class SpellForgotten(Event, frozen=True):
    who: str
    spell: str

    def apply(self, state: State) -> State:
        rest = tuple(each for each in get(state, self.who).spells if each.name != self.spell)
        return changed(state, self.who, spells=rest)

    def tell(self, state: State) -> Line:
        only = () if get(state, self.who).hidden else None
        text = f"The GM takes the spell {self.spell} from {self.who}."
        return Line(text, "ruling", ("G1",), only=only)


class CompulsionLifted(Event, frozen=True):
    character: str
    compulsion: Compulsion

    def apply(self, state: State) -> State:
        name = self.character
        rest = tuple(each for each in get(state, name).compulsions if each != self.compulsion)
        state = changed(state, name, compulsions=rest)
        if self.compulsion == "kneel":
            state = changed(state, name, kneeling=False)
        if self.compulsion == "first-action":
            state = changed(state, name, first_action=None)
            if fight := state.fight:
                state = in_fight(state, compelled=tuple(n for n in fight.compelled if n != name))
        asked = (name, "compulsion", self.compulsion)
        questions = tuple(q for q in state.questions if (q.who, q.kind, q.text) != asked)
        return replace(state, questions=questions)

    def tell(self, state: State) -> Line:
        text = f"The GM frees {self.character} from {COMPULSIONS[self.compulsion][0]}."
        return Line(text, "ruling", ("G1", "T9"))


class MemoryGiven(Event, frozen=True):
    character: str
    memory: Memory

    def apply(self, state: State) -> State:
        memories = state.characters[self.character].memories
        # A memory that is given back can be read in the log again.
        erased = tuple(text for text in state.erased if text != self.memory.text)
        state = changed(state, self.character, memories=(*memories, self.memory))
        return replace(state, erased=erased)

    def tell(self, state: State) -> Line:
        text = f"The GM gives {self.character} 1 Humanity, and a memory: “{self.memory.text}”"
        return Line(text, "ruling", ("G1", "T6"))


class MemoryTaken(Event, frozen=True):
    character: str
    memory: Memory

    def apply(self, state: State) -> State:
        return without_memory(state, self.character, self.memory)

    def tell(self, state: State) -> Line:
        heading = memory_heading(self.memory.kind)
        text = f"The GM takes 1 Humanity from {self.character}, and a memory with it: {heading}."
        return Line(text, "ruling", ("G1", "T6"))


class _Gift(Command, frozen=True, kw_only=True):
    character: Name

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def anyone(self, play: Play) -> Combatant:
        play.require_gm("give or take that")
        require_living(who := named(play.state, self.character))
        return who

    def who(self, play: Play) -> Character:
        play.require_gm("give or take that")
        require_living(who := character_named(play.state, self.character))
        return who

    def events(self, play: Play) -> tuple[Event, ...]:
        raise NotImplementedError

    def check(self, play: Play) -> None:
        self.events(play)

    def perform(self, play: Play) -> None:
        for event in self.events(play):
            play.emit(event)


class GiveItem(_Gift, frozen=True):
    """One of the packs' by name, or one that is typed in."""

    PURPOSE = "award"

    item: Name | TypedItem

    def events(self, play: Play) -> tuple[Event, ...]:
        require_space(who := self.who(play))
        if isinstance(self.item, TypedItem):
            given = Carried(item=self.item.item())
        else:
            id = find_id(play.library.items, self.item, "item", "item")
            given = Carried(id=id, item=play.library.items[id])
        return (ItemGained(who.name, given, ruled=True),)


class TakeItem(_Gift, frozen=True):
    PURPOSE = "overrule"
    item: Name

    def subject(self) -> Subject:
        return Subject(target=self.character, using=self.item)

    def events(self, play: Play) -> tuple[Event, ...]:
        who = self.who(play)
        return (ItemLost(who.name, carried(who, self.item).item.name, ruled=True),)


def _statuses(play: Play) -> dict[str, Status]:
    return {each.name: each for each in (*RULE_STATUSES, *play.library.statuses.values())}


class GiveStatus(_Gift, frozen=True):
    """One of the rules' or the packs' by name, or one that is written out."""

    PURPOSE = "award"

    status: Name | Status

    def events(self, play: Play) -> tuple[Event, ...]:
        name = self.anyone(play).name
        if isinstance(self.status, Status):
            verify_trait(Rules, self.status)
            steps = {value: step for value, step in self.status.add.items() if step}
            status = replace(self.status, add=steps)
        else:
            known = play.library.statuses | _statuses(play)
            status = find(known, self.status, "status", "status")
        borne = status if status in RULE_STATUSES else counting(status)
        return (StatusGained(name, borne, ruled=True),)


class TakeStatus(_Gift, frozen=True):
    PURPOSE = "overrule"
    status: Name

    def subject(self) -> Subject:
        return Subject(target=self.character, using=self.status)

    def events(self, play: Play) -> tuple[Event, ...]:
        who = self.anyone(play)
        borne = {status.name: status.name for status in who.statuses}
        name = find(borne, self.status, f"status of {who.name}'s", "status")
        return (StatusLifted(who.name, name, ruled=True),)


class GiveSpell(_Gift, frozen=True):
    PURPOSE = "award"
    spell: Name

    def events(self, play: Play) -> tuple[Event, ...]:
        who, spells = self.anyone(play), play.library.spells
        known: dict[str, Spell] = {each.name: each for each in spells.values()} | spells
        spell = find(known, self.spell, "spell", "spell")
        if len(who.spells) >= MAX_SPELLS:
            raise Refusal(f"{who.name} can know at most {MAX_SPELLS} spells.", "spell")
        return (SpellLearned(who.name, spell, ruled=True),)


class TakeSpell(_Gift, frozen=True):
    PURPOSE = "overrule"
    spell: Name

    def subject(self) -> Subject:
        return Subject(target=self.character, using=self.spell)

    def events(self, play: Play) -> tuple[Event, ...]:
        who = self.anyone(play)
        return (SpellForgotten(who.name, known_spell(who, self.spell).name),)


class GiveCompulsion(_Gift, frozen=True):
    PURPOSE = "award"
    compulsion: Compulsion

    def check(self, play: Play) -> None:
        if self.compulsion in (who := self.who(play)).compulsions:
            raise Refusal(f"{who.name} has that compulsion already.", "compulsion")

    def perform(self, play: Play) -> None:
        compel(play, self.who(play).name, self.compulsion, ruled=True)


class TakeCompulsion(_Gift, frozen=True):
    PURPOSE = "overrule"
    compulsion: Compulsion

    def subject(self) -> Subject:
        return Subject(target=self.character, using=self.compulsion)

    def events(self, play: Play) -> tuple[Event, ...]:
        if self.compulsion not in (who := self.who(play)).compulsions:
            raise Refusal(f"{who.name} does not have that compulsion.", "compulsion")
        return (CompulsionLifted(who.name, self.compulsion),)


class GiveMemory(_Gift, frozen=True):
    PURPOSE = "award"
    text: Speech
    heading: Name = "Remembered"

    def events(self, play: Play) -> tuple[Event, ...]:
        if not has_room(who := self.who(play)):
            raise Refusal(f"{who.name} can hold no more Humanity.", "character")
        return (MemoryGiven(who.name, new_memory(who, self.heading, self.text)),)


class TakeMemory(_Gift, frozen=True):
    PURPOSE = "overrule"
    memory: Name
    """Its kind, such as `home`."""

    def events(self, play: Play) -> tuple[Event, ...]:
        who = self.who(play)
        memory = find({each.kind: each for each in who.memories}, self.memory, "memory", "memory")
        return (MemoryTaken(who.name, memory),)


def _living(state: State) -> list[Combatant]:
    return [*(who for who in state.characters.values() if who.hp), *state.foes.values()]


def options(play: Play) -> list[Option]:
    found = []
    for who in _living(play.state) if play.seat.is_gm else ():
        name = who.name
        for status in who.statuses:
            end = TakeStatus(status.name, character=name)
            found.append(Option(f"End {status.name} for {name}", end, about=name))
        for id in who.compulsions:
            free = TakeCompulsion(id, character=name)
            found.append(Option(f"Free {name} from {COMPULSIONS[id][0]}", free, about=name))
    return found


def _pick(name: str, choices: tuple[Choice, ...]) -> Field:
    return Field(name, name.title(), "choice", choices=choices)


_OWN_ITEM = (
    Field("item.name", "Name"),
    Field("item.text", "What it is", required=False),
    Field("item.damage", "Damage, if it is a weapon", hint="Such as d8.", required=False),
    Field("item.stat", "The weapon's stat", "choice", "big", choices=STAT_CHOICES),
    Field("item.ranged", "It shoots", "flag", False),
    Field("item.armour", "Armour", "number", 0, high=20),
)
_LASTS = (
    Choice("The next roll", "roll"),
    Choice("This fight", "fight"),
    Choice("Until a bonfire", "bonfire"),
    Choice("Until lifted", "lifted"),
)
_STEPS = {
    "combat_bonus": "To combat rolls",
    "check_bonus": "To skill checks",
    "damage_bonus": "To damage",
    "armour": "To armour",
}
_OWN_STATUS = (
    Field("status.name", "Name", hint="Such as Soaked"),
    Field("status.until", "Lasts", "choice", "fight", choices=_LASTS),
    *(
        Field(f"status.add.{id}", label, "number", 0, low=-9, high=9)
        for id, label in _STEPS.items()
    ),
)
_COMPULSION = _pick("compulsion", tuple(Choice(n, id, t) for id, (n, t) in COMPULSIONS.items()))
_MEMORY = (Field("text", "The memory", "prose"), Field("heading", "Its heading", required=False))


@by_identity
def _takings(who: Combatant) -> list[Form]:
    memories = who.memories if isinstance(who, Character) else ()
    things = {
        "item": choices_of(each.item.name for each in who.items),
        "spell": choices_of(spell.name for spell in who.spells),
        "memory": tuple(Choice(memory_heading(m.kind), m.kind, m.text) for m in memories),
    }
    return [
        Form(
            f"take-{thing}-{slug(who.name)}",
            f"Take {'an' if thing == 'item' else 'a'} {thing}",
            {"type": f"take_{thing}", "character": who.name},
            (_pick(thing, choices),),
            "Take",
            about=who.name,
            purpose="overrule",
            subject=Subject(target=who.name),
        )
        for thing, choices in things.items()
        if choices
    ]


def forms(play: Play) -> list[Form]:
    living = _living(play.state) if play.seat.is_gm else []
    party = [who.name for who in living if isinstance(who, Character)]
    if not party:
        return []
    who, anyone = whom(party), whom(each.name for each in living)
    statuses = tuple(Choice(n, n, s.text or trait_words(s)) for n, s in _statuses(play).items())
    spells = tuple(Choice(s.name, id, s.text) for id, s in play.library.spells.items())
    gifts = (
        ("Give an item", "give_item", (who, _pick("item", item_choices(play.library)))),
        ("Make up an item", "give_item", (who, *_OWN_ITEM)),
        ("Give a status", "give_status", (anyone, _pick("status", statuses))),
        ("Make up a status", "give_status", (anyone, *_OWN_STATUS)),
        ("Give a spell", "give_spell", (anyone, _pick("spell", spells))),
        ("Give a compulsion", "give_compulsion", (who, _COMPULSION)),
        ("Give a memory", "give_memory", (who, *_MEMORY)),
    )
    return [
        Form(slug(title), title, {"type": kind}, fields, "Give", "Give and take", purpose="award")
        for title, kind, fields in gifts
        if all(field.choices for field in fields if field.kind == "choice")
    ] + [form for each in living for form in _takings(each)]


COMMANDS = (
    *(GiveItem, TakeItem, GiveStatus, TakeStatus, GiveSpell, TakeSpell),
    *(GiveCompulsion, TakeCompulsion, GiveMemory, TakeMemory),
)
EVENTS = (SpellForgotten, CompulsionLifted, MemoryGiven, MemoryTaken)
