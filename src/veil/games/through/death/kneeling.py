"""T9, the fourth compulsion: kneeling with no Stamina left."""

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.games.through.model.state import Event, Play, State, get, put


class Knelt(Event, frozen=True):
    who: str

    def apply(self, state: State) -> State:
        return put(state, replace(get(state, self.who), kneeling=True))

    def tell(self, state: State) -> Line:
        extra = get(state, self.who).profile.rules.kneel_damage
        text = (
            f"Out of stamina, {self.who} sinks to one knee. Blows deal {extra} more until they act."
        )
        return Line(text, "fail", ("T9",), kind="compulsion", result=Result(self.who))


class Stood(Event, frozen=True):
    who: str

    def apply(self, state: State) -> State:
        return put(state, replace(get(state, self.who), kneeling=False))

    def tell(self, state: State) -> Line:
        return Line(f"{self.who} gets up.", rules=("T9",), kind="action", result=Result(self.who))


def kneel_if_spent(play: Play, name: str) -> None:
    who = play.state.characters.get(name)
    if who and "kneel" in who.compulsions and who.hp and not (who.stamina or who.kneeling):
        play.emit(Knelt(name))


EVENTS = (Knelt, Stood)
