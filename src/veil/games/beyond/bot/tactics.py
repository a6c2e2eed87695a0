"""How bots play Beyond the Veil.

The cautious bot heals early, saves Stack the Deck for what would really hurt, and builds a big
hand: it gives up a cheap Check for the right card, and breaks the hand up only when it must.
The bold bot spends every hand at once, goes for the biggest foe, and pushes whatever fails.
"""

from collections.abc import Callable, Sequence
from math import inf

from veil.core.pieces.cards import Card, parse_cards
from veil.core.pieces.poker import SIZES
from veil.games.beyond.bot.answers import best_cover
from veil.games.beyond.bot.big_hands import goals_of, promise
from veil.games.beyond.bot.knowledge import foes_as_seen
from veil.games.beyond.bot.worth import Appraisal
from veil.games.beyond.checks.decisions import Accept, KeepCard, Push, StackTheDeck
from veil.games.beyond.conflict.damage import blow_cost, cost_of, hit_wounds
from veil.games.beyond.conflict.intents import blows_of
from veil.games.beyond.hands.aiming import targets
from veil.games.beyond.hands.applying_effects import is_wasted
from veil.games.beyond.hands.playing import payment_for
from veil.games.beyond.hands.surplus import MakeRoom
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.content import Ability, Item
from veil.games.beyond.model.state import (
    Character,
    Command,
    Conflict,
    Draw,
    Play,
    Trial,
    conflict_of,
)
from veil.games.beyond.model.traits import rules_for, weapon_wounds
from veil.games.beyond.moves import cards, gear, hands, seats
from veil.games.beyond.moves.answers import breaking
from veil.games.beyond.party.shops import Buy, trades
from veil.games.beyond.triggers.dialect import hand_played, has_formula, with_likely_amounts
from veil.kit.triggers.ledger import offered_to


def next_move(play: Play, bold: bool) -> Command | None:
    return move_by(play, lambda me: Bot(play, me, bold))


def move_by(play: Play, bot: Callable[[Character], "Bot"]) -> Command | None:
    state, seat = play.state, play.seat
    if owed := seats.complication_owed(state, seat):
        return seats.complications(owed)[0]
    me = seats.first_to_answer(state, seat)
    if me is None:
        chores = (bot(each).tidy_up() for each in seats.own_characters(state, seat))
        return next(filter(None, chores), None)
    if offered_to(state, me.name):
        return seats.answers(play, me)[0]
    if me.draw:
        return bot(me).decide(me.draw)
    if me.surplus:
        return max(cards.ways_to_make_room(play.state, me), key=bot(me).gain_of_room)
    if state.conflict and not me.calls:
        return bot(me).take_turn(state.conflict)
    return seats.answers(play, me)[0]


