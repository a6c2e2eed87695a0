"""When the cautious bot gives up an attack to brace or to guard (B28)."""

from msgspec.structs import replace

from veil.games.beyond.conflict.answers import Brace, Guard
from veil.games.beyond.conflict.damage import cost_of
from veil.games.beyond.conflict.intents import blows_of
from veil.games.beyond.model.state import Blow, Character, Conflict, Play

_LANDS, _LANDS_RED_BLACK = 0.3, 0.6
"""About how often a defence fails. The bot does not count cards."""
_DOWN = 6
"""What going Down is worth, in Grit."""


def _dread(play: Play, character: Character, blows: list[Blow]) -> float:
    """The Grit that these blows are likely to cost, and more for the risk of going Down."""
    losses = {0: 1.0}
    for blow in blows:
        lands = _LANDS_RED_BLACK if blow.attack.red_black else _LANDS
        cost, before, losses = cost_of(play.state, blow), losses, dict[int, float]()
        for lost, chance in before.items():
            worse = min(lost + cost, character.grit)
            losses[lost] = losses.get(lost, 0) + chance * (1 - lands)
            losses[worse] = losses.get(worse, 0) + chance * lands
    return sum([lost * chance for lost, chance in losses.items()]) + _DOWN * losses.get(
        character.grit, 0
    )


def best_cover(play: Play, conflict: Conflict, me: Character, hit: int) -> Brace | Guard | None:
    """Cover is worth an action when it saves more than ending the fight sooner would.

    So against the same blows every round, which cover only puts off, the bot attacks.
    """
    foes, party = conflict.foes, play.state.characters
    if not any(foe.plan.move for foe in foes.values()) and len(party) == 1:
        return None
    coming: dict[str, list[Blow]] = {}
    for foe in foes.values():
        # A foe that one hit would fell is better struck.
        if not (foe.hidden or foe.plan.hidden) and foe.wounds > hit:
            for blow in blows_of(play.state, conflict, foe):
                coming.setdefault(blow.character, []).append(blow)
    if not coming:
        return None
    mine, best = coming.get(me.name, []), None
    usual = sum([f.foe.harm * len(f.foe.attacks) for f in foes.values() if not f.hidden])
    most = 1 + 1.2 * _LANDS * usual / len(party)
    for name, blows in coming.items():
        if name in conflict.guards or any(blow.braced for blow in blows):
            continue
        if (dread := _dread(play, party[name], blows)) <= most:
            continue
        taken = [replace(blow, character=me.name, braced=True) for blow in blows]
        move: Brace | Guard
        if name == me.name:
            move, saved = Brace(name, conflict.question), dread - _dread(play, me, taken)
        else:
            extra = _dread(play, me, mine + taken) - _dread(play, me, mine)
            move, saved = Guard(me.name, name, conflict.question), dread - extra
        if saved > most:
            best, most = move, saved
    return best
