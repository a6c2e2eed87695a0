"""T9: the draft's six compulsions, and the recital that the first one asks for.

The others bite where they apply: in `flask`, `declaring`, `kneeling`, `death` and `casting`.
"""

from itertools import dropwhile

from veil.core.log import Line, Result
from veil.core.purposes import Subject
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import Name, Text, find, sentence
from veil.games.through.death.calling_by_name import called
from veil.games.through.model.content import Compulsion, CompulsionKind, FirstAction
from veil.games.through.model.questions import Answer, ask, owed_by, require_living
from veil.games.through.model.state import (
    Character,
    Combatant,
    Command,
    Event,
    Play,
    State,
    changed,
    character_named,
)
from veil.games.through.present.wording import dice_words, trait_words
from veil.games.through.triggers.noticing import notice

_WORDS = {
    "recite": (
        "Reverie",
        "A stranger, or the first player to speak to you each session, must hear a memory.",
    ),
    "flask": ("Absent mind", "Your Estus flask slips your mind until another player mentions it."),
    "first-action": ("Ritual", "You open every fight in the one way that you have written down."),
    "kneel": ("Weariness", "With no Stamina left you kneel, and blows hurt more until you act."),
    "discard": ("Blame", "You blame one of your belongings for your death, and throw it away."),
    "two-dice": ("Excess", "You never cast with one Magic die while you could cast with two."),
}
COMPULSIONS = {id: CompulsionKind(name=name, text=text) for id, (name, text) in _WORDS.items()}
"""The entries that lie beneath every table's packs."""
MAX_RECITALS = 3


def kind_of(who: Combatant, id: Compulsion) -> CompulsionKind:
    """One that someone holds."""
    return who.compulsion_kinds.get(id) or COMPULSIONS[id]


def is_known(who: Combatant, id: Compulsion) -> bool:
    return id in who.compulsion_kinds or id in COMPULSIONS


def first_action_words(first: FirstAction) -> str:
    deed = {
        "attack": f"attack the nearest foe with {dice_words(first.dice)}",
        "cast": f"cast {first.spell} with {dice_words(first.dice)}",
        "flask": "drink from the Estus flask",
    }[first.action]
    return f"{deed} (“{first.words}”)" if first.words else deed


def _taking_hold(name: str, kind: CompulsionKind, ruled: bool = False) -> Line:
    text, result = kind.text or trait_words(kind), Result(target=name, using=kind.name)
    if ruled:
        text = f"The GM lays {kind.name} on {name}. {text}"
        return Line(text, "ruling", ("G1", "T9"), kind="compulsion", result=result)
    text = f"A compulsion takes hold of {name}: {kind.name}. {text}"
    return Line(text, "death", ("T9",), kind="compulsion", result=result)


class CompulsionGained(Event, frozen=True):
    character: str
    compulsion: Compulsion
    ruled: bool = False
    kind: CompulsionKind | None = None
    """Unless it is one of the six as Veil has them."""

    def apply(self, state: State) -> State:
        who, id = state.characters[self.character], self.compulsion
        kinds = {**who.compulsion_kinds, id: self.kind} if self.kind else who.compulsion_kinds
        return changed(state, who.name, compulsions=(*who.compulsions, id), compulsion_kinds=kinds)

    def tell(self, state: State) -> Line | None:
        if not self.ruled and owed_by(state, self.character, ("bonus",)):
            return None  # It is felt when the death has come that far.
        return _taking_hold(self.character, self.kind or COMPULSIONS[self.compulsion], self.ruled)


class CompulsionFelt(Event, frozen=True):
    character: str
    compulsion: Compulsion

    def tell(self, state: State) -> Line:
        kind = kind_of(state.characters[self.character], self.compulsion)
        return _taking_hold(self.character, kind)


