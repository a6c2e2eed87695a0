"""What the planner is told of Beyond the Veil."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.content.rules import Trait
from veil.core.instinct import Instinct
from veil.core.pieces.cards import deck_with
from veil.core.play import Seat
from veil.games.beyond.bot import knowledge
from veil.games.beyond.bot.big_hands import goals_of, promise
from veil.games.beyond.bot.shrewd import ShrewdBot
from veil.games.beyond.bot.tactics import move_by
from veil.games.beyond.bot.threat import threat
from veil.games.beyond.checks.calls import Check
from veil.games.beyond.checks.deck import without
from veil.games.beyond.conflict.turns import EndTurn, Flee
from veil.games.beyond.hands.playing import PlayHand
from veil.games.beyond.model.content import Item
from veil.games.beyond.model.effects import Heal
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import SHARED, Character, Command, Deck, Opponent, State
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.moves import seats
from veil.games.beyond.party.gear import Stow
from veil.games.beyond.party.shops import Sell
from veil.kit.instincts import COIN, in_reserve, varied, vigour
from veil.kit.triggers.ledger import offered_to

_PROMISE, _CARD, _STACK = 0.015, 0.02, 0.15
_POINT = 0.04
"""In a counter that outlasts the fight, which is taken for something saved up."""
_MIDWAY_CARDS, _MIDWAY_COIN = 4, 14
_SPARE = 0.5
_MOST_DEEDS = 6


class BeyondInstinct(Instinct[State]):
    def as_seen(self, state: State) -> State:
        return knowledge.as_seen(state)

    def habit(self, state: State, seat: Seat) -> Command | None:
        play = self.game.asking(state, seat)
        return move_by(play, lambda me: ShrewdBot(play, me, bold=False))

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        """Each way to settle a draw, with the discard that is suggested, and each real deed."""
        play, asked = self.game.asking(state, seat), seats.first_to_answer(state, seat)
        if asked and (answers := seats.answers(play, asked)):
            return answers
        deeds = [
            move
            for move in seats.moves(play)
            if not isinstance(move, Check | EndTurn | Flee | Sell | Stow)
            and not (isinstance(move, PlayHand) and move.ability is None)
        ]
        return varied(deeds)

    def contenders(self, state: State, seat: Seat) -> Sequence[Command]:
        asked = seats.first_to_answer(state, seat)
        if asked is None or offered_to(state, asked.name):
            return self.shortlist(state, seat)
        if asked.draw:
            return ShrewdBot(self.game.asking(state, seat), asked, bold=False).finalists(asked.draw)
        if asked.surplus:
            return ()
        deeds = self.shortlist(state, seat)
        if state.conflict and isinstance(self.habit(state, seat), PlayHand):
            # The turn's action is still to come, so one attack stands for keeping the cards.
            hands = [move for move in deeds if isinstance(move, PlayHand)]
            deeds = [*seats.attacks(state.conflict, asked)[:1], *hands]
        return deeds[:_MOST_DEEDS]

    def round(self, state: State) -> int | None:
        return state.conflict.round if state.conflict else None

    def health(self, state: State) -> float:
        return sum([vigour(c.grit, rules_for(state, c).grit) for c in state.characters.values()])

    def means(self, state: State) -> float:
        return sum([_means(state, each) for each in state.characters.values()])

    def reserves(self, state: State) -> float:
        return sum([_reserves(state, each) for each in state.characters.values()])

    def purse(self, state: State) -> float:
        return COIN * sum([each.coin for each in state.characters.values()])

    def threat(self, state: State) -> float:
        return threat(state)

    def progress(self, began: State, now: State) -> float:
        whole = sum([foe.most for foe in _foes(began)])
        return 1 - sum([foe.wounds for foe in _foes(now)]) / whole if whole else 1

    def build(self, state: State, character: str) -> State:
        who = state.characters[character]
        kept = [c for c in who.items if c.equipped or not (c.item.slots or c.item.effects)]
        lasting = Character(
            *(who.name, "", who.aspect, who.scores, 1, who.class_id, who.class_, who.abilities),
            level=who.level,
            items=tuple(sorted(kept, key=lambda each: each.id)),
            statuses=tuple(s for s in who.statuses if s.status.lasts in ("session", "forever")),
            ruling=who.ruling,
        )
        return _alone(lasting, state.rules)

    def midway(self, build: State, chance: Chance) -> State:
        [who] = build.characters.values()
        rules, deck = rules_for(build, who), deck_with(build.rules.jokers)
        baize = chance.cards(deck, min(_MIDWAY_CARDS, rules.baize_size))
        grit, stacked = rules.grit - rules.grit // 4, min(chance.pick((0, 1)), rules.stacks)
        who = replace(who, grit=grit, baize=baize, coin=_MIDWAY_COIN, stacked=stacked)
        return _alone(who, build.rules)

    def usual(self, build: State, table: State) -> State:
        [who] = build.characters.values()
        return _alone(who, table.rules)

    def seasoned(self, build: State, rewards: int) -> State:
        [who] = build.characters.values()
        add = {"extra_wounds": rewards // 2, "grit": rewards // 2, "armour": rewards // 8}
        who = replace(who, ruling=Trait(name="seasoned", add=add))
        return _alone(who, build.rules)


def _alone(who: Character, rules: Rules) -> State:
    rest = Deck(without(deck_with(rules.jokers), who.baize))
    return State(rules, {SHARED if rules.decks == "shared" else who.name: rest}, {who.name: who})


def _means(state: State, who: Character) -> float:
    rules = rules_for(state, who)
    hoped = promise(frozenset(who.baize), goals_of(who.abilities, who.level), rules.jokers_wild)
    return (
        _PROMISE * hoped
        + _CARD * len(who.baize)
        + _STACK * max(rules.stacks - who.stacked, 0)
        + _POINT
        * sum([c.value for c in state.triggers.counts if c.bearer == who.name and not c.resets])
        + _stored([each.item for each in who.items if each.item.effects])
    )


def _reserves(state: State, who: Character) -> float:
    mending = [
        each.item for each in who.items if any(isinstance(e, Heal) for e in each.item.effects)
    ]
    stacks = max(rules_for(state, who).stacks - who.stacked, 0)
    return _STACK * stacks + _stored(mending)


def _stored(items: list[Item]) -> float:
    """Each takes a turn to use, so the more of one thing there are, the less another adds."""
    names = [item.name for item in items]
    return sum(
        [
            in_reserve(each.price) * _SPARE ** names[:n].count(each.name)
            for n, each in enumerate(items)
        ]
    )


def _foes(state: State) -> Iterable[Opponent]:
    return state.conflict.foes.values() if state.conflict else ()


INSTINCT = BeyondInstinct
