"""T16: a blow that lands, and how the log tells of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.log import Result
from veil.core.pieces.dice import Die, parse_roll
from veil.core.words import signed
from veil.games.through.fight.attacks.damage import blow_harm
from veil.games.through.model.state import (
    Combatant,
    Event,
    Foe,
    Play,
    Record,
    State,
    get,
    put,
)
from veil.games.through.party.vitals import hp_left
from veil.games.through.present.wording import hp_result, owing_to, sources


class Extra(Record, frozen=True):
    """What a trigger added to a blow, or took from it."""

    name: str
    amount: int
    bearer: str


class Blow(Record, frozen=True):
    by: str
    to: str
    harm: int
    rolled: int = 0
    dice: tuple[Die, ...] = ()
    parried: bool = False
    """It fell on a defender whose contest passed."""
    extras: tuple[Extra, ...] = ()


class MoveLanded(Event, frozen=True):
    """G4: a blow of a named move has landed, so its effects will follow."""

    foe: str
    on: str

    def apply(self, state: State) -> State:
        foe = state.foes[self.foe]
        return put(state, replace(foe, landed=(*foe.landed, self.on)))


def strike(play: Play, striker: Combatant, struck: Combatant, parried: bool = False) -> Blow:
    roll = parse_roll(striker.profile.weapon.damage)
    by = "" if striker.name in play.state.foes else striker.name
    rolled = roll.throw(play.chance, by, f"{striker.name}'s damage, having hit {struck.name}")
    if isinstance(striker, Foe) and striker.making and struck.name not in striker.landed:
        play.emit(MoveLanded(striker.name, struck.name))
    mine, theirs = striker.profile.rules, struck.profile.rules
    harm = blow_harm(rolled.total, mine, theirs, struck.kneeling, parried)
    return Blow(striker.name, struck.name, harm, rolled.total, rolled.dice, parried)


def blow_words(state: State, blow: Blow, open_book: bool) -> str:
    """Without `open_book`, whatever rests on a hidden foe's numbers is left out."""
    striker, struck = get(state, blow.by), get(state, blow.to)
    mine, theirs = striker.profile.rules, struck.profile.rules
    see_striker, see_struck = open_book or not striker.hidden, open_book or not struck.hidden
    rolled = f"{striker.profile.weapon.damage} rolls" if blow.dice else "a flat"
    parts = [f"{rolled} {blow.rolled}"] if see_striker else []
    if mine.damage_bonus and see_striker:
        parts.append(f"{signed(mine.damage_bonus)} {sources(state, striker, 'damage_bonus')}")
    for extra in blow.extras:
        foe = state.foes.get(extra.bearer)
        if open_book or (see_struck and not (foe and foe.hidden)):
            parts.append(f"{signed(extra.amount)} from {extra.name}")
    if not see_struck:
        return f"{blow.by} wounds {blow.to} ({'; '.join(parts)})."
    if theirs.armour:
        parts.append(f"armour {theirs.armour}{owing_to(state, struck, 'armour')}")
    if blow.parried and theirs.parry:
        parts.append(f"parry {theirs.parry}{owing_to(state, struck, 'parry')}")
    if struck.kneeling:
        parts.append(f"+{theirs.kneel_damage} for kneeling")
    working = f" ({'; '.join(parts)})" if parts else ""
    left = hp_left(struck, struck.hp - blow.harm)
    return f"{blow.by} deals {blow.harm}{working}, leaving {blow.to} at {left}."


def hit_words(state: State, blows: Sequence[Blow], open_book: bool) -> str:
    """The outcome alone, to stand before the working."""
    hits = []
    for blow in blows:
        harm = f" for {blow.harm}" if open_book or not get(state, blow.to).hidden else ""
        hits.append(f"{blow.by} hits {blow.to}{harm}")
    return f"{', and '.join(hits)}."


def blow_result(state: State, by: str, to: str, harm: int) -> Result:
    """How much a blow does to a hidden foe would give its armour away."""
    struck, weapon = get(state, to), get(state, by).profile.weapon_name
    if struck.hidden:
        return Result(by, to, weapon)
    return hp_result(struck, harm, struck.hp - harm, by, weapon)


def blow_dice(state: State, blows: Sequence[Blow]) -> tuple[Die, ...]:
    return tuple(die for blow in blows if not get(state, blow.by).hidden for die in blow.dice)
