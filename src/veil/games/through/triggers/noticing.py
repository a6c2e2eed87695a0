"""How the rules say that something has happened. It costs little when no trigger waits."""

from collections.abc import Sequence

from veil.core.memo import by_identity
from veil.core.play import Occasion
from veil.games.through.model.content import Library
from veil.games.through.model.state import Play, State


def is_watched(state: State) -> bool:
    """Whether any trigger waits for anything."""
    if state.rules.sets:
        return True
    for side in (state.characters, state.foes):
        for who in side.values():
            if who.profile.moments:
                return True
    return False


def is_awaited(play: Play, moment: str) -> bool:
    state = play.state
    for side in (state.characters, state.foes):
        for who in side.values():
            if moment in who.profile.moments:
                return True
    return bool(state.rules.sets) and moment in house_moments(play.library, state.rules.sets)


@by_identity
def house_moments(library: Library, in_force: str) -> frozenset[str]:
    """Those that the triggers of these sets of house rules wait for."""
    return frozenset(
        trigger.when
        for named in filter(None, map(library.house_rules.get, in_force.split()))
        for trigger in (*named.triggers, *named.foe_triggers, *named.table_triggers)
    )


def notice(
    play: Play,
    moment: str,
    who: str = "",
    other: str = "",
    faces: Sequence[int] = (),
    /,
    **values: int | str,
) -> None:
    """Call it before the event, if that could take away whatever carries a trigger."""
    if is_awaited(play, moment):
        play.notice(Occasion(moment, who, other, values, dice=tuple(faces)))


def notice_harm(play: Play, name: str, by: str, damage: int) -> None:
    if damage > 0:
        by = "" if by == name else by
        if by:
            notice(play, "harm", by, name, damage=damage)
        notice(play, "hurt", name, by, damage=damage)
