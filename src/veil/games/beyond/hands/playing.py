"""Playing a hand from the Baize, for an ability or for its own sake (B19, B20)."""

from veil.core.language import values
from veil.core.language.wording import formula_words
from veil.core.pieces.cards import Card, labels, parse_cards
from veil.core.pieces.poker import SIZES, Hand, holds, ways
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, counted, find
from veil.games.beyond.checks.calls import CardsText, require_no_draw, require_up
from veil.games.beyond.conflict.turns import require_turn
from veil.games.beyond.hands.aiming import aimed
from veil.games.beyond.hands.applying_effects import HandPlayed
from veil.games.beyond.hands.baize import cheapest
from veil.games.beyond.model.content import Ability
from veil.games.beyond.model.effects import Draw, known
from veil.games.beyond.model.state import Character, CharacterCommand, Play, State
from veil.games.beyond.model.traits import known_abilities, rules_for
from veil.games.beyond.model.vocabulary import CARD_TERMS
from veil.games.beyond.present.wording import a_hand
from veil.games.beyond.triggers.dialect import dialect_of, enact_all, hand_played
from veil.kit.triggers.dialect import Expectation


def _require_cost(state: State, ability: Ability) -> None:
    """B25. Outside a conflict hands are unlimited, so it could be played until the Baize suits."""
    drawn = sum(known(each.cards) or 5 for each in ability.effects if isinstance(each, Draw))
    if state.conflict is None and ability.hand and drawn >= SIZES[ability.hand]:
        raise Refusal(f"{ability.name} can be used only in a conflict.")


def _suits(play: Play, name: str, ability: Ability, hand: Hand, cards: tuple[Card, ...]) -> bool:
    occasion = hand_played(name, hand, cards)
    scope = Expectation(dialect_of(play.library), play.state, name, occasion)
    return values.holds(ability.condition, scope)


def payment_for(play: Play, character: Character, ability: Ability) -> tuple[Card, ...]:
    """The cheapest cards that pay for an ability and meet its `if`, or none."""
    if (hand := ability.hand) is None:
        return ()
    wild = rules_for(play.state, character).jokers_wild
    cards = cheapest(character.baize, hand, wild)
    if not (cards and ability.condition):
        return cards
    payments = (cards, *ways(character.baize, hand, wild))
    return next((c for c in payments if _suits(play, character.name, ability, hand, c)), ())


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
        self._payment(play, character, ability)
        if ability:
            _require_cost(play.state, ability)
            aimed(
                play.state, play.library, ability.name, ability.effects, self.target, character.name
            )

    def perform(self, play: Play) -> None:
        character = self.who(play)
        ability = self._ability(character)
        hand, cards = self._payment(play, character, ability)
        play.emit(HandPlayed(character.name, hand, cards, ability.name if ability else ""))
        target = ""
        if ability:
            name, effects = ability.name, ability.effects
            target = aimed(play.state, play.library, name, effects, self.target, character.name)
        occasion = hand_played(character.name, hand, cards, target)
        play.notice(occasion)
        if ability:
            enact_all(play, ability.effects, character.name, ability.name, target, occasion)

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
        self, play: Play, character: Character, ability: Ability | None
    ) -> tuple[Hand, tuple[Card, ...]]:
        hand = ability.hand if ability else self.hand
        if hand is None:
            raise Refusal("Name the hand to play, or the ability that it pays for.", "hand")
        wild = rules_for(play.state, character).jokers_wild
        cards = parse_cards(self.cards) or (
            payment_for(play, character, ability) if ability else ()
        )
        cards = cards or cheapest(character.baize, hand, wild)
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
        if ability and ability.condition and not _suits(play, character.name, ability, hand, cards):
            words = formula_words(
                ability.condition, play.library.vocabulary().including(CARD_TERMS)
            )
            raise Refusal(f"{ability.name} can be used only if {words}.", "cards")
        return hand, cards


COMMANDS = (PlayHand,)
