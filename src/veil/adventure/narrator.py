"""Moves an adventure on whenever the game has nothing left to decide."""

from typing import Any

from veil.adventure.story import SceneEntered, SceneTold, WayTaken
from veil.adventure.telling import Telling
from veil.core.scenes import LAST_REST, Way

FALLEN = "No one is left to carry the story on."


def move_on(telling: Telling) -> bool:
    """Takes the story's next step, if it has one that needs nobody. True if it did."""
    if not telling.running or telling.busy:
        return False
    tale = telling.tale
    if not telling.party:
        _fall(telling)
    elif tale.stage == "leaving":
        enter(telling, tale.bound_for)
    elif tale.stage == "checking":
        # With no result, the GM has swept the Check away: the story fails forward.
        choices = telling.scene.choices[tale.choice - 1 : tale.choice]
        ways = [c.passed if tale.result == "passed" else c.failed for c in choices]
        follow(telling, ways[0] if ways else None)
    elif tale.stage == "fighting":
        fight = telling.scene.fight
        ways = [fight.won, fight.lost, fight.fled or fight.lost] if fight else [None] * 3
        follow(telling, ways[("won", "lost", "fled").index(tale.result or "won")])
    else:
        return False
    return True


def follow(telling: Telling, way: Way[Any] | None) -> None:
    way = way or Way()
    to = telling.tale.last_rest if way.to == LAST_REST else way.to
    telling.emit(WayTaken(to, way.text, way.marks))
    _apply(telling, way.effects)


def enter(telling: Telling, id: str) -> None:
    scene = telling.adventure.scenes[id]
    first = id not in telling.tale.visited
    known = telling.known
    telling.emit(SceneEntered(id, scene.name, scene.rest))
    passages = [scene.text if first else scene.again or scene.text]
    passages += [aside.text for aside in scene.asides if aside.applies(known)]
    telling.emit(SceneTold("\n\n".join(passages), scene.fight is not None, scene.ending))
    with telling.cue() as play:
        telling.game.cue_place(play, scene.name, scene.rest, scene.shop)
    if first:
        _apply(telling, scene.effects)


def foes_of(telling: Telling) -> list[str]:
    """The ids of the scene's foes, scaled to the party."""
    size, known, fight = len(telling.party), telling.known, telling.scene.fight
    return [
        group.foe
        for group in (fight.foes if fight else ())
        if size >= group.from_party and group.applies(known)
        for _ in range(group.count * (size if group.each else 1))
    ]


def _apply(telling: Telling, effects: tuple[Any, ...]) -> None:
    for effect in effects:
        if names := [member.name for member in telling.party]:
            chooser = telling.tale.chooser if telling.tale.chooser in names else names[0]
            with telling.cue() as play:
                telling.game.cue_effect(play, effect, chooser)


def _fall(telling: Telling) -> None:
    if telling.adventure.fallen:
        enter(telling, telling.adventure.fallen)
    else:
        telling.emit(SceneEntered("fallen", "The end"))
        telling.emit(SceneTold(FALLEN, ending="lost"))
