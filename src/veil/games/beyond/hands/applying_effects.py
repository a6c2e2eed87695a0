"""Carries out the effects of abilities, items, scenes and triggers. Nothing here refuses."""

from typing import assert_never

from veil.core.log import Line, Result
from veil.core.pieces.cards import Card, labels
from veil.core.pieces.poker import HANDS, Hand
from veil.core.play import Occasion
from veil.core.words import Name, counted
from veil.games.beyond.checks.complications import Restacked
from veil.games.beyond.checks.deck import deck_of
from veil.games.beyond.conflict.arrivals import summon
from veil.games.beyond.conflict.wounds import mend, wound
from veil.games.beyond.hands.baize import cheapest, deal, spent
from veil.games.beyond.hands.moving_cards import chosen_cards, lose_cards, pass_cards, take_cards
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.content import MAX_COIN, MAX_LEVEL
from veil.games.beyond.model.state import (
    Character,
    Event,
    Play,
    State,
    conflict_of,
    foe_named,
    in_the_fray,
    with_conflict,
    with_foe,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.model.vocabulary import PLAY_HAND
from veil.games.beyond.party.belongings import CoinChanged, ItemLost, give_item
from veil.games.beyond.party.grit import change_grit, hurt
from veil.games.beyond.party.levels import gain_level, learn
from veil.games.beyond.party.sessions import begin_session
from veil.games.beyond.party.statuses import StatusAged, give_status, statuses_of
from veil.games.beyond.present.wording import a_hand
from veil.games.beyond.triggers.results import change_result
from veil.kit.triggers.dialect import Situation
from veil.kit.triggers.firing import change_counter, worked_out
from veil.kit.triggers.ledger import TABLE, Narrated

MAX_AMOUNT = 999
MAX_CARDS = 9


class HandPlayed(Event, frozen=True):
    character: Name
    hand: Hand
    cards: tuple[Card, ...]
    ability: str = ""

    def apply(self, state: State) -> State:
        if state.conflict:
            state = with_conflict(state, hands=(*state.conflict.hands, self.character))
        return spent(state, self.character, self.cards)

    def tell(self, state: State) -> Line:
        text = f"{self.character} plays {a_hand(self.hand)}, {labels(self.cards)}"
        text += f", for {self.ability}." if self.ability else "."
        big = HANDS.index(self.hand) >= HANDS.index("straight")
        result = Result(self.character, using=self.ability, hand=self.hand, great=big)
        return Line(text, "pass", ("B19", "B20"), self.cards, kind="hand", result=result)


class Staggered(Event, frozen=True):
    foe: Name
    attacks: int

    def apply(self, state: State) -> State:
        staggered = conflict_of(state).foes[self.foe].staggered + self.attacks
        return with_foe(state, self.foe, staggered=staggered)

    def tell(self, state: State) -> Line:
        return Line(
            f"{self.foe} will lose {counted(self.attacks, 'attack')}.",
            rules=("B24",),
            kind="status",
            result=Result(target=self.foe, amount=self.attacks),
        )


def enact(play: Play, effect: do.AnyEffect, situation: Situation[State]) -> None:
    if isinstance(effect, do.NewSession):
        begin_session(play)
    elif isinstance(effect, do.Summon):
        summon(play, effect.foe, worked_out(play, effect.amount, situation), situation.me)
    elif isinstance(effect, do.Say):
        play.emit(Narrated(effect.text))
    elif isinstance(effect, do.OnResult):
        change_result(play, effect, situation)
    elif isinstance(effect, do.Counter) and _is_shared(play, effect.counter):
        step = worked_out(play, effect.amount, situation)
        change_counter(play, situation.dialect, effect.counter, TABLE, step)
    elif names := reached(play.state, effect.to, situation):
        written, foe = do.amount_in(effect), foe_named(play.state, situation.me)
        amount = worked_out(play, written, situation, secret=bool(foe and foe.hidden))
        if not isinstance(effect, do.Coin | do.Counter):
            amount = min(max(amount, 0), MAX_AMOUNT)
        if amount:
            _on_all(play, effect, names, amount, situation)


def _is_shared(play: Play, counter: str) -> bool:
    return counter in play.library.counters and play.library.counters[counter].shared


def reached(state: State, to: do.Whom, situation: Situation[State]) -> list[str]:
    """Where nobody chose, one ally or foe is the one in the moment, or else the likeliest."""
    me, occasion, chosen = situation.me, situation.occasion, situation.target
    foes = list(state.conflict.foes) if state.conflict else []
    involved = [chosen] if chosen else [occasion.who, occasion.other]
    match to:
        case "party":
            return list(state.characters)
        case "foes":
            return foes
        case "foe":
            gone = occasion.moment in (PLAY_HAND, "use-item") and chosen
            return [name for name in (*involved, *(() if gone else foes)) if name in foes][:1]
        case "ally" if chosen or (me in state.characters and not occasion.moment):
            names = [chosen or me]
        case "ally" | "friend":
            weakest = sorted(in_the_fray(state), key=lambda each: each.grit)
            names = [name for name in involved if name != me] + [each.name for each in weakest]
            names = [n for n in names if n in state.characters and (to == "ally" or n != me)][:1]
        case "self":
            names = [me or occasion.who]
        case "them":
            names = [occasion.who or me]
        case "other":
            names = [occasion.other or chosen]
        case _:
            assert_never(to)
    return [name for name in names if name in state.characters or name in foes]


def is_wasted(state: State, effects: do.Effects, actor: str, target: str) -> bool:
    """Whether the effects only mend, and find nothing to mend."""
    for effect in effects:
        if not (isinstance(effect, do.Mending) and _finds_nothing(state, effect, actor, target)):
            return False
    return bool(effects)


def _finds_nothing(state: State, effect: do.Mending, actor: str, target: str) -> bool:
    if effect.to not in ("self", "ally", "friend", "party"):
        return False
    name = target if effect.to in ("ally", "friend") and target else actor
    friends = state.characters.values() if effect.to == "party" else [state.characters[name]]
    match effect:
        case do.Heal():
            return all(each.grit >= rules_for(state, each).grit for each in friends)
        case do.Cure():
            return not any(_cured(effect, state, each.name) for each in friends)
        case do.Restack():
            return not any(each.stacked for each in friends)
        case _:
            assert_never(effect)


def _cured(cure: do.Cure, state: State, bearer: str) -> list[str]:
    return [
        each.id
        for each in statuses_of(state, bearer)
        if each.id == cure.status or (each.status.harmful and not cure.status)
    ]


def _on_all(
    play: Play, effect: do.Aimed, names: list[str], amount: int, situation: Situation[State]
) -> None:
    if isinstance(effect, do.Wound | do.Harm) and names[0] not in play.state.characters:
        wound(play, names, amount, situation.me)
        return
    for name in names:
        if isinstance(effect, do.OnAnyone):
            _on_anyone(play, effect, name, amount, situation)
        elif character := play.state.characters.get(name):
            if isinstance(effect, do.OnBaize):
                _on_baize(play, effect, name, min(amount, MAX_CARDS), situation)
            elif isinstance(effect, do.Restack | do.Level | do.Learn):
                _on_character(play, effect, character)
            elif effect.to == "party":
                _on_belongings(play, effect, character, amount)
            else:
                _on_behalf(play, effect, character, amount)


def _on_anyone(
    play: Play, effect: do.OnAnyone, name: str, amount: int, situation: Situation[State]
) -> None:
    foe = foe_named(play.state, name)
    match effect:
        case do.Harm() | do.Wound():
            hurt(play, name, amount)
        case do.Heal() if foe:
            mend(play, name, amount)
        case do.Heal():
            change_grit(play, name, amount)
        case do.Stagger():
            if foe:
                play.emit(Staggered(name, amount))
        case do.GiveStatus():
            if status := play.library.statuses.get(effect.status):
                give_status(play, name, effect.status, status)
        case do.Cure():
            for id in _cured(effect, play.state, name):
                play.emit(StatusAged(name, id))
        case do.Counter():
            secret = bool(foe and foe.hidden)
            change_counter(play, situation.dialect, effect.counter, name, amount, secret)
        case _:
            assert_never(effect)


def _on_baize(
    play: Play, effect: do.OnBaize, name: str, count: int, situation: Situation[State]
) -> None:
    me = situation.me
    match effect:
        case do.Draw():
            deal(play, name, count)
        case do.Discard():
            lose_cards(play, name, chosen_cards(play, name, count, effect.which))
        case do.StealCard():
            thief = me if foe_named(play.state, me) else ""
            lose_cards(play, name, chosen_cards(play, name, count, effect.which), thief)
        case do.PassCard():
            if effect.which == "played":
                holder = situation.occasion.who
                deck = deck_of(play.state, holder if holder in play.state.characters else name)
                played = [card for card in situation.occasion.cards if card in deck.discards]
                played.sort(key=lambda card: (not card.is_joker, -card.rank))
                take_cards(play, name, tuple(played[:count]), me)
            elif me in play.state.characters:
                pass_cards(play, me, name, chosen_cards(play, me, count, effect.which))
        case _:
            assert_never(effect)


def _on_character(
    play: Play, effect: do.Restack | do.Level | do.Learn, character: Character
) -> None:
    if isinstance(effect, do.Learn) and effect.ability in play.library.abilities:
        learn(play, character, play.library.abilities[effect.ability])
    if isinstance(effect, do.Restack) and character.stacked:
        play.emit(Restacked(character.name))
    if isinstance(effect, do.Level) and character.level < MAX_LEVEL:
        gain_level(play, character.name, character.level + 1)


def _on_behalf(play: Play, effect: do.OnBelongings, character: Character, amount: int) -> None:
    """A scene's conditions speak of the whole party, so friends pay what one character cannot."""
    party = [character, *(each for each in play.state.characters.values() if each is not character)]
    if isinstance(effect, do.Coin) and amount < 0:
        owed = -amount
        for payer in party:
            if paid := min(owed, payer.coin):
                play.emit(CoinChanged(payer.name, payer.coin - paid))
                owed -= paid
        return
    done = len(play.events)
    for payer in party if isinstance(effect, do.TakeItem | do.SpendHand) else party[:1]:
        if len(play.events) == done:
            _on_belongings(play, effect, payer, amount)


def _on_belongings(play: Play, effect: do.OnBelongings, character: Character, amount: int) -> None:
    name = character.name
    match effect:
        case do.GiveItem():
            if item := play.library.items.get(effect.item):
                give_item(play, name, effect.item, item)
        case do.TakeItem():
            if effect.item in (ids := [each.id for each in character.items]):
                play.emit(ItemLost(name, ids.index(effect.item)))
        case do.Coin():
            if (coin := min(max(character.coin + amount, 0), MAX_COIN)) != character.coin:
                play.emit(CoinChanged(name, coin))
        case do.SpendHand():
            wild = rules_for(play.state, character).jokers_wild
            if cards := cheapest(character.baize, effect.hand, wild):
                play.emit(HandPlayed(name, effect.hand, cards))
                play.notice(Occasion(PLAY_HAND, name, "", {"hand": effect.hand}, cards))
        case _:
            assert_never(effect)


EVENTS = (HandPlayed, Staggered)
