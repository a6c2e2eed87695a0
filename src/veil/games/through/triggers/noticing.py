"""How the rules say that something has happened. It costs little when no trigger waits."""

from collections.abc import Sequence

from veil.core.play import Occasion
from veil.games.through.model.state import Play, State


def is_watched(state: State, moment: str = "") -> bool:
    """Whether any trigger waits for the moment or, with none named, for anything."""
    if state.rules.sets:
        return True
    for side in (state.characters, state.foes):
        for who in side.values():
            if (awaited := who.profile.moments) and (not moment or moment in awaited):
                return True
    return False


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
    if is_watched(play.state, moment):
        play.notice(Occasion(moment, who, other, values, dice=tuple(faces)))


def notice_harm(play: Play, name: str, by: str, damage: int) -> None:
    if damage > 0:
        by = "" if by == name else by
        if by:
            notice(play, "harm", by, name, damage=damage)
        notice(play, "hurt", name, by, damage=damage)
