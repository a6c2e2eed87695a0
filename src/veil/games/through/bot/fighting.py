"""A bot's action for a round. Of a hidden foe it uses nothing that a player cannot see."""

from veil.games.through.fight.attacks.targets import targets
from veil.games.through.fight.declaring import Declare, ritual_of
from veil.games.through.magic.casting import statuses_given
from veil.games.through.model.content import Spell
from veil.games.through.model.effects import Effect, Effects, Harm, Heal
from veil.games.through.model.state import Character, Combatant, Play, State, fight_of
from veil.games.through.moves.dangers import seen_intents
from veil.games.through.moves.turn import MOST_DICE, answer_to_intents, declare
from veil.games.through.party.using_items import uses

OPENING_ROUNDS = 2
LOW_PERCENT = 40
DESPERATE_PERCENT = 25


def is_down_to(who: Character, percent: int) -> bool:
    return 100 * who.hp <= percent * who.profile.max_hp


def does(effects: Effects, kind: type[Effect]) -> bool:
    return any(isinstance(effect, kind) for effect in effects)


def action(play: Play, me: Character, bold: bool) -> Declare | None:
    """None where the suggestion will do."""
    state = play.state
    if not me.profile.rules.can_act or ritual_of(fight_of(state), me):
        return None
    if (answer := answer_to_intents(play, me)) and not (bold and answer.action == "cover"):
        return answer
    if is_down_to(me, DESPERATE_PERCENT if bold else LOW_PERCENT):
        if play.allows(sip := declare(state, me, "flask")):
            return sip
        if cure := _use(play, me, Heal):
            return cure
    mighty = any(foe.kind.mighty and not foe.hidden for foe in state.foes.values())
    if me.magic and (spell := _spell(play, me, bold, mighty)):
        return declare(state, me, "cast", using=spell.name)
    if mighty and (thrown := _use(play, me, Harm)):
        return thrown
    if me.stamina:
        dice = min(me.stamina, MOST_DICE) if bold else 1
        return declare(state, me, "attack", dice, _quarry(state, me, dice))
    # With nothing left to strike with, staying would only feed the foes.
    return None if me.profile.max_stamina else declare(state, me, "flee")


def _quarry(state: State, me: Character, dice: int) -> str:
    """A wind-up that is soon broken; else the nearest for a heavy blow, the weakest for a light."""
    foes = targets(state, me, "foe")
    if fight_of(state).watched:
        for name, intent in seen_intents(state).items():
            if intent.breaks and not state.foes[name].kind.mighty:
                return name
    if dice > 1:
        return foes[0]
    return min(foes, key=lambda name: 0 if state.foes[name].hidden else state.foes[name].hp)


def _use(play: Play, me: Character, kind: type[Effect]) -> Declare | None:
    for item, worth in uses(play, me):
        if does(item.use, kind):
            return declare(play.state, me, "item", at=worth[0], using=item.name)
    return None


def _spell(play: Play, me: Character, bold: bool, mighty: bool) -> Spell | None:
    """Healing, a status for a long fight, or harm. The cautious save a die for a mighty foe."""
    state = play.state
    if any(is_down_to(state.characters[name], LOW_PERCENT) for name in fight_of(state).party):
        for spell in me.spells:
            if spell.aim == "ally" and does(spell.effects, Heal):
                return spell
    if not (bold or mighty or me.magic > 1 or not me.profile.max_stamina):
        return None
    if (mighty or len(state.foes) > 2) and (lasting := _lasting(play, me)):
        return lasting
    harmful = [s for s in me.spells if s.aim == "foe" and does(s.effects, Harm)]
    feeding = [s for s in harmful if does(s.effects, Heal) and me.hp < me.profile.max_hp]
    return next(iter(feeding or harmful), None)


def _lasting(play: Play, me: Character) -> Spell | None:
    """A spell whose status nobody bears yet, while the fight is young enough to repay it."""
    state = play.state
    if fight_of(state).round > OPENING_ROUNDS:
        return None
    everyone: list[Combatant] = [*state.characters.values(), *state.foes.values()]
    borne = {status.name for each in everyone for status in each.statuses}
    # One that also harms is a weak blow, and no use to someone who has a strong one.
    strong = any(does(s.effects, Harm) and not statuses_given(s, play.library) for s in me.spells)
    for spell in me.spells:
        if strong and does(spell.effects, Harm):
            continue
        if (gives := statuses_given(spell, play.library)) and borne.isdisjoint(gives):
            return spell
    return None
