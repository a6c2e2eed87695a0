"""T26: joining a fight, and the GM's ways to thin or end one."""

from veil.core.offers import Choice, Field, Form, Option
from veil.games.through.fight.fights import RemoveFoe
from veil.games.through.model.state import Play
from veil.games.through.moves.unasked import joinings


def options(play: Play) -> list[Option]:
    found = [
        Option(f"Bring {move.character} into the fight", move, "Fight", weight="main")
        for move in joinings(play)
    ]
    for name in play.state.foes if play.seat.is_gm else ():
        found.append(Option(f"Remove {name}", RemoveFoe(name), about=name, weight="risky"))
    return found


_RESULTS = (Choice("Won", "won"), Choice("Lost", "lost"), Choice("Fled", "fled"))
_END = Form(
    "end-fight",
    "End the fight",
    {"type": "end_fight"},
    (Field("result", "The party has", "choice", "won", choices=_RESULTS),),
    "End it",
    "Foes",
    purpose="muster",
)


def forms(play: Play) -> list[Form]:
    return [_END] if play.seat.is_gm and play.state.fight else []
