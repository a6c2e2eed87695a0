"""G1: the GM gives or takes any item, status, spell, compulsion or memory."""

from msgspec.structs import replace

from veil.core.content.rules import verify_trait
from veil.core.log import Line, Result
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Speech, find, find_id
from veil.games.through.death.compulsions import kind_of
from veil.games.through.death.death import compel, without_memory
from veil.games.through.model.content import (
    MAX_COMPULSIONS,
    MAX_SPELLS,
    Carried,
    Compulsion,
    Item,
    Memory,
    Spell,
    Status,
)
from veil.games.through.model.questions import require_living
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
    ItemGained,
    ItemLost,
    SpellLearned,
    TypedItem,
    carried,
    known_spell,
)
from veil.games.through.party.growth import has_room, new_memory
from veil.games.through.party.statuses import RULE_STATUSES, StatusGained, StatusLifted, counting
from veil.games.through.present.wording import memory_heading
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
        return Line(text, "ruling", ("G1",), only=only, kind="bookkeeping")


class CompulsionLifted(Event, frozen=True):
    character: str
    compulsion: Compulsion

    def apply(self, state: State) -> State:
        name = self.character
        rest = tuple(each for each in get(state, name).compulsions if each != self.compulsion)
        kinds = {id: kind for id, kind in get(state, name).compulsion_kinds.items() if id in rest}
        state = changed(state, name, compulsions=rest, compulsion_kinds=kinds)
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
        kind = kind_of(get(state, self.character), self.compulsion)
        text = f"The GM frees {self.character} from {kind.name}."
        return Line(
            text, "ruling", ("G1", "T9"), kind="compulsion", result=Result(target=self.character)
        )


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
        return Line(
            text,
            "ruling",
            ("G1", "T6"),
            kind="memory",
            result=Result(target=self.character, amount=1),
        )


class MemoryTaken(Event, frozen=True):
    character: str
    memory: Memory

    def apply(self, state: State) -> State:
        return without_memory(state, self.character, self.memory)

    def tell(self, state: State) -> Line:
        heading = memory_heading(self.memory.kind)
        text = f"The GM takes 1 Humanity from {self.character}, and a memory with it: {heading}."
        return Line(
            text,
            "ruling",
            ("G1", "T6"),
            kind="memory",
            result=Result(target=self.character, amount=-1),
        )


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

    def made_up(self, library: object) -> tuple[str, Item] | None:
        return ("items", self.item.item()) if isinstance(self.item, TypedItem) else None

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


def known_statuses(play: Play) -> dict[str, Status]:
    return {each.name: each for each in (*RULE_STATUSES, *play.library.statuses.values())}


class GiveStatus(_Gift, frozen=True):
    """One of the rules' or the packs' by name, or one that is written out."""

    PURPOSE = "award"

    status: Name | Status

    def made_up(self, library: object) -> tuple[str, Status] | None:
        return ("statuses", self.status) if isinstance(self.status, Status) else None

    def events(self, play: Play) -> tuple[Event, ...]:
        name = self.anyone(play).name
        if isinstance(self.status, Status):
            verify_trait(Rules, self.status)
            steps = {value: step for value, step in self.status.add.items() if step}
            status = replace(self.status, add=steps)
        else:
            known = play.library.statuses | known_statuses(play)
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

    def _id(self, play: Play) -> Compulsion:
        who = self.who(play)
        id = find_id(play.library.compulsions, self.compulsion, "compulsion", "compulsion")
        if id in who.compulsions:
            raise Refusal(f"{who.name} has that compulsion already.", "compulsion")
        if len(who.compulsions) >= MAX_COMPULSIONS:
            raise Refusal(f"{who.name} can hold no more compulsions.", "compulsion")
        return id

    def check(self, play: Play) -> None:
        self._id(play)

    def perform(self, play: Play) -> None:
        compel(play, self.who(play).name, self._id(play), ruled=True)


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


COMMANDS = (
    *(GiveItem, TakeItem, GiveStatus, TakeStatus, GiveSpell, TakeSpell),
    *(GiveCompulsion, TakeCompulsion, GiveMemory, TakeMemory),
)
EVENTS = (SpellForgotten, CompulsionLifted, MemoryGiven, MemoryTaken)
