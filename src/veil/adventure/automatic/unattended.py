"""Plays for the automatic GM, the bots and the story, until a person is needed."""

from veil.adventure.automatic import bots
from veil.adventure.automatic.pauses import (
    MAX_SLICES,
    SLICE_MOVES,
    SLICE_STEPS,
    Halted,
    PauseChanged,
    Slice,
)
from veil.adventure.journeys import rewards, travel
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.play import AUTOMATIC_GM, AdventurePlay
from veil.adventure.scenes import narrator
from veil.adventure.state import Pause
from veil.core.budget import OverBudget
from veil.games import instinct_of


def carry_on(play: AdventurePlay) -> None:
    """Plays one slice, and leaves in the state whether more is to come, or why it is not."""
    was, before, fighting = play.began, play.state, play.game.fighting
    if isinstance(play.budget, Halted):
        # A pause lasts until someone plays on, or until its fight is over.
        if fighting(before.play) or not fighting(was.play):
            return
        play.budget = Slice(play.chance)
    pause = _play_slice(play, resuming=bool(was.pause or before.pause))
    slices = before.slices + 1 if pause == "more" else 0
    if slices >= MAX_SLICES:
        pause, slices = "endless", 0
    if (pause, slices) != (before.pause, before.slices):
        play.emit(PauseChanged(pause, slices))


def _play_slice(play: AdventurePlay, resuming: bool) -> Pause:
    rehearsal, thought = Rehearsal(instinct_of(play.game)), 0
    for move in range(SLICE_MOVES):
        # Choosing a reward is the longest thought, so it is added to no other.
        if play.budget.pausing or thought >= (1 if rewards.open_deals(play) else SLICE_STEPS):
            break
        state, told = play.state, len(play.events)
        try:
            if resuming and move == 0:
                with play.cue() as cue:
                    play.game.carry_on(cue)
            elif _answer(play, rehearsal):
                thought = rehearsal.steps
            elif not (narrator.move_on(play) or travel.move_on(play)):
                return ""
        except OverBudget:
            # The person's own move stands, and only the step that ran over is dropped.
            play.state, play.budget = state, Slice(play.chance)
            del play.events[told:]
            return "overrun"
    # Whatever comes next, if only the event that says so, belongs to the next slice.
    play.budget = Slice(play.chance)
    return "more"


def _answer(play: AdventurePlay, rehearsal: Rehearsal) -> bool:
    """Makes one move for the automatic GM or a bot. True if either had one."""
    game, game_state = play.game, play.state.play
    if play.automatic and (answer := game.automatic_answer(game_state, AUTOMATIC_GM)):
        play.move(AUTOMATIC_GM, answer)
        return True
    for member in game.party(game_state):
        if play.by_bot(member) and (move := bots.next_bot_move(play, member, rehearsal)):
            play.move(*move)
            return True
    for deal in () if play.busy else rewards.open_deals(play):
        if play.by_bot(member := narrator.member_named(play, deal.character)):
            moves = rewards.takings(play, deal)
            chosen = bots.reward_for(play, bots.bot_in(member.seat), moves, rehearsal)
            rewards.take(play, member, chosen.subject().using)
            return True
    return False
