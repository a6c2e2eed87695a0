"""Plays for the automatic GM, the bots and the story, until a person is needed."""

from veil.adventure import bots, narrator
from veil.adventure.pauses import MAX_SLICES, SLICE_MOVES, Halted, PauseChanged, Slice
from veil.adventure.story import Pause
from veil.adventure.telling import AUTOMATIC_GM, Telling
from veil.core.budget import OverBudget


def carry_on(telling: Telling) -> None:
    """Plays one slice, and leaves in the state whether more is to come, or why it is not."""
    was, before, fighting = telling.began, telling.state, telling.game.fighting
    if isinstance(telling.budget, Halted):
        # A pause lasts until someone plays on, or until its fight is over.
        if fighting(before.play) or not fighting(was.play):
            return
        telling.budget = Slice(telling.chance)
    pause = _play_slice(telling, resuming=bool(was.pause or before.pause))
    slices = before.slices + 1 if pause == "more" else 0
    if slices >= MAX_SLICES:
        pause, slices = "endless", 0
    if (pause, slices) != (before.pause, before.slices):
        telling.emit(PauseChanged(pause, slices))


def _play_slice(telling: Telling, resuming: bool) -> Pause:
    for move in range(SLICE_MOVES):
        if telling.budget.pausing:
            break
        state, told = telling.state, len(telling.events)
        try:
            if resuming and move == 0:
                with telling.cue() as cue:
                    telling.game.carry_on(cue)
            elif not (_answer(telling) or narrator.move_on(telling)):
                return ""
        except OverBudget:
            # The person's own move stands, and only the step that ran over is dropped.
            telling.state, telling.budget = state, Slice(telling.chance)
            del telling.events[told:]
            return "overrun"
    # Whatever comes next, if only the event that says so, belongs to the next slice.
    telling.budget = Slice(telling.chance)
    return "more"


def _answer(telling: Telling) -> bool:
    """Makes one move for the automatic GM or a bot. True if either had one."""
    game, play = telling.game, telling.state.play
    if telling.automatic and (prompt := game.prompt(play, AUTOMATIC_GM)):
        telling.move(AUTOMATIC_GM, prompt.options[0].command)
        return True
    for member in game.party(play):
        if telling.by_bot(member) and (move := bots.next_bot_move(telling, member)):
            telling.move(*move)
            return True
    return False
