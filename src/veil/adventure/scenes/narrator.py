"""Moves an adventure on whenever the game has nothing left to decide."""

from collections.abc import Sequence

from msgspec import Struct

from veil.adventure.journeys import difficulty, earning
from veil.adventure.journeys.dealing import deal_wares
from veil.adventure.play import AdventurePlay
from veil.adventure.scenes import whom
from veil.adventure.state import FightFaced, SceneEntered, SceneTold, Stage, WayTaken
from veil.core.content.stories.scenes import LAST_REST, SceneChoice, Way
from veil.core.game import Member
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import find

FALLEN = "No one is left to carry the story on."


def require_voice(play: AdventurePlay) -> None:
    if not play.seat.is_gm and not (play.automatic and play.seat.role == "player"):
        raise Forbidden("The GM moves the story on at this table.")


def require_calm(play: AdventurePlay) -> None:
    if play.busy:
        raise Refusal("The story waits until the fight or decision in hand is over.")


def require_turn(play: AdventurePlay, stage: Stage, step: int | None) -> None:
    require_voice(play)
    stale = step is not None and step != play.state.step
    if not play.running or play.progress.stage != stage or stale:
        raise Refusal("The story has moved on since that choice was offered.")
    require_calm(play)


def member_named(play: AdventurePlay, name: str) -> Member:
    return find({each.name: each for each in play.party}, name, "character", "character")


def open_choices(play: AdventurePlay) -> dict[int, SceneChoice[Struct, str]]:
    known, progress = play.known, play.progress
    return {
        number: choice
        for number, choice in enumerate(play.scene.choices, 1)
        if play.meets(choice, known)
        and not (choice.runs_out and (progress.scene, number) in progress.taken)
    }


def is_adrift(play: AdventurePlay) -> bool:
    """Whether a change of packs has taken away the party's scene, or its way on from there."""
    progress = play.state.progress
    if progress is None or progress.stage == "ended":
        return False
    if not play.running:
        return True
    if progress.stage == "leaving":
        # Nothing else leaves the party on the road: its next scene went, and has come back.
        return not (play.busy or play.state.pause)
    if progress.stage == "facing":
        return play.scene.fight is None
    return progress.stage == "choosing" and not open_choices(play)


def outcome_of_fight(play: AdventurePlay) -> Way[Struct]:
    fight = play.scene.fight
    if fight is None:
        return Way()
    ways = {"won": fight.won, "lost": fight.lost, "fled": fight.fled or fight.lost}
    return ways[play.progress.result or "won"]


def claimants(play: AdventurePlay) -> list[Member]:
    """Those on whom a fight's outcome could fall, if the table must be asked."""
    people = [member for member in play.party if not play.by_bot(member)]
    if play.automatic and len(people) < 2:
        return []
    return whom.bearers(play, whom.effects_along(play, [outcome_of_fight(play)]))


def move_on(play: AdventurePlay) -> bool:
    """Takes the story's next step, if it has one that needs nobody. True if it did."""
    if not play.running or play.busy:
        return False
    progress = play.progress
    if not play.party:
        _fall(play)
    elif progress.stage == "leaving" and not play.is_between_stops:
        enter(play, progress.bound_for)
    elif progress.stage == "checking":
        # With no result, the GM has swept the Check away: the story fails forward.
        choices = play.scene.choices[progress.choice - 1 : progress.choice]
        ways = [c.passed if progress.result == "passed" else c.failed for c in choices]
        follow(play, ways[0] if ways else None)
    elif progress.stage == "fighting" and not claimants(play):
        follow(play, outcome_of_fight(play))
    else:
        return False
    return True


def follow(play: AdventurePlay, way: Way[Struct] | None) -> None:
    way = way or Way()
    progress = play.progress
    if progress.journey and progress.stage == "fighting":
        earning.fight_ended(play)
    if progress.journey:
        way = earning.straight_to_reward(play, way)
    # On a map, the last rest is a stop to fall back to, and not a scene.
    on_a_map = progress.journey and progress.journey.stops
    to = progress.last_rest if way.to == LAST_REST and not on_a_map else way.to
    play.emit(WayTaken(to, way.text, way.marks))
    _apply(play, way.effects)


def enter(play: AdventurePlay, id: str, rested: bool = False) -> None:
    scene = play.adventure.scenes[id]
    first = id not in play.progress.visited
    known = play.known
    play.emit(SceneEntered(id, scene.name, scene.rest))
    passages = [scene.text if first else scene.again or scene.text]
    passages += [aside.text for aside in scene.asides if play.meets(aside, known)]
    play.emit(SceneTold("\n\n".join(passages), scene.fight is not None, scene.ending))
    with play.cue() as cue:
        play.game.cue_place(cue, scene.name, scene.rest or rested, deal_wares(play))
    if first:
        _apply(play, scene.effects)
    if play.progress.journey:
        earning.scene_entered(play, first)
    if scene.ending:
        difficulty.lift(play)


def begin_fight(play: AdventurePlay) -> None:
    play.emit(FightFaced())
    if fight := play.scene.fight:
        with play.cue() as cue:
            play.game.cue_fight(cue, foes_of(play), fight.surprised)


def foes_of(play: AdventurePlay) -> list[str]:
    """The ids of the scene's foes, scaled to the party."""
    size, known, fight = len(play.party), play.known, play.scene.fight
    return [
        group.foe
        for group in (fight.foes if fight else ())
        if size >= group.from_party and play.meets(group, known)
        for _ in range(group.count * (size if group.each else 1))
    ]


def _apply(play: AdventurePlay, effects: Sequence[Struct]) -> None:
    party = [member.name for member in play.party]
    bearer = play.progress.chooser if play.progress.chooser in party else next(iter(party), "")
    for effect in effects:
        left = [member.name for member in play.party]
        # What was meant for someone who has just died for good passes to nobody else.
        if bearer in left or (left and not whom.is_personal(effect)):
            with play.cue() as cue:
                play.game.cue_effect(cue, effect, bearer if bearer in left else left[0])


def _fall(play: AdventurePlay) -> None:
    # A draft that is being tried out may name a scene that is unwritten, or no ending yet.
    scene = play.adventure.scenes.get(play.adventure.fallen)
    if scene and scene.ending:
        enter(play, play.adventure.fallen)
    else:
        play.emit(SceneEntered("fallen", "The end"))
        play.emit(SceneTold(FALLEN, ending="lost"))
        difficulty.lift(play)
