"""G4: the GM's hand on a foe's intent, and the words for intents and phases."""

from collections.abc import Iterable, Mapping
from typing import Generic

from msgspec import Struct

from veil.core.content.foe_moves import PLAIN, FoeMove, Intent, Phase
from veil.core.log import Line, Result
from veil.core.offers import Choice, Field, Form, Option, choices_of
from veil.core.play import Command, Play
from veil.core.purposes import Subject
from veil.core.words import Name, listed, slug
from veil.kit.model import L, S


class _OfIntent(Command[Play[S, L]], Generic[S, L], frozen=True):
    PURPOSE = "overrule"
    foe: Name

    def subject(self) -> Subject:
        return Subject(target=self.foe)


class IntentChange(_OfIntent[S, L], frozen=True):
    """Each game's `ChangeIntent`. What is left out stays as it was."""

    move: Name | None = None
    target: Name | None = None


class IntentHiding(_OfIntent[S, L], frozen=True):
    """Each game's `HideIntent`."""

    hidden: bool = True


def hiding_option(command: IntentHiding[S, L]) -> Option:
    verb = "Hide" if command.hidden else "Show"
    return Option(f"{verb} the intent of {command.foe}", command, about=command.foe)


def changing_form(
    foe: str, moves: Mapping[str, FoeMove[Struct]], move: str, targets: Iterable[str]
) -> Form:
    known = {PLAIN: "Its plain attack", **{id: each.name for id, each in moves.items()}}
    choices = tuple(Choice(name, id) for id, name in known.items())
    aims = choices_of(targets)
    fields = (
        Field("move", "Move", "choice", move or PLAIN, choices=choices),
        Field("target", "Aim it all at", "choice", required=False, choices=aims),
    )
    return Form(
        f"intent-{slug(foe)}",
        "Change intent",
        {"type": "change_intent", "foe": foe},
        fields if moves else fields[1:],
        "Change",
        about=foe,
        purpose="overrule",
        subject=Subject(target=foe),
    )


def changed_line(foe: str, hidden: bool) -> Line:
    text = f"The GM changes what {foe} means to do."
    return Line(text, "ruling", ("G4",), only=() if hidden else None, kind="bookkeeping")


def hiding_line(foe: str, hidden: bool) -> Line:
    text = f"The GM {'hides' if hidden else 'shows'} what {foe} means to do."
    return Line(text, "ruling", ("G4",), kind="bookkeeping")


def phase_line(foe: str, phase: Phase[Struct]) -> Line:
    text = f"{foe}: {phase.name}. {phase.text}".strip()
    result = Result(foe, using=phase.name, great=True)
    return Line(text, "story", ("G4",), kind="phase", result=result)


def intent_words(intent: Intent) -> str:
    """Such as "A steel nib at Maud, for 3"."""
    words = f"Winding up: {intent.move}" if intent.kind == "wind-up" else intent.move
    if intent.kind == "wind-up" and intent.blows:
        words += ", and meanwhile striking"
    if intent.targets:
        words += f" at {listed(dict.fromkeys(intent.targets))}"
    if intent.most is not None:
        span = intent.most if intent.least == intent.most else f"{intent.least} to {intent.most}"
        words += f", for {span}"
        if len(intent.blows) > len(set(intent.targets)):
            words += f" from each of {len(intent.blows)} blows"
    return f"{words} (broken by {intent.breaks})" if intent.breaks else words
