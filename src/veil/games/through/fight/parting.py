"""T19, T26: leaving melee."""

from veil.core.log import Line, Result
from veil.games.through.model.state import Event, State, fight_of, in_fight


def parted(state: State, name: str) -> State:
    engaged = tuple(pair for pair in fight_of(state).engaged if name not in pair)
    return in_fight(state, engaged=engaged)


class Parted(Event, frozen=True):
    who: str
    withdrawn: bool = False

    def apply(self, state: State) -> State:
        if self.withdrawn:
            state = in_fight(state, withdrawn=(*fight_of(state).withdrawn, self.who))
        return parted(state, self.who)

    def tell(self, state: State) -> Line:
        if self.withdrawn:
            text = f"{self.who} disengages, and no blade can reach them this round."
            return Line(text, rules=("T14", "T26"), kind="action", result=Result(self.who))
        return Line(
            f"{self.who} is out of melee.",
            rules=("T19",),
            kind="maneuver",
            result=Result(target=self.who),
        )
