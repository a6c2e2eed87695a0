"""T7 to T10: what a death asks of its player."""

from typing import Literal

from msgspec import to_builtins
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.offers import Choice, Field, Form, Option, Prompt
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Speech, Text, counted, slug
from veil.games.through.death.compulsions import COMPULSIONS, first_action_words
from veil.games.through.death.death import compel, unheld
from veil.games.through.model.content import MAX_COUNT, Compulsion, FirstAction
from veil.games.through.model.questions import Answer, Prompts, address
from veil.games.through.model.state import Character, Event, Play, Question, State, changed
from veil.games.through.party.gear import ItemLost, carried, known_spell
from veil.games.through.present.wording import item_words


class MemorySpoken(Event, frozen=True):
    character: str

    def tell(self, state: State) -> Line:
        text = f"{self.character} says the memory aloud, and then does not know it."
        return Line(text, "death", ("T7",))


class BonusChosen(Event, frozen=True):
    character: str
    bonus: Literal["combat", "spell"]
    total: int

    def apply(self, state: State) -> State:
        return changed(state, self.character, **{f"{self.bonus}_bonus": self.total})

    def tell(self, state: State) -> Line:
        to = "the number for every attack and contest" if self.bonus == "combat" else "a cast's sum"
        return Line(
            f"{self.character} hardens, and now adds {self.total} to {to}.", "death", ("T8",)
        )


class FirstActionWritten(Event, frozen=True):
    character: str
    first_action: FirstAction

    def apply(self, state: State) -> State:
        return changed(state, self.character, first_action=self.first_action)

    def tell(self, state: State) -> Line:
        deed = first_action_words(self.first_action)
        return Line(f"As every fight opens, {self.character} will {deed}.", "death", ("T9",))


class EpitaphWritten(Event, frozen=True):
    character: str
    epitaph: str

    def apply(self, state: State) -> State:
        return changed(state, self.character, epitaph=self.epitaph)

    def tell(self, state: State) -> Line:
        return Line(f"The stone reads: “{self.epitaph}”", "death", ("T10",))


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
        who = play.state.characters[self.settle(play, "bonus").who]
        total = getattr(who, f"{self.bonus}_bonus") + who.profile.rules.death_bonus
        play.emit(BonusChosen(who.name, self.bonus, min(total, MAX_COUNT)))


class ChooseCompulsion(Answer, frozen=True):
    compulsion: Compulsion

    def subject(self) -> Subject:
        return Subject(self.character, using=self.compulsion)

    def check(self, play: Play) -> None:
        who = play.state.characters[self.owed(play, "choose").who]
        if self.compulsion in who.compulsions:
            raise Refusal(f"{who.name} has that compulsion already.", "compulsion")

    def perform(self, play: Play) -> None:
        compel(play, self.settle(play, "choose").who, self.compulsion)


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


def _memory(play: Play, question: Question) -> Prompt:
    spoken = Option("I have said it aloud", SpeakMemory(**address(question)), weight="main")
    text = f"Say this to the table, for the last time: “{question.text}”"
    return Prompt(text, (spoken,), title=f"{question.who} dies", rules=("T7",))


def _bonus(play: Play, question: Question) -> Prompt:
    who, at = play.state.characters[question.who], address(question)
    step = who.profile.rules.death_bonus
    options = [
        Option(f"+{step} to fighting", ChooseBonus("combat", **at), hint="Every combat roll."),
        Option(f"+{step} to casting", ChooseBonus("spell", **at), hint="Every spell's sum."),
    ]
    if who.spells and who.profile.max_magic > who.profile.max_stamina:
        options.reverse()
    options[0] = replace(options[0], weight="main")
    text = f"Something harder grows where the memory was. What is {who.name} better at now?"
    return Prompt(text, tuple(options), title="What is left", rules=("T8",))


def _choose(play: Play, question: Question) -> Prompt:
    options = tuple(
        Option(
            COMPULSIONS[id][0], ChooseCompulsion(id, **address(question)), hint=COMPULSIONS[id][1]
        )
        for id in unheld(play.state.characters[question.who])
    )
    text = f"Which compulsion takes hold of {question.who}?"
    return Prompt(text, options, title="A compulsion", rules=("T9",))


def _openings(who: Character) -> list[FirstAction]:
    stamina, magic = min(who.profile.max_stamina, 3), min(who.profile.max_magic, 2)
    return [
        *(FirstAction(action="attack", dice=dice) for dice in range(1, stamina + 1)),
        *(FirstAction(action="cast", dice=magic, spell=s.name) for s in who.spells if magic),
        FirstAction(action="flask"),
    ]


def _compulsion(play: Play, question: Question) -> Prompt:
    who, at = play.state.characters[question.who], address(question)
    name, text = next(words for id, words in COMPULSIONS.items() if id == question.text)
    options, form = [Option("So be it", AcceptCompulsion(**at))], None
    if question.text == "discard" and who.items:
        least_first = sorted(who.items, key=lambda each: (each.in_use, each.item.price))
        options = [
            Option(
                f"Throw away {item.name}", AcceptCompulsion(item.name, **at), hint=item_words(item)
            )
            for item in {each.item.name: each.item for each in least_first}.values()
        ]
    elif question.text == "first-action":
        openings = {f"Always {first_action_words(first)}": first for first in _openings(who)}
        options = [Option(label, AcceptCompulsion("", f, **at)) for label, f in openings.items()]
        choices = tuple(Choice(label, to_builtins(first)) for label, first in openings.items())
        fields = (
            Field("first_action", "The action", "choice", choices=choices),
            Field("first_action.words", "Exactly how you do it"),
        )
        command = {"type": "accept_compulsion", **at}
        form = Form(
            f"first-action-{slug(who.name)}",
            "In your own words",
            command,
            fields,
            "Write",
            purpose="answer",
            subject=Subject(who.name),
        )
    options[0] = replace(options[0], weight="main")
    return Prompt(text, tuple(options), form, f"A compulsion: {name}", rules=("T9",))


def _epitaph(play: Play, question: Question) -> Prompt:
    who, at = play.state.characters[question.who], address(question)
    carve = Option(f"Carve “{who.epitaph}”", WriteEpitaph(who.epitaph, **at), weight="main")
    field = Field("epitaph", "The epitaph", "prose")
    command = {"type": "write_epitaph", **at}
    form = Form(
        f"epitaph-{slug(who.name)}",
        "In your own words",
        command,
        (field,),
        "Carve",
        purpose="answer",
        subject=Subject(who.name),
    )
    text = f"After {counted(who.deaths, 'death')}, {who.name} is gone. What does the stone say?"
    return Prompt(text, (carve,), form, "The last death", rules=("T10",))


COMMANDS = (SpeakMemory, ChooseBonus, ChooseCompulsion, AcceptCompulsion, WriteEpitaph)
EVENTS = (MemorySpoken, BonusChosen, FirstActionWritten, EpitaphWritten)
PROMPTS: Prompts = {
    "memory": _memory,
    "bonus": _bonus,
    "choose": _choose,
    "compulsion": _compulsion,
    "epitaph": _epitaph,
}
