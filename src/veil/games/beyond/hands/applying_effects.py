"""Carries out the effects of abilities, items and scenes. Nothing here refuses."""

from typing import assert_never

from veil.core.log import Line, Result
from veil.core.pieces.cards import Card, labels
from veil.core.pieces.poker import HANDS, Hand
from veil.core.words import Name, counted
from veil.games.beyond.checks.complications import Restacked
from veil.games.beyond.conflict.wounds import AllWounded, Wounded
from veil.games.beyond.hands.baize import cheapest, deal, spent
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.content import MAX_COIN, MAX_LEVEL
from veil.games.beyond.model.state import (
    Character,
    Event,
    Play,
    State,
    conflict_of,
    with_conflict,
    with_foe,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.belongings import CoinChanged, ItemLost, give_item
from veil.games.beyond.party.grit import change_grit, hurt
from veil.games.beyond.party.levels import LevelGained
from veil.games.beyond.party.sessions import begin_session
from veil.games.beyond.party.statuses import StatusAged, give_status
from veil.games.beyond.present.wording import a_hand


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


def enact(play: Play, effect: do.AnyEffect, actor: str, target: str = "") -> None:
    """`target` is the ally or foe that the actor chose."""
    match effect:
        case do.NewSession():
            begin_session(play)
        case do.Wound() | do.Stagger() | do.GiveStatus(to="foe" | "foes"):
            _on_foes(play, effect, target)
        case _ if effect.to == "party":
            for character in play.state.characters.values():
                _on_character(play, effect, character)
        case _:
            name = target if effect.to == "ally" and target else actor
            _on_behalf(play, effect, play.state.characters[name])


def is_wasted(state: State, effects: do.Effects, actor: str, target: str) -> bool:
    """Whether the effects only mend, and find nothing to mend."""
    for effect in effects:
        if not (isinstance(effect, do.Mending) and _finds_nothing(state, effect, actor, target)):
            return False
    return bool(effects)


def _finds_nothing(state: State, effect: do.Mending, actor: str, target: str) -> bool:
    name = target if effect.to == "ally" and target else actor
    friends = state.characters.values() if effect.to == "party" else [state.characters[name]]
    match effect:
        case do.Heal():
            return all(each.grit >= rules_for(state, each).grit for each in friends)
        case do.Cure():
            return not any(_cured(effect, each) for each in friends)
        case do.Restack():
            return not any(each.stacked for each in friends)
        case _:
            assert_never(effect)


def _cured(cure: do.Cure, character: Character) -> list[str]:
    return [
        each.id
        for each in character.statuses
        if each.id == cure.status or (each.status.harmful and not cure.status)
    ]


def _on_foes(play: Play, effect: do.OnFoe, target: str) -> None:
    foes = list(play.state.conflict.foes) if play.state.conflict else []
    if effect.to == "foe":
        foes = [foe for foe in foes if target in ("", foe)][:1]
    if isinstance(effect, do.Wound) and len(foes) > 1:
        play.emit(AllWounded(effect.amount))
        return
    for foe in foes:
        match effect:
            case do.Wound():
                play.emit(Wounded(foe, effect.amount))
            case do.Stagger():
                play.emit(Staggered(foe, effect.attacks))
            case do.GiveStatus():
                _give_status(play, foe, effect)
            case _:
                assert_never(effect)


def _give_status(play: Play, bearer: str, effect: do.GiveStatus) -> None:
    if status := play.library.statuses.get(effect.status):
        give_status(play, bearer, effect.status, status)


def _on_behalf(play: Play, effect: do.OnCharacter, character: Character) -> None:
    """A scene's conditions speak of the whole party, so friends pay what one character cannot."""
    party = [character, *(each for each in play.state.characters.values() if each is not character)]
    if isinstance(effect, do.Coin) and effect.amount < 0:
        owed = -effect.amount
        for payer in party:
            if paid := min(owed, payer.coin):
                play.emit(CoinChanged(payer.name, payer.coin - paid))
                owed -= paid
        return
    done = len(play.events)
    for payer in party if isinstance(effect, do.TakeItem | do.SpendHand) else party[:1]:
        if len(play.events) == done:
            _on_character(play, effect, payer)


def _on_character(play: Play, effect: do.OnCharacter, character: Character) -> None:
    name = character.name
    match effect:
        case do.Harm():
            hurt(play, name, effect.amount)
        case do.Heal():
            change_grit(play, name, effect.amount)
        case do.GiveStatus():
            _give_status(play, name, effect)
        case do.Cure():
            for id in _cured(effect, character):
                play.emit(StatusAged(name, id))
        case do.Draw():
            deal(play, name, effect.cards)
        case do.Restack():
            if character.stacked:
                play.emit(Restacked(name))
        case do.Level():
            if character.level < MAX_LEVEL:
                play.emit(LevelGained(name, character.level + 1))
        case _:
            _on_belongings(play, effect, character)


def _on_belongings(play: Play, effect: do.OnBelongings, character: Character) -> None:
    name = character.name
    match effect:
        case do.GiveItem():
            if item := play.library.items.get(effect.item):
                give_item(play, name, effect.item, item)
        case do.TakeItem():
            if effect.item in (ids := [each.id for each in character.items]):
                play.emit(ItemLost(name, ids.index(effect.item)))
        case do.Coin():
            if (coin := min(max(character.coin + effect.amount, 0), MAX_COIN)) != character.coin:
                play.emit(CoinChanged(name, coin))
        case do.SpendHand():
            wild = rules_for(play.state, character).jokers_wild
            if cards := cheapest(character.baize, effect.hand, wild):
                play.emit(HandPlayed(name, effect.hand, cards))
        case _:
            assert_never(effect)


EVENTS = (HandPlayed, Staggered)
