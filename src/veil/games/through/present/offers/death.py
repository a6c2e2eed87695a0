"""T7 to T10: what a death asks, and what compulsions offer afterwards."""

from msgspec import to_builtins

from veil.core.offers import Choice, Field, Form, Option, Prompt
from veil.core.purposes import Subject
from veil.core.words import counted, joined, sentence, slug
from veil.games.through.death.aftermath import AcceptCompulsion, SpeakMemory, WriteEpitaph
from veil.games.through.death.compulsions import (
    MeetSomeone,
    dreamers,
    first_action_words,
    kind_of,
)
from veil.games.through.model.content import CompulsionKind, Library
from veil.games.through.model.questions import address
from veil.games.through.model.state import Character, Play, Question, State
from veil.games.through.moves.answers import bonuses, compulsions, forgettings, prices, recitals
from veil.games.through.moves.unasked import greetings
from veil.games.through.party.gear import carried
from veil.games.through.present.offers.parts import suggesting
from veil.games.through.present.wording import item_words, memory_heading, trait_words


def memory_prompt(question: Question) -> Prompt:
    spoken = Option("I have said it aloud", SpeakMemory(**address(question)), weight="main")
    text = f"Say this to the table, for the last time: “{question.text}”"
    return Prompt(text, (spoken,), title=f"{question.who} dies", rules=("T7",))


def epitaph_prompt(state: State, question: Question) -> Prompt:
    who, at = state.characters[question.who], address(question)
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


def bonus_prompt(state: State, question: Question) -> Prompt:
    who = state.characters[question.who]
    step = who.profile.rules.death_bonus
    words = {
        "combat": ("fighting", "Every combat roll."),
        "spell": ("casting", "Every spell's sum."),
    }
    options = []
    for move in bonuses(state, question):
        skill, hint = words[move.bonus]
        options.append(Option(f"+{step} to {skill}", move, hint=hint))
    text = f"Something harder grows where the memory was. What is {who.name} better at now?"
    return Prompt(text, suggesting(options), title="What is left", rules=("T8",))


def forgetting_prompt(state: State, question: Question) -> Prompt:
    texts = {memory.kind: memory.text for memory in state.characters[question.who].memories}
    options = tuple(
        Option(f"Give up: {memory_heading(move.memory)}", move, hint=texts[move.memory])
        if move.memory
        else Option("Nothing is left to give", move)
        for move in forgettings(state, question)
    )
    text = f"Death wants one memory. Which does {question.who} give up?"
    return Prompt(text, options, title=f"{question.who} dies", rules=("T7",))


def _compulsion_words(kind: CompulsionKind, library: Library) -> str:
    return joined([kind.text, sentence(trait_words(kind, library))], " ")


def choice_prompt(play: Play, question: Question) -> Prompt:
    options = [
        Option(kind.name, move, hint=_compulsion_words(kind, play.library))
        if (kind := play.library.compulsions.get(move.compulsion))
        else Option("None is left", move)
        for move in compulsions(play, question)
    ]
    text = f"Which compulsion takes hold of {question.who}?"
    return Prompt(text, tuple(options), title="A compulsion", rules=("T9",))


def _price_option(who: Character, move: AcceptCompulsion) -> Option:
    if move.item:
        item = carried(who, move.item).item
        hint = joined([item_words(item), item.text if item.use else ""], ". ")
        return Option(f"Throw away {move.item}", move, hint=hint)
    if move.first_action:
        return Option(f"Always {first_action_words(move.first_action)}", move)
    return Option("So be it", move)


def compulsion_prompt(play: Play, question: Question) -> Prompt:
    state = play.state
    who, moves = state.characters[question.who], prices(state, question)
    kind = kind_of(who, question.text)
    name, text = kind.name, _compulsion_words(kind, play.library)
    options, form = [_price_option(who, move) for move in moves], None
    if question.text == "first-action":
        choices = tuple(
            Choice(option.label, to_builtins(move.first_action))
            for option, move in zip(options, moves, strict=True)
        )
        fields = (
            Field("first_action", "The action", "choice", choices=choices),
            Field("first_action.words", "Exactly how you do it"),
        )
        command = {"type": "accept_compulsion", **address(question)}
        form = Form(
            f"first-action-{slug(who.name)}",
            "In your own words",
            command,
            fields,
            "Write",
            purpose="answer",
            subject=Subject(who.name),
        )
    return Prompt(text, suggesting(options), form, f"A compulsion: {name}", rules=("T9",))


def recital_prompt(state: State, question: Question) -> Prompt:
    texts = {memory.kind: memory.text for memory in state.characters[question.who].memories}
    options = [
        Option(f"Recite: {memory_heading(move.memory)}", move, hint=texts[move.memory])
        if move.memory
        else Option("Say nothing", move)
        for move in recitals(state, question)
    ]
    text = f"{question.who} cannot help it: {question.other} must hear a memory. Which?"
    return Prompt(text, suggesting(options), title="Reverie", rules=("T9",))


def options(play: Play) -> list[Option]:
    hint = "Calls for a recital."
    found = [Option(f"Speak to {move.character}", move, "Party", hint) for move in greetings(play)]
    if play.seat.is_gm and dreamers(play.state):
        found.append(Option("They meet someone new", MeetSomeone(), "Party", hint))
    return found


_MEETING = Form(
    "meet-someone",
    "They meet someone new",
    {"type": "meet_someone"},
    (Field("who", "Who is it?", hint="Anyone in Reverie must recite a memory to them."),),
    "Meet",
    "Party",
    purpose="call",
)


def forms(play: Play) -> list[Form]:
    return [_MEETING] if play.seat.is_gm and play.state.characters else []
