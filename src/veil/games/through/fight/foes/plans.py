"""G4, T25: what each foe will do this round, and to whom, before the players declare."""

from msgspec.structs import replace

from veil.games.through.fight.attacks.targets import beset
from veil.games.through.model.content import Spell
from veil.games.through.model.effects import Say, Summon
from veil.games.through.model.foe_moves import AT_TARGET, Move
from veil.games.through.model.state import (
    MAGIC,
    MELEE,
    SHOTS,
    Action,
    Combatant,
    Fight,
    Foe,
    State,
    engaged_with,
)


def attack_by_orders(who: Combatant, target: str = "") -> Action:
    dice = who.orders.attack if who.orders.attack != "ask" and who.profile.max_stamina else 0
    return Action(who.name, "attack", dice, MELEE, target) if dice else Action(who.name, "wait")


def _by_orders(foe: Foe, round: int, target: str) -> Action:
    """T25. A foe with spells casts them in turn: every second round, if it also attacks."""
    action = attack_by_orders(foe, target)
    if foe.spells and foe.magic and not (action.dice and round % 2):
        turn = (round - 1) // 2 if action.dice else round - 1
        return _casting(foe, foe.spells[turn % len(foe.spells)], target)
    return action


def _casting(foe: Foe, spell: Spell, target: str) -> Action:
    at = target if spell.aim == "foe" else ""
    return Action(foe.name, "cast", foe.orders.cast, MELEE, at, spell.name)


def spell_of(foe: Foe, move: Move) -> Spell | None:
    """None too if the GM has taken it away."""
    if not move.spell:
        return None
    if name := foe.move_spells.get(move.spell):
        return next((each for each in foe.spells if each.name == name), None)
    # A foe from an older save has only the order of its spells to go by.
    return dict(zip(foe.kind.spells, foe.spells, strict=False)).get(move.spell)


def reaches_out(move: Move) -> bool:
    """Whether it falls on the characters at whom it is aimed."""
    return bool(move.attack) or any(
        effect.to in AT_TARGET and not isinstance(effect, Summon | Say) for effect in move.effects
    )


def move_action(foe: Foe, fight: Fight, target: str) -> Action:
    """The move in hand. A spell that it can no longer cast gives way to the plain attack."""
    id = foe.plan.move
    move = foe.kind.moves[id]
    if foe.plan.winding_up:
        aimed = move.at != "everyone" and (reaches_out(move) or move.spell)
        return Action(foe.name, "wind-up", 0, MELEE, target if aimed else "", id)
    if move.spell:
        spell = spell_of(foe, move)
        return (
            _casting(foe, spell, target) if spell and foe.magic else attack_by_orders(foe, target)
        )
    phase = MELEE if move.attack else MAGIC
    if move.attack and foe.profile.weapon.ranged and not engaged_with(fight, foe.name):
        phase = SHOTS
    at = target if move.at != "everyone" and reaches_out(move) else ""
    return Action(foe.name, "move", move.attack, phase, at, id)


def poise_of(fight: Fight, foe: Foe, move: str) -> int:
    """T27: a mighty foe's counts once for each character."""
    return foe.kind.moves[move].poise * (len(fight.party) if foe.kind.mighty else 1)


def breakable(fight: Fight, foe: Foe) -> bool:
    """T27: from when a wind-up is shown until its move begins."""
    move = foe.kind.moves.get(foe.plan.move)
    if not (move and move.poise) or foe.making:
        return False
    if foe.plan.winding_up or fight.queue is None:
        return foe.plan.winding_up or foe.planned == fight.round
    return any(action.who == foe.name for action in fight.queue)


def _quarry(state: State, fight: Fight, foe: Foe, aims: list[str]) -> str:
    """T25: the weakest if so ordered, else one in melee with it, else the least beset."""
    if foe.orders.target == "weakest":
        return min(fight.party, key=lambda name: state.characters[name].hp)
    for character, other in fight.engaged:
        if other == foe.name:
            return character
    return min(fight.party, key=[*beset(state, fight), *aims].count)


def foes_actions(state: State, fight: Fight, round: int) -> list[Action]:
    """One for each foe, in order. The views and the round both go by these."""
    actions: list[Action] = []
    aims: list[str] = []
    party = fight.party
    for name, foe in state.foes.items():
        planned = foe.planned == round
        if len(party) < 2:
            target = party[0] if party else ""
        elif planned and foe.plan.targets and foe.plan.targets[0] in party:
            target = foe.plan.targets[0]
        else:
            target = _quarry(state, fight, foe, aims)
        for action in fight.declared:
            if action.who == name:
                if action.kind == "cast" and not action.target:
                    action = _aimed_spell(foe, action, target)
                break
        else:
            if planned and foe.plan.move:
                action = move_action(foe, fight, target)
            elif foe.kind.moves:
                action = attack_by_orders(foe, target)
            else:
                action = _by_orders(foe, round, target)
            if len(party) > 1 and action.target and (target, name) not in fight.engaged:
                aims.append(target)
        actions.append(action)
    return actions


def _aimed_spell(foe: Foe, action: Action, target: str) -> Action:
    """One declared with no dice still asks the GM for its dice and its target."""
    hostile = any(spell.name == action.using and spell.aim == "foe" for spell in foe.spells)
    return replace(action, target=target) if hostile and action.dice else action


def coming(state: State) -> dict[str, Action]:
    """What each foe has still to do this round. One played by hand waits for the GM's word."""
    fight = state.fight
    if fight is None or not fight.party:
        return {}
    if fight.queue is not None:
        actions = [each for each in reversed(fight.queue) if each.kind != "follow-through"]
    else:
        declared = {action.who for action in fight.declared}
        actions = [
            action
            for action in foes_actions(state, fight, fight.round)
            if action.who in declared or state.foes[action.who].orders.attack != "ask"
        ]
    return {
        action.who: action
        for action in actions
        if action.who in state.foes and state.foes[action.who].profile.rules.can_act
    }
