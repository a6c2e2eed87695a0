"""T7 to T10: what a death asks of its player."""

from typing import Literal

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Speech, Text, find, find_id
from veil.games.through.death.compulsions import CompulsionFelt, first_action_words, unfelt
from veil.games.through.death.death import compel, pay_with, unheld
from veil.games.through.model.content import MAX_COUNT, Compulsion, FirstAction, Memory
from veil.games.through.model.questions import Answer
from veil.games.through.model.state import Event, Play, State, changed
from veil.games.through.party.gear import ItemLost, carried, known_spell


class MemorySpoken(Event, frozen=True):
    character: str

    def tell(self, state: State) -> Line:
        text = f"{self.character} says the memory aloud, and then does not know it."
        return Line(text, "death", ("T7",), kind="memory", result=Result(self.character))


class BonusChosen(Event, frozen=True):
    character: str
    bonus: Literal["combat", "spell"]
    total: int

    def apply(self, state: State) -> State:
        return changed(state, self.character, **{f"{self.bonus}_bonus": self.total})

    def tell(self, state: State) -> Line:
        to = "the number for every attack and contest" if self.bonus == "combat" else "a cast's sum"
        return Line(
            f"{self.character} hardens, and now adds {self.total} to {to}.",
            "death",
            ("T8",),
            kind="bookkeeping",
            result=Result(self.character, using=self.bonus, amount=self.total),
        )


class FirstActionWritten(Event, frozen=True):
    character: str
    first_action: FirstAction

    def apply(self, state: State) -> State:
        return changed(state, self.character, first_action=self.first_action)

    def tell(self, state: State) -> Line:
        deed = first_action_words(self.first_action)
        return Line(
            f"As every fight opens, {self.character} will {deed}.",
            "death",
            ("T9",),
            kind="compulsion",
            result=Result(self.character),
        )


class EpitaphWritten(Event, frozen=True):
    character: str
    epitaph: str

    def apply(self, state: State) -> State:
        return changed(state, self.character, epitaph=self.epitaph)

    def tell(self, state: State) -> Line:
        return Line(
            f"The stone reads: “{self.epitaph}”",
            "death",
            ("T10",),
            kind="passage",
            result=Result(target=self.character),
        )


class ChooseMemory(Answer, frozen=True):
    memory: Text = ""
    """Its kind, such as `home`."""

    def subject(self) -> Subject:
        return Subject(self.character, using=self.memory)

    def _chosen(self, play: Play) -> Memory | None:
        who = play.state.characters[self.owed(play, "forget").who]
        if who.memories and not self.memory:
            raise Refusal(f"Say which memory {who.name} gives up.", "memory")
        known = {memory.kind: memory for memory in who.memories}
        return find(known, self.memory, "memory", "memory") if known else None

    def check(self, play: Play) -> None:
        self._chosen(play)

    def perform(self, play: Play) -> None:
        memory = self._chosen(play)
        pay_with(play, self.settle(play, "forget").who, memory)


class SpeakMemory(Answer, frozen=True):
    def check(self, play: Play) -> None:
        self.owed(play, "memory")

    def perform(self, play: Play) -> None:
        play.emit(MemorySpoken(self.settle(play, "memory").who))


class ChooseBonus(Answer, frozen=True):
    bonus: Literal["combat", "spell"]

    def check(self, play: Play) -> None:
        self.owed(play, "bonus")

    def perform(self, play: Play) -> None:
        who = play.state.characters[self.owed(play, "bonus").who]
        waiting = unfelt(play.state, who)
        self.settle(play, "bonus")
        total = getattr(who, f"{self.bonus}_bonus") + who.profile.rules.death_bonus
        play.emit(BonusChosen(who.name, self.bonus, min(total, MAX_COUNT)))
        for each in waiting:
            if each not in unfelt(play.state, who):
                play.emit(CompulsionFelt(who.name, each))


class ChooseCompulsion(Answer, frozen=True):
    compulsion: Compulsion

    def subject(self) -> Subject:
        return Subject(self.character, using=self.compulsion)

    def check(self, play: Play) -> None:
        self._chosen(play)

    def _chosen(self, play: Play) -> Compulsion:
        """Empty when the packs have none left to give."""
        who = play.state.characters[self.owed(play, "choose").who]
        if self.compulsion in who.compulsions:
            raise Refusal(f"{who.name} has that compulsion already.", "compulsion")
        left = {id: play.library.compulsions[id] for id in unheld(who, play.library)}
        return find_id(left, self.compulsion, "compulsion", "compulsion") if left else ""

    def perform(self, play: Play) -> None:
        chosen, name = self._chosen(play), self.settle(play, "choose").who
        if chosen:
            compel(play, name, chosen)


class AcceptCompulsion(Answer, frozen=True):
    """With the item to discard, or the first action, if the compulsion asks for one."""

    item: Text = ""
    first_action: FirstAction | None = None

    def subject(self) -> Subject:
        return Subject(self.character, using=self.item)

    def _price(self, play: Play) -> Event | None:
        question = self.owed(play, "compulsion")
        who, first = play.state.characters[question.who], self.first_action
        if question.text == "discard" and who.items:
            if not self.item:
                raise Refusal(f"Say which item {who.name} throws away.", "item")
            return ItemLost(who.name, carried(who, self.item).item.name, "blames and throws away")
        if question.text != "first-action":
            return None
        if first is None:
            raise Refusal(f"Write down how {who.name} opens every fight.", "first_action")
        spell = known_spell(who, first.spell).name if first.action == "cast" else ""
        return FirstActionWritten(who.name, replace(first, spell=spell))

    def check(self, play: Play) -> None:
        self._price(play)

    def perform(self, play: Play) -> None:
        price = self._price(play)
        self.settle(play, "compulsion")
        if price:
            play.emit(price)


class WriteEpitaph(Answer, frozen=True):
    epitaph: Speech

    def check(self, play: Play) -> None:
        self.owed(play, "epitaph")

    def perform(self, play: Play) -> None:
        play.emit(EpitaphWritten(self.settle(play, "epitaph").who, self.epitaph))


COMMANDS = (
    ChooseMemory,
    SpeakMemory,
    ChooseBonus,
    ChooseCompulsion,
    AcceptCompulsion,
    WriteEpitaph,
)
EVENTS = (MemorySpoken, BonusChosen, FirstActionWritten, EpitaphWritten)
