"""Carries out effects. It never refuses: what cannot apply to someone passes them by."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct

from veil.core.budget import DICE_SHOWN
from veil.core.language.values import amount
from veil.core.memo import by_identity
from veil.core.pieces.dice import Rolled, parse_roll
from veil.core.play import Occasion
from veil.core.words import slug
from veil.games.through.death.compulsions import dreamers, meet
from veil.games.through.death.death import compel, fall_if_slain, forget, unheld
from veil.games.through.death.kneeling import kneel_if_spent
from veil.games.through.fight.attacks.blows import strike
from veil.games.through.fight.fights import bring_in
from veil.games.through.fight.foes.mighty import unbalance
from veil.games.through.fight.parting import Parted
from veil.games.through.model import effects as do
from veil.games.through.model.content import MAX_ITEMS, MAX_SPELLS, Carried, Library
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
from veil.games.through.party.vitals import Harmed, PoolChanged, PoolName, Slain, heal
from veil.games.through.triggers.noticing import is_awaited, notice, notice_harm
from veil.games.through.triggers.terms import ThroughTerms
from veil.kit.party import MAX_PARTY
from veil.kit.triggers.dialect import BorneTrigger, Situation
from veil.kit.triggers.firing import change_counter
from veil.kit.triggers.ledger import TABLE, Narrated


class Source(Struct, frozen=True):
    """Where effects come from: who set them off, at whom, and a spell's `[dice]` and `[sum]`."""

    user: str
    target: str
    cause: str = ""
    dice: int = 1
    sum: int = 1
    occasion: Occasion | None = None
    """What a trigger fired at."""


class ThroughDialect(ThroughTerms):
    def enact(self, play: Play, effect: do.AnyEffect, situation: Situation[State]) -> None:
        me, occasion = situation.me, situation.occasion
        enact(play, [effect], Source(me, occasion.other, situation.cause, occasion=occasion))

    def targets(
        self, state: State, each: BorneTrigger[do.AnyEffect], occasion: Occasion
    ) -> list[str]:
        """Nobody is asked who has fallen, or about what would be done to the fallen."""
        source = Source(each.bearer, occasion.other, occasion=occasion)
        sides = _sides(state, each.bearer)
        aimed = [effect for effect in each.trigger.effects if isinstance(effect, do.Hostile)]
        reached = [_reached(effect, source, sides) for effect in aimed if effect.to != "self"]
        lands = not reached or any(stands(state, name) for names in reached for name in names)
        return [""] if lands and stands(state, each.bearer) else []


@by_identity
def dialect_of(library: Library) -> ThroughDialect:
    return ThroughDialect(library)


class _Amounts(Situation[State]):
    """The scope of one effect, whose dice are in the GM's hand unless a character caused it."""

    def __init__(self, play: Play, source: Source) -> None:
        cast: dict[str, int | str] = {"dice": source.dice, "sum": source.sum}
        occasion = source.occasion or Occasion("", source.user, source.target, cast)
        super().__init__(dialect_of(play.library), play.state, source.user, occasion, source.cause)
        self._dice = play.chance

    def roll(self, notation: str) -> int:
        by = self.me if self.cause and self.me in self.state.characters else ""
        rolled = parse_roll(notation).throw(self._dice, by, self.cause or "the story")
        self.rolled += rolled.dice
        return rolled.total


def enact(play: Play, effects: Iterable[do.AnyEffect], source: Source) -> None:
    before = play.state
    sides = _sides(before, source.user)
    secret = source.user in before.foes and before.foes[source.user].hidden
    for effect in effects:
        if isinstance(effect, do.Meet):
            if dreamers(play.state) or is_awaited(play, "meet"):
                meet(play, effect.who)
        elif isinstance(effect, do.Say):
            play.emit(Narrated(effect.text))
        elif isinstance(effect, do.Summon):
            _summon(play, effect, source, secret)
        elif isinstance(effect, do.Count):
            _count(play, effect, _reached(effect, source, sides), source)
        elif names := [
            n for n in _reached(effect, source, sides) if _within_reach(play.state, n, source)
        ]:
            rolled = _amount(play, effect, source)
            # Everyone whom it reaches has an event, and each event would hold every die.
            if secret or len(rolled.dice) > DICE_SHOWN:
                rolled = Rolled(rolled.total, ())
            for name in names:
                _touch(play, effect, name, rolled, source, name in sides["foes"])


def _within_reach(state: State, name: str, source: Source) -> bool:
    """T27: nothing of a foe's doing touches one who has rolled clear."""
    clear = state.fight and name in state.fight.clear and source.user not in state.characters
    return stands(state, name) and not (clear and source.user)


def _summon(play: Play, effect: do.Summon, source: Source, hidden: bool) -> None:
    kind, room = play.library.foes.get(effect.foe), MAX_PARTY - len(play.state.names)
    if kind and play.state.fight and (count := min(_amount(play, effect, source).total, room)) > 0:
        bring_in(play, [kind] * count, hidden)


def is_wasted(play: Play, effects: Iterable[do.AnyEffect], source: Source) -> bool:
    """Whether effects only mend, and reach nobody who needs it."""
    for effect in effects:
        names = _reached(effect, source, _sides(play.state, source.user))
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
    return True


