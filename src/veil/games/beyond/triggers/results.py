"""Changing a Check's result while its cards are down (G3)."""

from typing import assert_never

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.play import Occasion
from veil.core.words import Name, counted, signed
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.state import Draw, Event, Play, State, with_character
from veil.games.beyond.model.vocabulary import CHECK
from veil.kit.triggers.dialect import Situation
from veil.kit.triggers.firing import worked_out

MAX_CHANGE = 999


class DrawChanged(Event, frozen=True):
    character: Name
    draw: Draw
    great: bool = False

    def apply(self, state: State) -> State:
        return with_character(state, self.character, draw=self.draw)

    def tell(self, state: State) -> Line | None:
        name, old, new = self.character, state.characters[self.character].draw, self.draw
        if old is None:
            return None
        if step := new.more_wounds - old.more_wounds:
            more = f"{counted(abs(step), 'wound')} {'more' if step > 0 else 'fewer'}"
            return Line(f"A hit by {name} will deal {more}.", rules=("G3",), kind="status")
        if step := new.more_harm - old.more_harm:
            more = f"{abs(step)} Grit {'more' if step > 0 else 'less'}"
            return Line(f"A failure will cost {name} {more}.", rules=("G3",), kind="status")
        passed, shift = new.judgement.passed, new.judgement.shift - old.judgement.shift
        result = "a critical" if self.great else "a pass" if passed else "a failure"
        gains = f"takes {signed(shift)}, and " if shift and not new.veiled else ""
        still = "still " if passed == old.judgement.passed and not self.great else ""
        return Line(
            f"{name}'s Check {gains}is {still}{result}.",
            "pass" if passed else "fail",
            ("G3",),
            new.judgement.cards,
            kind="check",
            result=Result(name, outcome="pass" if passed else "fail", great=self.great),
        )


def is_open(state: State, occasion: Occasion) -> bool:
    """Whether the draw that the occasion speaks of is still undecided."""
    character = state.characters.get(occasion.who)
    draw = character.draw if character and occasion.moment == CHECK else None
    return draw is not None and draw.question == occasion.values.get("question")


def change_result(play: Play, effect: do.OnResult, situation: Situation[State]) -> None:
    name = situation.occasion.who
    if not is_open(play.state, situation.occasion):
        return
    draw = play.state.characters[name].draw
    assert draw
    judgement, cause, step = draw.judgement, situation.cause, 0
    if not isinstance(effect, do.Succeed | do.Fail):
        step = worked_out(play, effect.amount, situation)
    match effect:
        case do.Succeed() | do.Fail():
            new = replace(draw, judgement=judgement.turned(isinstance(effect, do.Succeed), cause))
        case do.Bonus():
            step = _bounded(judgement.shift + step) - judgement.shift
            new = replace(draw, judgement=judgement.shifted(step, cause))
        case do.MoreWounds() if draw.trial.purpose == "attack":
            new = replace(draw, more_wounds=_bounded(draw.more_wounds + step))
        case do.MoreHarm() if draw.trial.foe:
            new = replace(draw, more_harm=_bounded(draw.more_harm + step))
        case do.MoreWounds() | do.MoreHarm():
            return
        case _:
            assert_never(effect)
    great = isinstance(effect, do.Succeed) and effect.critical
    if new != draw or great:
        play.emit(DrawChanged(name, new, great))


def _bounded(change: int) -> int:
    return min(max(change, -MAX_CHANGE), MAX_CHANGE)


EVENTS = (DrawChanged,)
