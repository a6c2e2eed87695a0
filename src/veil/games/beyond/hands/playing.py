"""Playing a hand from the Baize, for an ability or for its own sake (B19, B20)."""

from veil.core.pieces.cards import Card, labels, parse_cards
from veil.core.pieces.poker import SIZES, Hand, holds
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, counted, find
from veil.games.beyond.checks.calls import CardsText, require_no_draw, require_up
from veil.games.beyond.conflict.turns import require_turn
from veil.games.beyond.hands.aiming import aimed
from veil.games.beyond.hands.applying_effects import HandPlayed, enact
from veil.games.beyond.hands.baize import cheapest
from veil.games.beyond.model.content import Ability
from veil.games.beyond.model.effects import Draw
from veil.games.beyond.model.state import Character, CharacterCommand, Play, State
from veil.games.beyond.model.traits import known_abilities, rules_for
from veil.games.beyond.present.wording import a_hand


def _require_cost(state: State, ability: Ability) -> None:
    """B25. Outside a conflict hands are unlimited, so it could be played until the Baize suits."""
    drawn = sum(each.cards for each in ability.effects if isinstance(each, Draw))
    if state.conflict is None and ability.hand and drawn >= SIZES[ability.hand]:
        raise Refusal(f"{ability.name} can be used only in a conflict.")


def require_moment(state: State, character: Character, question: int | None = None) -> None:
    require_no_draw(character)
    require_up(character)
    if state.conflict or question is not None:
        played = require_turn(state, character, question).hands.count(character.name)
        if played >= rules_for(state, character).hands_per_turn:
            raise Refusal(f"{character.name} cannot play another hand this turn.")


class PlayHand(CharacterCommand, frozen=True):
    """Names an `ability`, a `hand` or both. Without `cards`, the cheapest that serve are spent."""

    hand: Hand | None = None
    cards: CardsText = ""
    ability: Name | None = None
    target: Name | None = None
    question: int | None = None

    PURPOSE = "ability"

    def subject(self) -> Subject:
        return Subject(
            self.character, self.target or "", self.ability or "", parse_cards(self.cards)
        )

    def check(self, play: Play) -> None:
        character = self.own(play)
        require_moment(play.state, character, self.question)
        ability = self._ability(character)
        self._payment(play.state, character, ability)
        if ability:
            _require_cost(play.state, ability)
            aimed(play.state, play.library, ability.name, ability.effects, self.target)

    def perform(self, play: Play) -> None:
        character = self.who(play)
        ability = self._ability(character)
        hand, cards = self._payment(play.state, character, ability)
        play.emit(HandPlayed(character.name, hand, cards, ability.name if ability else ""))
        if ability:
            target = aimed(play.state, play.library, ability.name, ability.effects, self.target)
            for effect in ability.effects:
                enact(play, effect, character.name, target)

    def _ability(self, character: Character) -> Ability | None:
        if self.ability is None:
            return None
        known = {each.name: each for each in known_abilities(character)}
        ability = find(known, self.ability, f"ability of {character.name}'s", "ability")
        if ability.hand is None:
            raise Refusal(f"{ability.name} is always on, and needs no hand.", "ability")
        if self.hand not in (None, ability.hand):
            raise Refusal(f"{ability.name} is paid for with {a_hand(ability.hand)}.", "hand")
        return ability

    def _payment(
        self, state: State, character: Character, ability: Ability | None
    ) -> tuple[Hand, tuple[Card, ...]]:
        hand = ability.hand if ability else self.hand
        if hand is None:
            raise Refusal("Name the hand to play, or the ability that it pays for.", "hand")
        wild = rules_for(state, character).jokers_wild
        cards = parse_cards(self.cards) or cheapest(character.baize, hand, wild)
        if not cards:
            raise Refusal(f"{character.name}'s Baize does not hold {a_hand(hand)}.", "hand")
        for card in cards:
            if card not in character.baize:
                raise Refusal(f"{card.label} is not in {character.name}'s Baize.", "cards")
        if len(cards) != SIZES[hand]:
            size = counted(SIZES[hand], "card")
            raise Refusal(f"{a_hand(hand).capitalize()} is {size}, not {len(cards)}.", "cards")
        if not holds(cards, hand, wild):
            raise Refusal(f"{labels(cards)} do not make {a_hand(hand)}.", "cards")
        return hand, cards


COMMANDS = (PlayHand,)