def _sides(state: State, user: str) -> dict[str, list[str]]:
    """A parting trigger's bearer has already left the fight."""
    fight = state.fight
    if fight is None or stands(state, user):
        ours, theirs = allies(state, user), enemies(state, user)
    elif user == TABLE or user in state.characters:
        ours, theirs = list(fight.party), list(state.foes)
    else:
        ours, theirs = list(state.foes), list(fight.party)
    return {
        "party": ours,
        "foes": theirs,
        "friends": [name for name in ours if name != user],
        "engaged": engaged_with(fight, user) if fight else [],
    }


def _reached(effect: do.AnyEffect, source: Source, sides: dict[str, list[str]]) -> list[str]:
    to, occasion = effect.to, source.occasion
    if occasion:
        to = do.reach_in_trigger(effect, occasion.moment, occasion.who in sides["foes"])
    them = occasion.who if occasion else source.target
    if occasion and source.user == TABLE and to == "self":
        to = "them" if them else "party"
    return sides.get(to, [{"self": source.user, "them": them}.get(to, source.target)])


def _amount(play: Play, effect: do.AnyEffect, source: Source) -> Rolled:
    """One roll serves everyone whom the effect reaches."""
    if not (written := do.amount_in(effect)):
        return Rolled(0, ())
    scope = _Amounts(play, source)
    in_formula = source.occasion and do.is_formula(written)
    notation = "" if in_formula else do.as_notation(written, source.dice, source.sum)
    total = scope.roll(notation) if notation else amount(written, scope)
    return Rolled(total, tuple(scope.rolled))


def _count(play: Play, effect: do.Count, names: list[str], source: Source) -> None:
    """The fallen keep their counters, and a shared one moves only once."""
    by, state = _amount(play, effect, source).total, play.state
    counter = play.library.counters.get(effect.counter)
    here = [name for name in names if name in state.names]
    for name in [TABLE] if counter and counter.shared else here:
        hidden = name in state.foes and state.foes[name].hidden
        change_counter(play, dialect_of(play.library), effect.counter, name, by, hidden)


def _touch(
    play: Play, effect: do.OnSomeone, name: str, rolled: Rolled, source: Source, hostile: bool
) -> None:
    who, amount, statuses = get(play.state, name), max(rolled.total, 0), play.library.statuses
    match effect:
        case do.Harm() | do.Strike() | do.Kill():
            _harm(play, effect, who, rolled, source, hostile)
        case do.Damage():
            pass  # Only a blow in hand can take it: see `fight/attacks/watching.py`.
        case do.Heal():
            heal(play, name, amount, source.cause, rolled.dice, source.user)
        case do.Restore():
            play.emit(PoolChanged(name, effect.pool, amount))
        case do.Drain():
            drain(play, name, effect.pool, amount)
        case do.Afflict():
            if status := statuses.get(effect.status):
                play.emit(StatusGained(name, counting(status, amount)))
                notice(play, "status", name, status=effect.status)
        case do.Cure():
            cured = statuses.get(effect.status)
            if cured and any(each.name == cured.name for each in who.statuses):
                play.emit(StatusLifted(name, cured.name))
        case do.Shove():
            unbalance(play, name)
            if play.state.fight and engaged_with(play.state.fight, name):
                play.emit(Parted(name))
        case _ if not isinstance(who, Character):
            pass
        case do.Forget() | do.Compel():
            _hollow(play, effect, play.state.characters[name])
        case _:
            _reward(play, effect, play.state.characters[name], rolled.total)


def _harm(
    play: Play,
    effect: do.Harm | do.Strike | do.Kill,
    who: Combatant,
    rolled: Rolled,
    source: Source,
    hostile: bool,
) -> None:
    name, by, harm = who.name, source.user if hostile else "", 0
    if isinstance(effect, do.Kill):
        play.emit(Slain(name))
    elif isinstance(effect, do.Harm):
        extra = who.profile.rules.kneel_damage if who.kneeling and hostile else 0
        harm = max(rolled.total, 0) + extra
        play.emit(Harmed(name, harm, source.cause, rolled.dice, extra))
    elif stands(play.state, source.user):
        striker = get(play.state, source.user)
        blow = strike(play, striker, who)
        harm, dice = blow.harm, () if striker.hidden else blow.dice[:DICE_SHOWN]
        play.emit(Harmed(name, harm, source.cause, dice))
    notice_harm(play, name, by, harm)
    fall_if_slain(play, name, by)


def drain(play: Play, name: str, pool: PoolName, amount: int) -> None:
    had = get(play.state, name).stamina
    play.emit(PoolChanged(name, pool, -amount))
    if pool == "stamina" and had and play.state.fight:
        kneel_if_spent(play, name)
        if amount >= had:
            notice(play, "exhausted", name)


def _take(play: Play, effect: do.Take, who: Character) -> None:
    """The party's belongings count as one, as they do for a scene's `has-` facts."""
    holders = [who] if effect.to == "party" else [who, *play.state.characters.values()]
    for holder in holders:
        if held := next((c for c in holder.items if c.id == effect.item), None):
            play.emit(ItemLost(holder.name, held.item.name, "gives up"))
            return


def _reward(play: Play, effect: do.OnCharacter, who: Character, amount: int) -> None:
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


def _hollow(play: Play, effect: do.Forget | do.Compel, who: Character) -> None:
    if isinstance(effect, do.Forget):
        named = [each for each in who.memories if slug(each.kind) == effect.memory]
        if who.memories:
            forget(play, who.name, play.chance.pick(named or who.memories))
    elif left := [id for id in unheld(who, play.library) if effect.compulsion in ("", id)]:
        compel(play, who.name, play.chance.pick(left))
