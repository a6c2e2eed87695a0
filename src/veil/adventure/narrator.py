"""Moves an adventure on whenever the game has nothing left to decide."""

from typing import Any

from veil.adventure import whom
from veil.adventure.story import SceneEntered, SceneTold, WayTaken
from veil.adventure.telling import Telling
from veil.core.game import Member
from veil.core.refusal import Forbidden, Refusal
from veil.core.scenes import LAST_REST, SceneChoice, Way
from veil.core.words import find

FALLEN = "No one is left to carry the story on."


def require_voice(telling: Telling) -> None:
    if not telling.seat.is_gm and not (telling.automatic and telling.seat.role == "player"):
        raise Forbidden("The GM moves the story on at this table.")


def require_calm(telling: Telling) -> None:
    if telling.busy:
        raise Refusal("The story waits until the fight or decision in hand is over.")


def member_named(telling: Telling, name: str) -> Member:
    return find({each.name: each for each in telling.party}, name, "character", "character")


def open_choices(telling: Telling) -> dict[int, SceneChoice[Any, Any]]:
    known, tale = telling.known, telling.tale
    return {
        number: choice
        for number, choice in enumerate(telling.scene.choices, 1)
        if choice.applies(known) and not (choice.runs_out and (tale.scene, number) in tale.taken)
    }


def is_adrift(telling: Telling) -> bool:
    """Whether a change of packs has taken away the party's scene, or its way on from there."""
    tale = telling.state.tale
    if tale is None or tale.stage == "ended":
        return False
    if not telling.running:
        return True
    if tale.stage == "leaving":
        # Nothing else leaves the party on the road: its next scene went, and has come back.
        return not (telling.busy or telling.state.pause)
    if tale.stage == "facing":
        return telling.scene.fight is None
    return tale.stage == "choosing" and not open_choices(telling)


def outcome_of_fight(telling: Telling) -> Way[Any]:
    fight = telling.scene.fight
    if fight is None:
        return Way()
    ways = {"won": fight.won, "lost": fight.lost, "fled": fight.fled or fight.lost}
    return ways[telling.tale.result or "won"]


def claimants(telling: Telling) -> list[Member]:
    """Those on whom a fight's outcome could fall, if the table must be asked."""
    people = [member for member in telling.party if not telling.by_bot(member)]
    if telling.automatic and len(people) < 2:
        return []
    return whom.bearers(telling, whom.effects_along(telling, [outcome_of_fight(telling)]))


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
    elif tale.stage == "fighting" and not claimants(telling):
        follow(telling, outcome_of_fight(telling))
    else:
        return False
    return True


def follow(telling: Telling, way: Way[Any] | None) -> None:
    way = way or Way()
    to = telling.tale.last_rest if way.to == LAST_REST else way.to
    telling.emit(WayTaken(to, way.text, way.marks))
    _apply(telling, way.effects)


def enter(telling: Telling, id: str, rested: bool = False) -> None:
    scene = telling.adventure.scenes[id]
    first = id not in telling.tale.visited
    known = telling.known
    telling.emit(SceneEntered(id, scene.name, scene.rest))
    passages = [scene.text if first else scene.again or scene.text]
    passages += [aside.text for aside in scene.asides if aside.applies(known)]
    telling.emit(SceneTold("\n\n".join(passages), scene.fight is not None, scene.ending))
    with telling.cue() as play:
        telling.game.cue_place(play, scene.name, scene.rest or rested, scene.shop)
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
    party = [member.name for member in telling.party]
    bearer = telling.tale.chooser if telling.tale.chooser in party else next(iter(party), "")
    for effect in effects:
        left = [member.name for member in telling.party]
        # What was meant for someone who has just died for good passes to nobody else.
        if bearer in left or (left and not whom.is_personal(effect)):
            with telling.cue() as play:
                telling.game.cue_effect(play, effect, bearer if bearer in left else left[0])


def _fall(telling: Telling) -> None:
    if telling.adventure.fallen:
        enter(telling, telling.adventure.fallen)
    else:
        telling.emit(SceneEntered("fallen", "The end"))
        telling.emit(SceneTold(FALLEN, ending="lost"))
