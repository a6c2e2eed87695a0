"""G4: a foe's coming action as a view shows it: what, to whom, and how hard."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.content.foe_moves import UNKNOWN_INTENT, Intent, IntentKind
from veil.core.memo import by_identity
from veil.core.pieces.dice import parse_roll
from veil.games.through.fight.attacks.damage import blow_harm
from veil.games.through.fight.attacks.targets import nearest, targets
from veil.games.through.fight.foes.plans import breakable, coming, spell_of
from veil.games.through.magic.casting import dice_cast, sum_span
from veil.games.through.model import effects as do
from veil.games.through.model.content import Spell
from veil.games.through.model.foe_moves import AT_TARGET, Move
from veil.games.through.model.state import (
    Action,
    Combatant,
    Foe,
    State,
    engaged_with,
    fight_of,
)

_OTHERS: dict[str, tuple[str, IntentKind]] = {
    "disengage": ("Disengage", "guard"),
    "flee": ("Flee", "guard"),
    "flask": ("Drink", "mend"),
}


@by_identity
def intents(state: State, for_gm: bool) -> dict[str, Intent]:
    """By foe, for those with something still to do this round."""
    found = {}
    for name, action in coming(state).items():
        foe = state.foes[name]
        intent = _intent(state, foe, action)
        if foe.plan.hidden and not for_gm:
            found[name] = UNKNOWN_INTENT
        elif intent and foe.hidden and not for_gm:
            breaks = "enough damage, or a shove" if intent.breaks else ""
            # A move's own words can hold its numbers, as a spell's do.
            text = intent.text if intent.kind == "wind-up" else ""
            found[name] = replace(intent, least=None, most=None, text=text, breaks=breaks)
        elif intent:
            found[name] = replace(intent, hidden=foe.plan.hidden)
    return found


def _intent(state: State, foe: Foe, action: Action) -> Intent | None:
    if action.kind in ("move", "wind-up") or foe.making:
        move = foe.kind.moves[foe.making or action.using]
        intent = _of_move(state, foe, move, action)
    elif action.kind == "attack":
        name = "Shoot" if foe.profile.weapon.ranged else "Attack"
        return _of_move(state, foe, Move(name=name, attack=action.dice), action)
    elif action.kind == "cast":
        spell = next((each for each in foe.spells if each.name == action.using), None)
        if spell is None:
            return None
        intent = _of_spell(state, foe, spell, action)
    elif other := _OTHERS.get(action.kind):
        return Intent(*other)
    else:
        return Intent(action.using, "unknown") if action.using else None
    if action.kind == "wind-up":
        intent = replace(intent, kind="wind-up", text=move.wind_up)
    if breakable(fight_of(state), foe):
        shove = "" if foe.kind.mighty else ", or a shove"
        intent = replace(intent, breaks=f"{foe.hp - max(foe.breaks_at, 0)} damage{shove}")
    return intent


def _of_spell(state: State, foe: Foe, spell: Spell, action: Action) -> Intent:
    possible = targets(state, foe, spell.aim)
    aimed = (action.target if action.target in possible else possible[0],)
    intent = Intent(
        spell.name, _kind(spell.effects, "hex"), _reach(state, foe, spell.effects, aimed)
    )
    if not (dice := dice_cast(foe, action.dice) if action.dice else 0):
        return intent
    casts = [(dice, total) for total in sum_span(foe, dice)]
    return _with_harm(state, foe, intent, aimed, spell.effects, casts=casts)


def _of_move(state: State, foe: Foe, move: Move, action: Action) -> Intent:
    fight = fight_of(state)
    if spell := spell_of(foe, move):
        return _of_spell(state, foe, spell, replace(action, dice=foe.orders.cast))
    aimed = fight.party
    if move.at != "everyone" or foe.making:
        melee = action.kind == "attack" and not (foe.making or foe.profile.weapon.ranged)
        aimed = tuple(filter(None, [nearest(state, fight, foe, action.target, melee)]))
    reach = _reach(state, foe, move.effects, aimed)
    if move.attack:
        reach = tuple(dict.fromkeys((*aimed, *reach)))
    kind = "strike" if move.attack else _kind(move.effects, "strike")
    intent = Intent(move.name, kind, reach, text=move.text)
    times = move.times if action.kind != "attack" else foe.profile.rules.attacks
    if action.kind == "attack" and fight.queue is not None:
        times = sum(each == action for each in fight.queue)
    return _with_harm(state, foe, intent, aimed, move.effects, move if move.attack else None, times)


def _kind(effects: do.Effects, harmful: IntentKind) -> IntentKind:
    for effect in effects:
        if isinstance(effect, do.Summon):
            return "summon"
        if isinstance(effect, do.Take | do.Coin):
            return "steal"
        if isinstance(effect, do.Heal):
            return "mend"
        if effect.to in ("self", "party", "friends"):
            return "guard"
        if not isinstance(effect, do.Say | do.Count):
            return harmful if isinstance(effect, do.Harm | do.Strike | do.Kill) else "hex"
    return "guard"


def _reached(state: State, foe: Foe, effect: do.AnyEffect, aimed: Sequence[str]) -> Sequence[str]:
    fight = fight_of(state)
    if isinstance(effect, do.Summon | do.Say | do.Meet):
        return ()
    if effect.to in AT_TARGET:
        return aimed
    if effect.to == "engaged":
        return engaged_with(fight, foe.name)
    return fight.party if effect.to == "foes" else ()


def _reach(state: State, foe: Foe, effects: do.Effects, aimed: Sequence[str]) -> tuple[str, ...]:
    """Those on whom effects fall, with the one at whom they are aimed first."""
    names = (name for effect in effects for name in _reached(state, foe, effect, aimed))
    return tuple(sorted(dict.fromkeys(names), key=lambda name: name not in aimed))


def _blow_span(foe: Foe, damage: str, struck: Combatant) -> tuple[int, int]:
    least, most = parse_roll(damage).span()
    mine, theirs = foe.profile.rules, struck.profile.rules
    return blow_harm(least, mine, theirs), blow_harm(most, mine, theirs, struck.kneeling)


def _with_harm(
    state: State,
    foe: Foe,
    intent: Intent,
    aimed: Sequence[str],
    effects: do.Effects,
    move: Move | None = None,
    times: int = 1,
    casts: Sequence[tuple[int, int]] = ((1, 1),),
) -> Intent:
    """From the least that one of them takes to the most. What rests on the moment is not shown."""
    leasts, mosts = [], []
    for struck in filter(None, map(state.characters.get, intent.targets)):
        least = most = 0
        if move and struck.name in aimed:
            least, most = _blow_span(foe, move.damage or foe.profile.weapon.damage, struck)
            if foe.profile.rules.unarmed and not move.damage and times * len(aimed) > 1:
                # T19: it has its weapon back after the first blow.
                armed = _blow_span(foe, foe.kind.weapon.damage, struck)
                least, most = min(least, armed[0]), max(most, armed[1])
            most *= times
        for effect in effects:
            if struck.name not in _reached(state, foe, effect, aimed):
                continue
            if isinstance(effect, do.Strike):
                spans = [_blow_span(foe, foe.profile.weapon.damage, struck)]
            elif isinstance(effect, do.Harm) and do.is_roll(effect.amount):
                spans = [parse_roll(do.as_notation(effect.amount, *cast)).span() for cast in casts]
                most += struck.profile.rules.kneel_damage if struck.kneeling else 0
            elif isinstance(effect, do.Harm | do.Kill):
                return intent
            else:
                continue
            least, most = least + max(spans[0][0], 0), most + max(spans[-1][1], 0)
        if most:
            leasts.append(least)
            mosts.append(most)
    return replace(intent, least=min(leasts), most=max(mosts)) if mosts else intent
