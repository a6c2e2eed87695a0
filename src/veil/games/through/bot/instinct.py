"""What the planner is told of Through the Veil."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor, tanh

from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.content.rules import Trait
from veil.core.instinct import Instinct
from veil.core.memo import by_identity
from veil.core.pieces.dice import parse_roll
from veil.core.play import Seat
from veil.games.through.bot import knowledge
from veil.games.through.bot.contenders import is_a_contender
from veil.games.through.bot.tactics import next_move
from veil.games.through.fight.attacks.damage import blow_harm
from veil.games.through.fight.declaring import Declare
from veil.games.through.magic.casting import HoldSpell
from veil.games.through.model.content import ASK_ME, Carried, Status
from veil.games.through.model.questions import own
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import Character, Command, Foe, State, whole
from veil.games.through.moves import unasked
from veil.games.through.moves.gather import decided_by
from veil.games.through.moves.owed import first_decision
from veil.games.through.party.gear import place_of
from veil.games.through.party.shops import Buy, trades
from veil.kit.instincts import COIN, attrition, in_reserve, varied, vigour

_MEMORY, _DOOM, _MAGIC, _STAMINA = 0.6, 0.3, 0.06, 0.01
_STORE, _SPARE = 0.6, 0.03
"""The first of a thing that is used up, as a part of what its price suggests, and each further."""
_SIP = 0.7
"""The part of its healing that a sip is worth while it is still in the flask."""
_TRICK = 0.8
"""About what each thing with a trigger adds to a blow."""
_CONTESTS = 0.8
"""About how often a round brings an attack to contest."""
_MENACE = 0.85
"""Fitted so that cautious bots lose half of the boss fights whose threat is all they can bear."""
_MOOD = 0.15
"""A status that lasts until a bonfire, for good or ill."""


class ThroughInstinct(Instinct[State]):
    def as_seen(self, state: State) -> State:
        return knowledge.as_seen(state, self.game.library)

    def habit(self, state: State, seat: Seat) -> Command | None:
        return next_move(self.game.asking(state, seat), bold=False)

    def is_called_on(self, state: State, seat: Seat) -> bool:
        return bool(unasked.reminders(self.game.asking(state, seat)))

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        play = self.game.asking(state, seat)
        if decision := first_decision(state, seat):
            return varied(filter(_is_a_deed, decided_by(play, decision)))
        found: list[Command] = []
        for who in own(play):
            found += [each for each in unasked.gear_changes(play, who) if each.in_use]
            found += [each for each in trades(play, who) if isinstance(each, Buy)]
            found += [*unasked.sips(play, who), *unasked.item_uses(play, who)]
            found += unasked.mendings(state, who)
        return found

    def contenders(self, state: State, seat: Seat) -> Sequence[Command]:
        listed = self.shortlist(state, seat)
        return [move for move in listed if is_a_contender(move, listed, state, self.game.library)]

    def drilled(self, state: State) -> State:
        characters = {name: _drilled(who) for name, who in state.characters.items()}
        return replace(state, characters=characters)

    def round(self, state: State) -> int | None:
        return state.fight.round if state.fight else None

    def health(self, state: State) -> float:
        return sum([vigour(who.hp, who.profile.max_hp) for who in state.characters.values()])

    def means(self, state: State) -> float:
        return sum([_means(who, state.fight is not None) for who in state.characters.values()])

    def reserves(self, state: State) -> float:
        return sum([_reserves(who) for who in state.characters.values() if not who.gone])

    def purse(self, state: State) -> float:
        return COIN * sum([who.coin for who in state.characters.values()])

    def threat(self, state: State) -> float:
        if not (state.fight and state.fight.party and state.foes):
            return 0
        party = [state.characters[name] for name in state.fight.party]
        foes = [(foe.hp + foe.stamina / 2, _harm(foe, party)) for foe in state.foes.values()]
        work = sum([health for health, _ in foes])
        rounds = work / sum([_blow(who) for who in party])
        harm = attrition(foes, sum([_blow(who) * _tempo(who, rounds) for who in party]))
        return _MENACE * harm * len(party) / sum([who.profile.max_hp for who in party])

    def progress(self, began: State, now: State) -> float:
        whole = sum([foe.profile.max_hp for foe in began.foes.values()])
        return 1 - sum([foe.hp for foe in now.foes.values()]) / whole if whole else 1

    def build(self, state: State, character: str) -> State:
        who = state.characters[character]
        kept = [c for c in who.items if c.in_use or not (place_of(c.item) or c.item.use)]
        bare = replace(who, seat="", notes="", coin=0, orders=ASK_ME, flask_recalled=None)
        bare = replace(bare, items=tuple(sorted(kept, key=lambda each: each.item.name)))
        return _alone(bare, state.rules)

    def midway(self, build: State, chance: Chance) -> State:
        [who] = build.characters.values()
        return replace(build, characters={who.name: replace(who, hp=who.hp - who.hp // 5)})

    def usual(self, build: State, table: State) -> State:
        [who] = build.characters.values()
        who = replace(who, rolled_hp=who.resources.hp * (table.rules.hp_die + 1) // 2)
        return _alone(who, table.rules)

    def seasoned(self, build: State, rewards: int) -> State:
        [who] = build.characters.values()
        pool = "extra_magic" if who.spells else "extra_stamina"
        add = {pool: rewards // 3, "damage_bonus": rewards // 2, "spell_bonus": rewards // 3}
        add |= {"combat_bonus": rewards // 4, "armour": rewards // 8}
        return _alone(replace(who, ruling=Trait(name="seasoned", add=add)), build.rules)


def _alone(who: Character, rules: Rules) -> State:
    return State({who.name: whole(who, rules)}, rules=rules)


def _is_a_deed(move: Command) -> bool:
    """Not a standing order, and no running from friends."""
    if isinstance(move, Declare):
        return move.action not in ("flee", "disengage")
    return move.purpose() != "orders" and not isinstance(move, HoldSpell)


def _drilled(who: Character) -> Character:
    """The cautious habits, wherever a player has left no order of their own."""
    orders = who.orders
    if orders.contest == "ask":
        orders = replace(orders, contest=1, keep=int("kneel" in who.compulsions))
    if orders.both_pass == "ask":
        orders = replace(orders, both_pass="damage")
    return replace(who, orders=orders)


def _sip(who: Character) -> float:
    rules = who.profile.rules
    return _SIP * min(((rules.flask_die + 1) / 2 + rules.flask_bonus) / who.profile.max_hp, 0.6)


def _reserves(who: Character) -> float:
    return _sip(who) * who.flask + (_MAGIC * who.magic if who.spells else 0)


def _means(who: Character, fighting: bool) -> float:
    """Dice and sips count as they are spent, so that a larger pool must prove itself in bouts."""
    if who.gone:
        return -1
    stores = {each.item.name: each.item.price for each in who.items if each.item.use}
    spares = sum([1 for each in who.items if each.item.use]) - len(stores)
    return (
        _MEMORY * (1 + who.humanity)
        - _DOOM * who.dooms
        - _MAGIC * (who.profile.max_magic - who.magic)
        - _STAMINA * (who.profile.max_stamina - who.stamina if fighting else 0)
        - _sip(who) * (who.profile.rules.flask_sips - who.flask)
        + _STORE * sum(map(in_reserve, stores.values()))
        + _SPARE * spares
        + _MOOD * sum([_leaning(each) for each in who.statuses if each.until == "bonfire"])
    )


def _leaning(status: Status) -> int:
    """More of nearly any rule value is better."""
    return min(max(sum(status.add.values()), -1), 1)


def _chance(aim: int) -> float:
    return min(max(aim, 3), 10) / 10


def _blow(who: Character) -> float:
    """With no heed to statuses, which will soon be over."""
    return _steady_blow(who.items, who.profile.weapon.damage) * _chance(who.profile.aim)


@by_identity
def _steady_blow(items: tuple[Carried, ...], bare: str) -> float:
    arms = (each.item.weapon.damage for each in items if each.in_use and each.item.weapon)
    bonus = sum([each.item.add.get("damage_bonus", 0) for each in items])
    tricks = sum([bool(each.item.triggers) for each in items])
    return max(_middle(next(arms, bare)) + bonus + _TRICK * tricks, 1)


def _tempo(who: Character, rounds: float) -> float:
    """Blows a round. A die in hand is one more, in a contest; `rounds` is at one blow a round."""
    rules = who.profile.rules
    if rules.free_contest or rules.stamina_regain > 1:
        return 1 + _CONTESTS
    spare = max(who.stamina - 1, 0) + who.magic
    return 1 + _CONTESTS * tanh(2 * spare / rounds)


def _harm(foe: Foe, party: Sequence[Character]) -> float:
    """In a round, by its own weapon: one that is knocked away is soon back."""
    middle, its = _middle(foe.kind.weapon.damage), foe.profile.rules
    rolls = floor(middle), ceil(middle)
    harms = [blow_harm(roll, its, who.profile.rules) for who in party for roll in rolls]
    blow = max(sum(harms) / len(harms), 1)
    sweeping = any(move.at == "everyone" for move in foe.kind.moves.values())
    return _chance(foe.profile.aim) * blow * (len(party) if sweeping else 1)


@lru_cache(maxsize=256)
def _middle(damage: str) -> float:
    return max(sum(parse_roll(damage).span()) / 2, 1)


INSTINCT = ThroughInstinct
