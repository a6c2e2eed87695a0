"""What the GM adds to a Stacked Deck (B14). Play does not wait for it."""

from msgspec.structs import replace

from veil.core.log import Line
from veil.core.offers import Field, Form, Option, Prompt
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Speech
from veil.games.beyond.model.state import Command, Complication, Event, Play, State, Trial
from veil.games.beyond.present.wording import at_stake, in_a_sentence, sentence

MAX_OWED = 60
SUGGESTIONS = 3
FALLBACK = "It works, but someone saw how it was done."


class ComplicationOwed(Event, frozen=True):
    owed: Complication

    def apply(self, state: State) -> State:
        owed = (*state.complications, self.owed)[-MAX_OWED:]
        return replace(state, complications=owed, asked=self.owed.question)


class ComplicationAdded(Event, frozen=True):
    question: int
    character: Name
    text: Speech

    def apply(self, state: State) -> State:
        rest = tuple(each for each in state.complications if each.question != self.question)
        return replace(state, complications=rest)

    def tell(self, state: State) -> Line:
        return Line(
            f"A complication for {self.character}: {sentence(self.text)}", "story", ("B14",)
        )


def owe_complication(play: Play, name: str, trial: Trial) -> None:
    table = play.library.tables.get("complications")
    entries = list(table.entries if table else (FALLBACK,))
    ideas = [
        entries.pop(play.chance.pick(range(len(entries))))
        for _ in range(min(SUGGESTIONS, len(entries)))
    ]
    play.emit(ComplicationOwed(Complication(play.state.asked + 1, name, trial, tuple(ideas))))


class AddComplication(Command, frozen=True):
    text: Speech
    question: int | None = None

    def check(self, play: Play) -> None:
        play.require_gm("add a complication")
        self._owed(play)

    def perform(self, play: Play) -> None:
        owed = self._owed(play)
        play.emit(ComplicationAdded(owed.question, owed.character, self.text))

    def _owed(self, play: Play) -> Complication:
        for owed in play.state.complications:
            if self.question in (None, owed.question):
                return owed
        raise Refusal("That Stacked Deck is not waiting for a complication.")


def complication_prompt(owed: Complication) -> Prompt:
    about = Subject(target=owed.character)
    options = tuple(
        Option(
            idea,
            AddComplication(idea, owed.question),
            subject=about,
            weight="plain" if place else "main",
        )
        for place, idea in enumerate(owed.suggestions)
    )
    hint = "Let the success stand, and make life more tangled."
    form = Form(
        "complication",
        "In your own words",
        {"type": "add_complication", "question": owed.question},
        (Field("text", "The complication", "prose", hint=hint),),
        "Add it",
        subject=about,
    )
    stakes = at_stake(owed.trial)
    text = f"{owed.character} Stacked the Deck on their {in_a_sentence(owed.trial)}.{stakes}"
    return Prompt(f"{text} What is the catch?", options, form, "A complication", rules=("B14",))


COMMANDS = (AddComplication,)
EVENTS = (ComplicationOwed, ComplicationAdded)
