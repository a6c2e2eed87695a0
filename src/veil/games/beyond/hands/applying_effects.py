"""Carries out the effects of abilities, items and scenes. Nothing here refuses."""

from veil.core.log import Line
from veil.core.pieces.cards import Card, labels
from veil.core.pieces.poker import Hand
from veil.core.words import Name, counted
from veil.games.beyond.checks.draws import hurt
from veil.games.beyond.hands.baize import deal, playable, spent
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
from veil.games.beyond.party.changes import (
    AllWounded,
    CoinChanged,
    ItemLost,
    LevelGained,
    Restacked,
    StatusAged,
    Wounded,
    change_grit,
    give_item,
    give_status,
)
from veil.games.beyond.party.sessions import begin_session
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
        return Line(text, "pass", ("B19", "B20"), self.cards)


class Staggered(Event, frozen=True):
    foe: Name
    attacks: int

    def apply(self, state: State) -> State:
        staggered = conflict_of(state).foes[self.foe].staggered + self.attacks
        return with_foe(state, self.foe, staggered=staggered)

    def tell(self, state: State) -> Line:
        return Line(f"{self.foe} will lose {counted(self.attacks, 'attack')}.", rules=("B24",))


def enact(play: Play, effect: do.AnyEffect, actor: str, target: str = "") -> None:
    """`target` is the ally or foe that the actor chose."""
    if isinstance(effect, do.NewSession):
        begin_session(play)
    elif effect.to in ("foe", "foes"):
        foes = list(play.state.conflict.foes) if play.state.conflict else []
        if effect.to == "foe":
            foes = [foe for foe in foes if target in ("", foe)][:1]
        if isinstance(effect, do.Wound) and len(foes) > 1:
            play.emit(AllWounded(effect.amount))
        else:
            for foe in foes:
                _on_foe(play, effect, foe)
    elif effect.to == "party":
        for character in play.state.characters.values():
            _on_character(play, effect, character)
    else:
        name = target if effect.to == "ally" and target else actor
        _on_behalf(play, effect, play.state.characters[name])


def is_wasted(state: State, effects: do.Effects, actor: str, target: str) -> bool:
    """Whether the effects only mend, and find nothing to mend."""
    return bool(effects) and all(_finds_nothing(state, effect, actor, target) for effect in effects)


def _finds_nothing(state: State, effect: do.AnyEffect, actor: str, target: str) -> bool:
    if not isinstance(effect, do.Heal | do.Cure | do.Restack):
        return False
    reached = {"self": [actor], "ally": [target or actor], "party": list(state.characters)}
    friends = [state.characters[name] for name in reached[effect.to]]
    match effect:
        case do.Heal():
            return all(each.grit >= rules_for(state, each).grit for each in friends)
        case do.Cure():
            return not any(_cured(effect, each) for each in friends)
        case do.Restack():
            return not any(each.stacked for each in friends)


def _cured(cure: do.Cure, character: Character) -> list[str]:
    return [
        each.id
        for each in character.statuses
        if each.id == cure.status or (each.status.harmful and not cure.status)
    ]


def _on_foe(play: Play, effect: do.AnyEffect, foe: str) -> None:
    match effect:
        case do.Wound():
            play.emit(Wounded(foe, effect.amount))
        case do.Stagger():
            play.emit(Staggered(foe, effect.attacks))
        case do.GiveStatus() if status := play.library.statuses.get(effect.status):
            give_status(play, foe, effect.status, status)


def _on_behalf(play: Play, effect: do.AnyEffect, character: Character) -> None:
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


def _on_character(play: Play, effect: do.AnyEffect, character: Character) -> None:
    name = character.name
    match effect:
        case do.Harm():
            hurt(play, name, effect.amount)
        case do.Heal():
            change_grit(play, name, effect.amount)
        case do.GiveStatus() if status := play.library.statuses.get(effect.status):
            give_status(play, name, effect.status, status)
        case do.Cure():
            for id in _cured(effect, character):
                play.emit(StatusAged(name, id))
        case do.Draw():
            deal(play, name, effect.cards)
        case do.Restack() if character.stacked:
            play.emit(Restacked(name))
        case do.Level() if character.level < MAX_LEVEL:
            play.emit(LevelGained(name, character.level + 1))
        case _:
            _on_belongings(play, effect, character)


def _on_belongings(play: Play, effect: do.AnyEffect, character: Character) -> None:
    name = character.name
    match effect:
        case do.GiveItem() if item := play.library.items.get(effect.item):
            give_item(play, name, effect.item, item)
        case do.TakeItem() if effect.item in (ids := [each.id for each in character.items]):
            play.emit(ItemLost(name, ids.index(effect.item)))
        case do.Coin():
            if (coin := min(max(character.coin + effect.amount, 0), MAX_COIN)) != character.coin:
                play.emit(CoinChanged(name, coin))
        case do.SpendHand():
            hands = playable(character.baize, rules_for(play.state, character).jokers_wild)
            if effect.hand in hands:
                play.emit(HandPlayed(name, effect.hand, hands[effect.hand]))


EVENTS = (HandPlayed, Staggered)
