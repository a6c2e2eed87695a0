"""What a journey makes of the scenes and fights that are played on it."""

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.journeys.events import RestedAtStop, RewardEarned, StopLost, StopWon
from veil.adventure.play import AdventurePlay
from veil.core.content.stories.journeys import NO_REWARD, ONWARD, JourneyScene
from veil.core.content.stories.scenes import Way


def scene_entered(play: AdventurePlay, first: bool) -> None:
    scene = play.scene
    if scene.rest and play.trail.here:
        play.emit(RestedAtStop())
    if first and isinstance(scene, JourneyScene) and not scene.fight:
        _earn(play, scene.reward, play.progress.scene)


def straight_to_reward(play: AdventurePlay, way: Way[Struct]) -> Way[Struct]:
    """A scene that only deals a reward and leads on is told over the cards, and costs no tap."""
    scene = play.adventure.scenes.get(way.to)
    if not (isinstance(scene, JourneyScene) and scene.only_rewards):
        return way
    _earn(play, scene.reward, way.to)
    return replace(way, to=ONWARD, text=f"{way.text} {scene.text}".strip())


def fight_ended(play: AdventurePlay) -> None:
    """Called before the story follows the result. A fight that the GM swept away was won."""
    scene, stop, result = play.scene, play.trail.here, play.progress.result or "won"
    if result == "lost" and stop:
        play.emit(StopLost())
    if result != "won" or not isinstance(scene, JourneyScene):
        return
    usual = ""
    if stop and not stop.won:
        usual = stop.kind if stop.kind in ("elite", "boss") else "fight"
        play.emit(StopWon())
        for effect in play.act.spoils.get(stop.kind, ()):
            for member in play.party:
                with play.cue() as cue:
                    play.game.cue_effect(cue, effect, member.name)
    _earn(play, scene.reward or usual, play.progress.scene)


def _earn(play: AdventurePlay, pool: str, scene: str) -> None:
    stop = play.trail.here
    if pool not in ("", NO_REWARD) and not (stop and scene in stop.paid):
        play.emit(RewardEarned(scene, pool, tuple(member.name for member in play.party)))