class Bot:
    """It looks at foes only through `self.foes`, and never at the deck."""

    GRIT = 1.0
    PATIENCE = 2.0
    """How much it cares for the hand that it is building, in a fight with no boss."""

    def __init__(self, play: Play, me: Character, bold: bool) -> None:
        self.play, self.me, self.bold = play, me, bold
        self.rules = rules_for(play.state, me)
        self.foes = foes_as_seen(play.state)
        self.hit = hit_wounds(self.rules, False)
        self.pressed = me.grit * 2 <= self.rules.grit
        self.held = frozenset(me.baize)
        self.appraisal = Appraisal(play.state, me, self.foes, self.hit, bold, self.GRIT)
        self.goals = goals_of(me.abilities, me.level)
        self.wild = play.state.rules.jokers_wild
        self.promised = promise(self.held, self.goals, self.wild)

    def _change(self, taken: Sequence[Card], gone: Sequence[Card | None]) -> float:
        """How much more the Baize would promise. The bold make no plans."""
        if self.bold:
            return 0
        then = self.held.difference(gone).union(taken)
        return promise(then, self.goals, self.wild) - self.promised

    def _gain(self, move: cards.Settling) -> float:
        card = cards.card_of(move)
        return self._change((card,), (move.discard,)) if card else 0

    def _best_of(self, moves: Sequence[cards.Settling]) -> cards.Settling:
        """Of equal gains the first is taken, as the moves list what helps most first."""
        best, most = moves[0], -inf
        # No swap gains more than its card would with nothing discarded, which rules most out.
        ceilings = [self._ceiling(cards.card_of(move)) for move in moves]
        for move, ceiling in zip(moves, ceilings, strict=True):
            if ceiling > most and (gain := self._gain(move) if move.discard else ceiling) > most:
                best, most = move, gain
        for move, ceiling in zip(moves, ceilings, strict=True):
            for swap in cards.other_swaps(self.me, [move]) if ceiling > most else ():
                if ceiling > most and (gain := self._gain(swap)) > most:
                    best, most = swap, gain
        return best

    def _ceiling(self, card: Card | None) -> float:
        return self._change((card,), ()) if card else 0

    def finalists(self, draw: Draw) -> list[Command]:
        """The best way to let the result stand, the best that fails for a card, and any retry."""
        moves = cards.settlings(self.play.state, self.me, draw)
        kinds = ([m for m in moves if isinstance(m, kind)] for kind in (Accept, KeepCard))
        best = [self._best_of(each) for each in kinds if each] if draw.judgement.passed else []
        return [*(best or [self._best_of(moves)]), *cards.retries(self.play, self.me, draw)]

    def gain_of_room(self, move: MakeRoom) -> float:
        return self._change((move.card,), (move.discard,)) if move.discard else 0

    def decide(self, draw: Draw) -> Command:
        if not draw.judgement.passed and (rescue := self._rescue(draw)):
            return rescue
        price = self._price_of_failing(draw)
        tempting = price < inf and max(map(self._ceiling, draw.judgement.cards), default=0) > price
        content = draw.judgement.passed and not tempting
        if content and draw.trial.purpose != "attack":
            return Accept(self.me.name, question=draw.question)
        moves = cards.settlings(self.play.state, self.me, draw, may_fail=not content)
        free = [move for move in moves if isinstance(move, Accept)]
        failing = [move for move in moves if isinstance(move, KeepCard)]
        if not draw.judgement.passed:
            room = len(self.me.baize) < self.rules.baize_size
            return self._best_of([*failing, *free] if room else moves)
        best = self._best_of(free)
        if failing:
            given_up = self._best_of(failing)
            if self._gain(given_up) - price > self._gain(best):
                return given_up
        return best

    def _rescue(self, draw: Draw) -> Command | None:
        trial = draw.trial
        liked: tuple[type[cards.Retry], ...]
        if self.bold:
            liked = (Push, StackTheDeck)
        elif trial.purpose == "defence" and self._blow(trial) >= self.me.grit:
            liked = (StackTheDeck, Push)
        elif trial.purpose == "story" and trial.red_black and self.me.grit < self.rules.grit:
            liked = (StackTheDeck,)
        else:
            return None
        moves = cards.retries(self.play, self.me, draw)
        return next((move for kind in liked for move in moves if isinstance(move, kind)), None)

    def _blow(self, trial: Trial) -> int:
        if (foe := self.foes.get(trial.foe)) is None:
            return 0
        attack = None if conflict_of(self.play.state).foes[foe.name].hidden else trial.attack
        return blow_cost(rules_for(self.play.state, self.me, foe), foe.foe, attack, trial.braced)

    def _price_of_failing(self, draw: Draw) -> float:
        """A bot cannot weigh the stakes of the GM's Check or the story's, so that is priceless."""
        trial = draw.trial
        if trial.red_black or trial.purpose in ("check", "story"):
            return inf
        if trial.purpose == "defence":
            blow = self._blow(trial)
            return 1.5 * blow if (self.me.grit - blow) * 2 > self.rules.grit else inf
        return (self.hit if self.foes else 2) * (2 if self.pressed else 0.7)

    def take_turn(self, conflict: Conflict) -> Command:
        thrifty = not self.bold and all(each.foe.rank == "minion" for each in self.foes.values())
        return (
            self._break(conflict)
            or self._best_hand()
            or self._best_item(self.hit + (3 if thrifty else 1))
            or (None if self.bold else best_cover(self.play, conflict, self.me, self.hit))
            or self._attack(conflict)
        )

    def _attack(self, conflict: Conflict) -> Command:
        pick = max if self.bold else min
        return pick(seats.attacks(conflict, self.me), key=lambda a: self.foes[a.foe].wounds)

    def _break(self, conflict: Conflict) -> Command | None:
        """Only in the round of the blow, when wounds have had their chance to break it."""
        for foe in conflict.foes.values():
            if foe.plan.winding_up or foe.hidden or foe.wounds - foe.breaks_at <= self.hit:
                continue
            if (move := breaking(self.play, conflict, self.me, foe)) is None:
                continue
            dread = sum(
                [cost_of(self.play.state, b) for b in blows_of(self.play.state, conflict, foe)]
            )
            if (0.5 * dread or 3) > self._reluctance(parse_cards(move.cards)):
                return move
        return None

    def tidy_up(self) -> Command | None:
        if self.foes:
            return None
        return self._equip() or self._buy() or self._best_hand() or self._best_item(3)

    def _best_hand(self) -> Command | None:
        state, me = self.play.state, self.me
        plays: list[tuple[float, bool, Ability, tuple[Card, ...], str]] = []
        for ability in hands.affordable(state, me):
            aims = targets(state, ability.effects, me.name)
            fixed = self._is_plain(ability)
            worths = [self._worth(ability.effects, each) for each in aims] if fixed else []
            if fixed and max(worths, default=0) <= self._face_value(SIZES[ability.hand or "pair"]):
                continue
            if spent := payment_for(self.play, me, ability):
                reluctance = self._reluctance(spent)
                worths = worths or [self._worth_with(ability, spent, each) for each in aims]
                for place, (target, worth) in enumerate(zip(aims, worths, strict=True)):
                    if worth > reluctance:
                        plays.append((worth - reluctance, place == 0, ability, spent, target))
        # Of equal worth, any ability at its likeliest target comes before one aimed elsewhere.
        for _, _, ability, spent, target in sorted(plays, key=lambda each: each[:2], reverse=True):
            move = hands.ability_play(state, me, ability, spent, target)
            if not is_wasted(state, ability.effects, me.name, target) and self.play.allows(move):
                return move
        return None

    def _is_plain(self, ability: Ability) -> bool:
        """Whether its worth is the same with any cards, which are slow to find."""
        return not has_formula(ability.effects)

    def _worth_with(self, ability: Ability, spent: tuple[Card, ...], target: str) -> float:
        occasion = hand_played(self.me.name, ability.hand or "high-card", spent, target)
        return self._worth(
            with_likely_amounts(self.play, ability.effects, self.me.name, occasion), target
        )

    def _worth(self, effects: do.Effects, target: str) -> float:
        if not self.foes:  # Between conflicts, only mending is worth a hand.
            effects = tuple(each for each in effects if isinstance(each, do.Heal | do.Cure))
        return self.appraisal.worth(effects, target or None)

    def _face_value(self, count: int) -> float:
        """What so many cards are worth if they are kept, apart from the hand that they promise."""
        if self.bold and self.foes:
            return 0.1 * count
        full = len(self.me.baize) >= self.rules.baize_size
        return 2.5 if count == 1 and not (full or (self.pressed and self.foes)) else 0.5 * count

    def _reluctance(self, spent: Sequence[Card]) -> float:
        """What the cards would be worth if they were kept."""
        if self.pressed and self.foes:
            patience = 0.3
        else:
            boss = any(each.foe.rank == "boss" for each in self.foes.values())
            patience = 0.5 if boss else self.PATIENCE
        return self._face_value(len(spent)) - patience * self._change((), spent)

    def _best_item(self, least: float) -> Command | None:
        best = None
        for carried in gear.distinct_items(self.me):
            if not carried.item.effects:
                continue
            effects = with_likely_amounts(self.play, carried.item.effects, self.me.name)
            # Most items are not worth using on anyone, which is quicker to see than their moves.
            if any(
                self.appraisal.worth(effects, each) > least
                for each in targets(self.play.state, effects)
            ):
                for move in gear.uses(self.play, self.me, carried.item):
                    if (worth := self.appraisal.worth(effects, move.target)) > least:
                        best, least = move, worth
        return best

    def _equip(self) -> Command | None:
        for carried in gear.distinct_items(self.me):
            if not carried.equipped and self._improves(carried.item):
                for move in gear.changes_of_gear(self.play, self.me, carried):
                    return move
        return None

    def _improves(self, item: Item) -> bool:
        """Strictly better than all that it might displace, so that swapping comes to an end."""
        worn = (each.item for each in self.me.items if each.equipped)
        rivals = [each for each in worn if set(each.slots) & set(item.slots)]
        return bool(item.slots) and _merit(item) > sum(map(_merit, rivals))

    def _buy(self) -> Command | None:
        owned = {each.item.name for each in self.me.items}
        moves = trades(self.play, self.me)
        wares = [(move.bought(self.play)[1], move) for move in moves if isinstance(move, Buy)]
        wanted = [
            (item, move)
            for item, move in wares
            if item.name not in owned and item.price and (item.effects or self._improves(item))
        ]
        return max(wanted, key=lambda w: (self._taste(w[0]), w[0].price))[1] if wanted else None

    def _taste(self, item: Item) -> int:
        if self.bold:
            return weapon_wounds(item) + (1 if item.effects else 0)
        heals = any(isinstance(each, do.Heal) for each in item.effects)
        return item.add.get("armour", 0) * 2 + (1 if heals else 0)


def _merit(item: Item) -> float:
    return weapon_wounds(item) + item.add.get("armour", 0) * 1.5 + 0.1
