"""What the planner is told of Through the Veil."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.instinct import Instinct
from veil.core.pieces.dice import parse_roll
from veil.core.play import Seat
from veil.games.through.bot import knowledge
from veil.games.through.bot.tactics import next_move
from veil.games.through.fight.declaring import Declare
from veil.games.through.magic.casting import HoldSpell
from veil.games.through.model.content import ASK_ME
from veil.games.through.model.questions import own
from veil.games.through.model.state import Character, Combatant, Command, State, whole
from veil.games.through.moves import unasked
from veil.games.through.moves.gather import decided_by
from veil.games.through.moves.owed import first_decision
from veil.games.through.party.gear import place_of
from veil.games.through.party.shops import Buy, trades
from veil.kit.instincts import COIN, attrition, in_reserve, varied, vigour

_MEMORY, _DOOM, _MAGIC, _STAMINA = 0.6, 0.3, 0.06, 0.02
_SIP = 0.7
"""The part of its healing that a sip is worth while it is still in the flask."""
_THROUGH = 0.8
"""About how many good rolls draw blood, once contests and ties are over."""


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

    def round(self, state: State) -> int | None:
        return state.fight.round if state.fight else None

    def health(self, state: State) -> float:
        return sum([vigour(who.hp, who.profile.max_hp) for who in state.characters.values()])

    def means(self, state: State) -> float:
        return sum([_means(who, state.fight is not None) for who in state.characters.values()])

    def purse(self, state: State) -> float:
        return COIN / 2 * sum([who.coin for who in state.characters.values()])

    def threat(self, state: State) -> float:
        if not (state.fight and state.fight.party and state.foes):
            return 0
        party = [state.characters[name] for name in state.fight.party]
        foes = [(foe.hp + foe.stamina / 2, _blow(foe)) for foe in state.foes.values()]
        harm = attrition(foes, sum([_blow(who) for who in party]))
        return harm * len(party) / sum([who.profile.max_hp for who in party])

    def build(self, state: State, character: str) -> State:
        who = state.characters[character]
        kept = [c for c in who.items if c.in_use or not (place_of(c.item) or c.item.use)]
        bare = replace(who, seat="", notes="", coin=0, orders=ASK_ME, flask_recalled=None)
        bare = replace(bare, items=tuple(sorted(kept, key=lambda each: each.item.name)))
        return State({who.name: whole(bare, state.rules)}, rules=state.rules)

    def midway(self, build: State, chance: Chance) -> State:
        [who] = build.characters.values()
        return replace(build, characters={who.name: replace(who, hp=who.hp - who.hp // 5)})


def _is_a_deed(move: Command) -> bool:
    """Not a standing order, and no running from friends."""
    if isinstance(move, Declare):
        return move.action not in ("flee", "disengage")
    return move.purpose() != "orders" and not isinstance(move, HoldSpell)


def _means(who: Character, fighting: bool) -> float:
    """Dice and sips count as they are spent, so that a larger pool must prove itself in bouts."""
    if who.gone:
        return -1
    rules = who.profile.rules
    sip = min(((rules.flask_die + 1) / 2 + rules.flask_bonus) / who.profile.max_hp, 0.6)
    return (
        _MEMORY * (1 + who.humanity)
        - _DOOM * who.dooms
        - _MAGIC * (who.profile.max_magic - who.magic)
        - _STAMINA * (who.profile.max_stamina - who.stamina if fighting else 0)
        - _SIP * sip * (rules.flask_sips - who.flask)
        + sum([in_reserve(each.item.price) for each in who.items if each.item.use])
    )


def _blow(who: Combatant) -> float:
    return _THROUGH * min(max(who.profile.aim, 3), 9) / 10 * _middle(who.profile.weapon.damage)


@lru_cache(maxsize=256)
def _middle(damage: str) -> float:
    return max(sum(parse_roll(damage).span()) / 2, 1)


INSTINCT = ThroughInstinct
