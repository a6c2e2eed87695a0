"""Losing and regaining Grit, and going Down (B23)."""

from veil.core.log import Line, Result
from veil.core.play import Occasion
from veil.core.words import Name
from veil.games.beyond.model.state import (
    Character,
    Event,
    Play,
    State,
    foe_named,
    with_character,
)
from veil.games.beyond.model.traits import causes_for, rules_for
from veil.games.beyond.present.wording import because


class GritChanged(Event, frozen=True):
    character: Name
    grit: int
    foe: str = ""
    """Whose Harm it was."""
    unguarded: bool = False
    """The price of a pushed attack, which armour does not lower (B23)."""

    def apply(self, state: State) -> State:
        return with_character(state, self.character, grit=self.grit)

    def tell(self, state: State) -> Line:
        character, foe = state.characters[self.character], foe_named(state, self.foe)
        step, most = self.grit - character.grit, rules_for(state, character).grit
        result = Result(self.foe, self.character, amount=abs(step), left=self.grit, most=most)
        if step >= 0:
            rises = "" if character.grit else ", and is back up"
            return Line(
                f"{self.character} regains {step} Grit{rises} ({self.grit} of {most}).",
                kind="heal",
                result=result,
            )
        values = ("extra_harm",) if self.unguarded else ("armour", "extra_harm", "least_harm")
        bent = () if foe is None or foe.hidden else values
        causes = {cause: 0 for value in bent for cause in causes_for(value, state, character, foe)}
        text = f"{self.character} loses {-step} Grit"
        if self.foe:
            text += f" to {self.foe}{because(tuple(causes))}"
        text += f": {self.grit} of {most} left." if self.grit else ", and is Down."
        return Line(text, "fail", ("B23",), kind="harm" if self.grit else "fall", result=result)


def change_grit(play: Play, name: str, step: int, foe: str = "", unguarded: bool = False) -> None:
    character = play.state.characters[name]
    grit = min(max(character.grit + step, 0), rules_for(play.state, character).grit)
    if grit != character.grit:
        play.emit(GritChanged(name, grit, foe, unguarded))
        notice_grit(play, character, grit, foe)


def notice_grit(play: Play, before: Character, grit: int, foe: str = "") -> None:
    moment = "healed" if grit > before.grit else "hurt"
    play.notice(Occasion(moment, before.name, foe, {"amount": abs(grit - before.grit)}))
    if not grit:
        play.notice(Occasion("fall", before.name, foe))


def bearable(state: State, character: Character, amount: int) -> int:
    """Outside a conflict nothing would bring a character back up, so 1 Grit is spared (B25)."""
    spared = 0 if state.conflict else 1
    return min(amount, max(character.grit - spared, 0))


def hurt(play: Play, name: str, amount: int) -> None:
    change_grit(play, name, -bearable(play.state, play.state.characters[name], amount))


EVENTS = (GritChanged,)
