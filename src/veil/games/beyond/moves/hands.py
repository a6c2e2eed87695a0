"""The hands that can be played now, for an ability or for their own sake (B19, B20)."""

from collections.abc import Iterator

from veil.core.pieces.cards import Card, parse_cards
from veil.core.pieces.poker import PLACES, Hand, hands_in
from veil.core.refusal import Refusal
from veil.games.beyond.hands.aiming import worthwhile
from veil.games.beyond.hands.applying_effects import HandPlayed
from veil.games.beyond.hands.baize import playable
from veil.games.beyond.hands.playing import PlayHand, payment_for, require_moment
from veil.games.beyond.model.content import Ability
from veil.games.beyond.model.effects import Harm, Heal, Whom, Wound, aims, known
from veil.games.beyond.model.state import Character, Play, State, round_question
from veil.games.beyond.model.traits import known_abilities, rules_for
from veil.games.beyond.triggers.dialect import dialect_of, hand_played
from veil.kit.triggers.firing import expected_names

_FOES: set[Whom] = {"foe", "foes"}


def _may_play(state: State, character: Character) -> bool:
    try:
        require_moment(state, character)
    except Refusal:
        return False
    return True


def ability_plays(play: Play, character: Character) -> Iterator[tuple[Ability, list[PlayHand]]]:
    """Each ability that is worth playing now, with a move for each target, likeliest first."""
    for ability in affordable(play.state, character):
        if cards := payment_for(play, character, ability):
            aimed_at = worthwhile(play.state, ability.effects, character.name)
            moves = [ability_play(play.state, character, ability, cards, t) for t in aimed_at]
            if moves and play.allows(moves[0]):
                yield ability, moves


def suggested_hand(play: Play, character: Character) -> PlayHand | None:
    """The best hand that would clearly help in a conflict. A lone card is half of a pair."""
    state, found = play.state, list[tuple[tuple[int, int], PlayHand]]()
    for ability, moves in ability_plays(play, character):
        hand = ability.hand
        if hand and hand != "high-card" and _clearly_helps(state, character, ability, moves[0]):
            wounds = sum(known(each.amount) for each in ability.effects if isinstance(each, Wound))
            found.append(((PLACES[hand], wounds), moves[0]))
    if found:
        return max(found, key=lambda each: each[0])[1]
    for move in bare_plays(state, character)[:1]:
        hand, cards = move.hand, parse_cards(move.cards)
        if hand and hand != "high-card" and set_off_by(play, character.name, hand, cards):
            return move
    return None


def set_off_by(
    play: Play, name: str, hand: Hand, cards: tuple[Card, ...], target: str = ""
) -> list[str]:
    """The names of the character's own triggers that playing it would fire."""
    after = HandPlayed(name, hand, cards, "").apply(play.state)
    return expected_names(dialect_of(play.library), after, hand_played(name, hand, cards, target))


def _clearly_helps(state: State, character: Character, ability: Ability, move: PlayHand) -> bool:
    """It costs no Grit, and if it is for healing then someone needs it."""
    reach = aims(ability.effects)
    if any(isinstance(each, Harm) and each.to not in _FOES for each in ability.effects):
        return False
    if reach & _FOES or not any(isinstance(each, Heal) for each in ability.effects):
        return True
    names = state.characters if "party" in reach else (move.target or character.name,)
    healed = (state.characters[name] for name in names)
    return any(2 * each.grit <= rules_for(state, each).grit for each in healed)


def affordable(state: State, character: Character) -> list[Ability]:
    """The abilities whose hand is in the Baize, if a hand may be played now."""
    if not _may_play(state, character):
        return []
    held = hands_in(character.baize, rules_for(state, character).jokers_wild)
    return [ability for ability in known_abilities(character) if ability.hand in held]


def ability_play(
    state: State, character: Character, ability: Ability, cards: tuple[Card, ...], target: str
) -> PlayHand:
    spent, question = " ".join(cards), round_question(state)
    return PlayHand(character.name, None, spent, ability.name, target or None, question)


def bare_plays(state: State, character: Character) -> list[PlayHand]:
    """Each hand with no ability behind it, best first. What it buys is for the GM to say."""
    paying = {ability.hand for ability in known_abilities(character)}
    return [move for move in held_hands(state, character) if move.hand not in paying]


def held_hands(state: State, character: Character) -> list[PlayHand]:
    """Every hand that could be played now, best first."""
    if not _may_play(state, character):
        return []
    hands = playable(character.baize, rules_for(state, character).jokers_wild)
    return [
        PlayHand(character.name, hand, " ".join(cards), question=round_question(state))
        for hand, cards in hands.items()
    ]
