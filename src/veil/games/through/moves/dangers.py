"""T27: what the foes' intents threaten, as far as a player can see, and what is worth answering."""

from msgspec import Struct

from veil.core.content.foe_moves import Intent
from veil.core.memo import by_identity
from veil.games.through.fight.attacks.damage import greatest
from veil.games.through.fight.foes.intents import intents
from veil.games.through.model.state import Character, State, fight_of


class Danger(Struct):
    most: int = 0
    coverable: int = 0
    """The part that is aimed at them alone. A blow of unknown weight counts as 1."""
    wound_up: bool = False


def seen_intents(state: State) -> dict[str, Intent]:
    return intents(state, False)


@by_identity
def dangers(state: State) -> dict[str, Danger]:
    """For each character on whom something may fall this round."""
    found: dict[str, Danger] = {}
    for name, intent in seen_intents(state).items():
        if intent.kind == "wind-up":
            continue
        foe, party = state.foes[name], fight_of(state).party
        move = foe.kind.moves.get(foe.plan.move) if intent.kind != "unknown" else None
        for target in party if intent.kind == "unknown" else intent.targets:
            if target in party:
                danger = found.setdefault(target, Danger())
                danger.most += intent.most or 0
                if len(intent.targets) < 2:
                    danger.coverable += intent.most or 1
                danger.wound_up |= bool(move and move.wind_up and not _teetering(state, name))
    return found


def _teetering(state: State, name: str) -> bool:
    """Whether a light blow would break its wind-up, or fell it."""
    foe = state.foes[name]
    party = [state.characters[each] for each in fight_of(state).party]
    light = sum(greatest(who.profile.weapon) for who in party) // 4
    return not foe.hidden and foe.hp - max(foe.breaks_at, 0) <= light


def should_roll_clear(state: State, who: Character) -> bool:
    """From a wound-up move that could take half of what they have, or is of unknown weight."""
    danger = dangers(state).get(who.name)
    return danger is not None and danger.wound_up and not 0 < 2 * danger.most < who.hp


def needs_cover(state: State, who: Character) -> str:
    """A friend whom this round could kill, where `who` would surely live through it."""
    threatened, declared = dangers(state), fight_of(state).declared
    safe = {a.target if a.kind == "cover" else a.who for a in declared if a.kind in _ANSWERS}
    own = threatened.get(who.name, Danger()).most
    for name, danger in threatened.items():
        deadly = 3 * state.characters[name].hp <= 2 * danger.coverable
        bearable = own + danger.coverable < who.hp and not danger.wound_up
        if name != who.name and name not in safe and deadly and bearable:
            return name
    return ""


_ANSWERS = ("cover", "dodge", "disengage")
