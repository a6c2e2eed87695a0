"""Whoever joins a journey on the way gets what the others had for setting out."""

from msgspec.structs import replace

from veil.adventure.journeys.events import RewardEarned, RewardsDealt
from veil.adventure.journeys.rewards import level_of
from veil.adventure.play import AUTOMATIC_GM, AdventurePlay
from veil.core.content.stories.journeys import LEVEL_POOL, NO_REWARD


def move_on(play: AdventurePlay) -> bool:
    """Fits out one character. True if it did."""
    known = play.trail.levels
    name = next((member.name for member in play.party if member.name not in known), None)
    if name is None:
        return False
    # This empty deal puts them on the trail, with the reward of every later level still to come.
    play.emit(RewardsDealt(name, LEVEL_POOL, level=1))
    _give_the_opening(play, name)
    # Foes are mustered by the head, so a weak friend would be worse than none.
    least = min((level_of(play, each.name) for each in play.party if each.name in known), default=0)
    award = play.game.read_command({"type": "award_level", "characters": [name]})
    for _ in range(least - level_of(play, name)):
        if play.game.asking(play.state.play, AUTOMATIC_GM).allows(award):
            play.move(AUTOMATIC_GM, award)
    return True


def _give_the_opening(play: AdventurePlay, name: str) -> None:
    opening = play.journey.scenes[play.journey.start]
    for effect in opening.effects:
        if getattr(effect, "to", "") == "party":
            with play.cue() as cue:
                play.game.cue_effect(cue, replace(effect, to="self"), name)
    if opening.reward not in ("", NO_REWARD):
        play.emit(RewardEarned(play.journey.start, opening.reward, (name,)))
