"""What the planner is told of Beyond the Veil."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.instinct import Instinct
from veil.core.pieces.cards import deck_with
from veil.core.play import Seat
from veil.games.beyond.bot import knowledge
from veil.games.beyond.bot.big_hands import goals_of, promise
from veil.games.beyond.bot.tactics import next_move
from veil.games.beyond.checks.calls import Check
from veil.games.beyond.conflict.damage import blow_cost, hit_wounds
from veil.games.beyond.conflict.turns import EndTurn, Flee
from veil.games.beyond.hands.playing import PlayHand
from veil.games.beyond.model.state import SHARED, Character, Command, Deck, State, in_the_fray
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.moves import seats
from veil.games.beyond.party.gear import Stow
from veil.games.beyond.party.shops import Sell
from veil.kit.instincts import COIN, attrition, in_reserve, varied, vigour

_HITS, _LANDS = 0.85, 0.35
"""About how much of an attack a round brings, with hands, and how often a defence fails."""
_PROMISE, _CARD, _STACK = 0.015, 0.015, 0.1
_MIDWAY_CARDS = 4


class BeyondInstinct(Instinct[State]):
    def as_seen(self, state: State) -> State:
        return knowledge.as_seen(state)

    def habit(self, state: State, seat: Seat) -> Command | None:
        return next_move(self.game.asking(state, seat), bold=False)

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

    def round(self, state: State) -> int | None:
        return state.conflict.round if state.conflict else None

    def health(self, state: State) -> float:
        return sum([vigour(c.grit, rules_for(state, c).grit) for c in state.characters.values()])

    def means(self, state: State) -> float:
        return sum([_means(state, each) for each in state.characters.values()])

    def purse(self, state: State) -> float:
        return COIN * sum([each.coin for each in state.characters.values()])

    def threat(self, state: State) -> float:
        if state.conflict is None or not (party := in_the_fray(state)):
            return 0
        own = [rules_for(state, each) for each in party]
        foes = []
        for foe in state.conflict.foes.values():
            rules = rules_for(state, party[0], foe)
            blows = max(sum([each.from_party <= len(party) for each in foe.foe.attacks]), 1)
            foes.append((foe.wounds, _LANDS * blows * max(blow_cost(rules, foe), 1)))
        pace = _HITS * sum([hit_wounds(each, False) for each in own])
        return attrition(foes, pace) * len(own) / sum([each.grit for each in own])

    def build(self, state: State, character: str) -> State:
        who = state.characters[character]
        kept = [c for c in who.items if c.equipped or not (c.item.slots or c.item.effects)]
        lasting = Character(
            *(who.name, "", who.aspect, who.scores, 0, who.class_id, who.class_, who.abilities),
            level=who.level,
            items=tuple(sorted(kept, key=lambda each: each.id)),
            statuses=tuple(s for s in who.statuses if s.status.lasts in ("session", "forever")),
            ruling=who.ruling,
        )
        return State(state.rules, characters={who.name: lasting})

    def midway(self, build: State, chance: Chance) -> State:
        [who] = build.characters.values()
        rules, deck = rules_for(build, who), deck_with(build.rules.jokers)
        baize = chance.cards(deck, min(_MIDWAY_CARDS, rules.baize_size))
        rest = Deck(tuple(card for card in deck if card not in baize))
        who = replace(who, grit=rules.grit - rules.grit // 5, baize=baize)
        owner = SHARED if build.rules.decks == "shared" else who.name
        return replace(build, characters={who.name: who}, decks={owner: rest})


def _means(state: State, who: Character) -> float:
    rules = rules_for(state, who)
    hoped = promise(frozenset(who.baize), goals_of(who.abilities, who.level), rules.jokers_wild)
    return (
        _PROMISE * hoped
        + _CARD * len(who.baize)
        - _STACK * who.stacked
        + sum([in_reserve(each.item.price) for each in who.items if each.item.effects])
    )


INSTINCT = BeyondInstinct
