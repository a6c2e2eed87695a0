"""Carries out effects. It never refuses: what cannot apply to someone passes them by."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct

from veil.core.budget import DICE_SHOWN
from veil.core.pieces.dice import Rolled
from veil.games.through.death.compulsions import dreamers, meet
from veil.games.through.death.death import fall_if_slain
from veil.games.through.death.kneeling import kneel_if_spent
from veil.games.through.fight.maneuvers import Parted
from veil.games.through.model import effects as do
from veil.games.through.model.content import MAX_ITEMS, MAX_SPELLS, Carried
from veil.games.through.model.state import (
    Character,
    Combatant,
    Play,
    State,
    allies,
    enemies,
    engaged_with,
    get,
    stands,
)
from veil.games.through.party.gear import CoinChanged, ItemGained, ItemLost, SpellLearned
from veil.games.through.party.growth import award_level, befriend, can_level, engraft, has_room
from veil.games.through.party.statuses import StatusGained, StatusLifted, counting
from veil.games.through.party.vitals import Harmed, Healed, PoolChanged, Slain


class Source(Struct, frozen=True):
    """Where effects come from: who set them off, at whom, and a spell's `[dice]` and `[sum]`."""

    user: str
    target: str
    cause: str = ""
    dice: int = 1
    sum: int = 1


def enact(play: Play, effects: Iterable[do.AnyEffect], source: Source) -> None:
    before = play.state
    sides = _sides(before, source.user)
    secret = source.user in before.foes and before.foes[source.user].hidden
    for effect in effects:
        if isinstance(effect, do.Meet):
            if dreamers(play.state):
                meet(play, effect.who)
            continue
        one = source.target if effect.to == "target" else source.user
        names = [name for name in sides.get(effect.to, [one]) if stands(play.state, name)]
        if not names:
            continue
        rolled = _amount(play, effect, source)
        # Everyone whom it reaches has an event, and each event would hold every die.
        if secret or len(rolled.dice) > DICE_SHOWN:
            rolled = Rolled(rolled.total, ())
        for name in names:
            _touch(play, effect, name, rolled, source, name in sides["foes"])


def is_wasted(play: Play, effects: Iterable[do.AnyEffect], source: Source) -> bool:
    """Whether effects only mend, and reach nobody who needs it."""
    for effect in effects:
        one = source.target if effect.to == "target" else source.user
        names = _sides(play.state, source.user).get(effect.to, [one])
        if any(_matters(play, effect, get(play.state, name)) for name in names):
            return False
    return True


def _matters(play: Play, effect: do.AnyEffect, who: Combatant) -> bool:
    profile = who.profile
    match effect:
        case do.Heal():
            return who.hp < profile.max_hp
        case do.Restore():
            room = {
                "stamina": profile.max_stamina - who.stamina,
                "magic": profile.max_magic - who.magic,
                "flask": profile.rules.flask_sips - who.flask,
            }
            return room[effect.pool] > 0
        case do.Cure():
            cured = play.library.statuses.get(effect.status)
            return cured is not None and any(each.name == cured.name for each in who.statuses)
        case do.Harm() | do.Kill() | do.Drain() | do.Afflict() | do.Shove() | do.Meet():
            return True
        case do.Give() | do.Take() | do.Coin() | do.Teach():
            return True
        case do.Level() | do.Engraft() | do.Befriend():
            return True
        case _:
            assert_never(effect)


def _sides(state: State, user: str) -> dict[str, list[str]]:
    return {"party": allies(state, user), "foes": enemies(state, user)}


def _formula(effect: do.AnyEffect) -> str:
    match effect:
        case do.Harm() | do.Heal() | do.Restore() | do.Drain() | do.Coin():
            return effect.amount
        case do.Afflict():
            return effect.rounds
        case do.Kill() | do.Cure() | do.Shove() | do.Meet():
            return "0"
        case do.Give() | do.Take() | do.Teach() | do.Level() | do.Engraft() | do.Befriend():
            return "0"
        case _:
            assert_never(effect)


def _amount(play: Play, effect: do.AnyEffect, source: Source) -> Rolled:
    """One roll serves everyone whom the effect reaches."""
    by = source.user if source.cause and source.user in play.state.characters else ""
    roll = do.amount_of(_formula(effect), source.dice, source.sum)
    return roll.throw(play.chance, by, source.cause or "the story")


def _touch(
    play: Play, effect: do.OnSomeone, name: str, rolled: Rolled, source: Source, hostile: bool
) -> None:
    who, amount, statuses = get(play.state, name), max(rolled.total, 0), play.library.statuses
    match effect:
        case do.Harm():
            extra = who.profile.rules.kneel_damage if who.kneeling and hostile else 0
            play.emit(Harmed(name, amount + extra, source.cause, rolled.dice, extra))
            fall_if_slain(play, name)
        case do.Kill():
            play.emit(Slain(name))
            fall_if_slain(play, name)
        case do.Heal():
            play.emit(Healed(name, amount, source.cause, rolled.dice))
        case do.Restore():
            play.emit(PoolChanged(name, effect.pool, amount))
        case do.Drain():
            play.emit(PoolChanged(name, effect.pool, -amount))
            if effect.pool == "stamina" and who.stamina and play.state.fight:
                kneel_if_spent(play, name)
        case do.Afflict():
            if status := statuses.get(effect.status):
                play.emit(StatusGained(name, counting(status, amount)))
        case do.Cure():
            cured = statuses.get(effect.status)
            if cured and any(each.name == cured.name for each in who.statuses):
                play.emit(StatusLifted(name, cured.name))
        case do.Shove():
            if play.state.fight and engaged_with(play.state.fight, name):
                play.emit(Parted(name))
        case _:
            if isinstance(who, Character):
                _reward(play, effect, who, rolled.total)


def _take(play: Play, effect: do.Take, who: Character) -> None:
    """The party's belongings count as one, as they do for a scene's `has-` facts."""
    holders = [who] if effect.to == "party" else [who, *play.state.characters.values()]
    for holder in holders:
        if held := next((c for c in holder.items if c.id == effect.item), None):
            play.emit(ItemLost(holder.name, held.item.name, "gives up"))
            return


def _reward(play: Play, effect: do.Reward, who: Character, amount: int) -> None:
    library, name = play.library, who.name
    match effect:
        case do.Give():
            if (item := library.items.get(effect.item)) and len(who.items) < MAX_ITEMS:
                play.emit(ItemGained(name, Carried(id=effect.item, item=item)))
        case do.Take():
            _take(play, effect, who)
        case do.Coin():
            if amount:
                play.emit(CoinChanged(name, amount))
        case do.Teach():
            if (spell := library.spells.get(effect.spell)) and len(who.spells) < MAX_SPELLS:
                play.emit(SpellLearned(name, spell))
        case do.Level():
            if can_level(play.state, who):
                award_level(play, name)
        case do.Engraft():
            if (graft := library.grafts.get(effect.graft)) and has_room(who):
                engraft(play, name, graft)
        case do.Befriend():
            if (friend := library.friends.get(effect.friend)) and has_room(who):
                befriend(play, name, friend)
        case _:
            assert_never(effect)
