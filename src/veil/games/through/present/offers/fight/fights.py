"""T26: joining a fight, and the GM's ways to thin or end one."""

from veil.core.offers import Form, Option
from veil.games.through.fight.fights import RemoveFoe
from veil.games.through.model.state import Play
from veil.games.through.moves.unasked import joinings
from veil.kit.foes.muster import ending_form


def options(play: Play) -> list[Option]:
    found = [
        Option(f"Bring {move.character} into the fight", move, "Fight", weight="main")
        for move in joinings(play)
    ]
    for name in play.state.foes if play.seat.is_gm else ():
        found.append(Option(f"Remove {name}", RemoveFoe(name), about=name, weight="risky"))
    return found


_END = ending_form("fight")


def forms(play: Play) -> list[Form]:
    return [_END] if play.seat.is_gm and play.state.fight else []
