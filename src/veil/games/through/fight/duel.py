"""The plain duel that odds and benchmarks use, played on the real engine under standing orders."""

from typing import Literal

from msgspec import Struct

from veil.core.budget import Unlimited
from veil.core.chance import Chance
from veil.core.game import Outcome
from veil.core.play import Play, Seat
from veil.games.through.fight.fights import FightBegan, FoesArrived, foe_of
from veil.games.through.fight.rounds import carry_on
from veil.games.through.model.content import Carried, FoeKind, Item, Library, Orders, Weapon
from veil.games.through.model.rules import PAIR_SUM, Rules
from veil.games.through.model.state import Character, State, in_fight, put, whole

FIRST, SECOND = "First", "Second"
MAX_ROUNDS = 100_000
_GM = Seat("gm", "GM", "gm")
_LIBRARY = Library(game="through")


class Fighter(Struct, frozen=True, kw_only=True):
    """`stat` is the number to roll under. `attack` and `contest` are the dice spent."""

    hp: int = 16
    stat: int = 5
    stamina: int = 3
    damage: str = "d6"
    attack: int = 1
    contest: int = 1


def _kind(fighter: Fighter, name: str) -> FoeKind:
    # A stat stays within 1 to 9 (T3), so any more or less is a bonus to the roll (T8).
    stat = min(max(fighter.stat, 1), PAIR_SUM - 1)
    return FoeKind(
        name=name,
        add={"combat_bonus": fighter.stat - stat} if stat != fighter.stat else {},
        hp=fighter.hp,
        stamina=fighter.stamina,
        stat=stat,
        weapon=Weapon(damage=fighter.damage),
        orders=Orders(attack=fighter.attack, contest=fighter.contest),
    )


def set_up(first: Fighter, second: Fighter, rules: Rules, rounds: int = MAX_ROUNDS) -> State:
    """The duel before its first round. It will be broken off after `rounds` of them."""
    like = foe_of(_kind(first, FIRST), FIRST, _LIBRARY)
    blade = Carried(item=Item(name="a blade", weapon=like.kind.weapon), in_use=True)
    who = Character(
        FIRST,
        orders=like.orders,
        resources=like.resources,
        rolled_hp=like.rolled_hp,
        traits=like.traits,
        items=(blade,),
    )
    state = FightBegan((FIRST,)).apply(put(State(rules=rules), whole(who, rules)))
    state = FoesArrived((foe_of(_kind(second, SECOND), SECOND, _LIBRARY),)).apply(state)
    return in_fight(state, patience=rounds + 1)


def fight(start: State, chance: Chance) -> Outcome[State]:
    """Plays on until someone falls, by the loop that follows every command at a table."""
    play = Play(start, _GM, _LIBRARY, chance, Unlimited(chance))
    carry_on(play)
    return Outcome(play.events, play.state)


def winner(state: State) -> Literal["first", "second", "both", "neither"]:
    """`both` is that both fell, and `neither` that the duel was broken off."""
    if state.characters[FIRST].hp:
        return "neither" if state.foes else "first"
    return "second" if state.foes else "both"