def unfelt(state: State, who: Character) -> list[Compulsion]:
    """Those that hold already, but wait to be told until a death's memory and bonus are done."""
    owed = owed_by(state, who.name, ("bonus", "compulsion"))
    behind = dropwhile(lambda each: each.kind != "bonus", owed)
    return [each.text for each in behind if each.text in who.compulsions and not each.ruled]


class Addressed(Event, frozen=True):
    character: str

    def apply(self, state: State) -> State:
        return changed(state, self.character, addressed=True)


class StrangerMet(Event, frozen=True):
    who: str

    def tell(self, state: State) -> Line:
        return Line(
            f"The party meets someone new: {sentence(self.who)}", rules=("T9",), kind="passage"
        )


class Recited(Event, frozen=True):
    character: str
    listener: str
    memory: str = ""

    def tell(self, state: State) -> Line:
        if not self.memory:
            text = f"{self.character} turns to {self.listener} to tell a memory, and finds none."
        else:
            text = f"{self.character} has to tell {self.listener}: “{self.memory}”"
        return Line(
            text, "story", ("T9",), kind="memory", result=Result(self.character, self.listener)
        )


def _compel_recital(play: Play, who: Character, listener: str) -> None:
    if not who.memories:
        play.emit(Recited(who.name, listener))
    elif len(owed_by(play.state, who.name, ("recite",))) < MAX_RECITALS:
        ask(play, "recite", who.name, other=listener)


def dreamers(state: State) -> list[Character]:
    return [who for who in state.characters.values() if who.hp and "recite" in who.compulsions]


def meet(play: Play, stranger: str) -> None:
    play.emit(StrangerMet(stranger))
    notice(play, "meet")
    for who in dreamers(play.state):
        _compel_recital(play, who, stranger)


def spoken_to(play: Play, text: str) -> list[Character]:
    """Other seats' living characters whom `text` names, and who have a compulsion to stir."""
    party = play.state.characters
    others = [c for c in party.values() if c.hp and c.compulsions and c.seat != play.seat.id]
    names = called(text, party) if others else ()
    return [who for who in others if who.name in names]


def address_first(play: Play, who: Character) -> None:
    if "recite" in who.compulsions and not who.addressed:
        play.emit(Addressed(who.name))
        _compel_recital(play, who, play.seat.name)


class SpeakTo(Command, frozen=True):
    """For a table that talks aloud, where Veil cannot hear who is addressed."""

    PURPOSE = "remind"

    character: Name

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def check(self, play: Play) -> None:
        who = character_named(play.state, self.character)
        if play.seat.role != "player" or who.seat == play.seat.id:
            raise Forbidden(f"Only another player can speak to {who.name}.")
        require_living(who)
        if who.addressed or "recite" not in who.compulsions:
            raise Refusal(f"{who.name} owes no recital for being spoken to.")

    def perform(self, play: Play) -> None:
        address_first(play, character_named(play.state, self.character))


class MeetSomeone(Command, frozen=True):
    PURPOSE = "call"
    who: Name = "a stranger"

    def check(self, play: Play) -> None:
        play.require_gm("bring in someone new")

    def perform(self, play: Play) -> None:
        meet(play, self.who)


class Recite(Answer, frozen=True):
    memory: Text = ""
    """Its kind, such as `home`."""

    def _text(self, play: Play) -> str:
        who = play.state.characters[self.owed(play, "recite").who]
        if who.memories and not self.memory:
            raise Refusal(f"Say which memory {who.name} recites.", "memory")
        known = {memory.kind: memory.text for memory in who.memories}
        return find(known, self.memory, "memory", "memory") if known else ""

    def check(self, play: Play) -> None:
        self._text(play)

    def perform(self, play: Play) -> None:
        text = self._text(play)
        question = self.settle(play, "recite")
        play.emit(Recited(question.who, question.other, text))


COMMANDS = (SpeakTo, MeetSomeone, Recite)
EVENTS = (CompulsionGained, CompulsionFelt, Addressed, StrangerMet, Recited)
