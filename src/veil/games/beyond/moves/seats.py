"""Who owes a decision, and every move of one seat."""

from collections.abc import Iterator, Sequence

from veil.core.play import Seat
from veil.games.beyond.checks.calls import AnswerCall, Check, can_check
from veil.games.beyond.checks.complications import AddComplication
from veil.games.beyond.checks.decisions import awaited_by
from veil.games.beyond.conflict.damage import cost_of
from veil.games.beyond.conflict.intents import blows_in_sight
from veil.games.beyond.conflict.turns import Attack, EndTurn, Flee, has_turn
from veil.games.beyond.hands.aiming import weakest_first
from veil.games.beyond.model.attributes import ATTRIBUTES, TESTED
from veil.games.beyond.model.state import (
    Character,
    Command,
    Complication,
    Conflict,
    Opponent,
    Play,
    State,
)
from veil.games.beyond.moves import cards, gear, hands
from veil.games.beyond.moves.answers import answers_to_intents, breaking
from veil.games.beyond.party.shops import trades
from veil.games.beyond.triggers.dialect import AnswerTrigger
from veil.kit.triggers.ledger import offered_to


def owes(state: State, character: Character) -> bool:
    if state.triggers.offered:
        if offered_to(state, character.name):
            return True
        if awaited_by(state, character):
            return False
    if character.draw or character.surplus or character.calls:
        return True
    return state.conflict is not None and has_turn(state.conflict, character)


def is_interrupted(state: State, character: Character) -> bool:
    """Whether a trigger's offer comes before anything else that the character could do."""
    return bool(offered_to(state, character.name) or awaited_by(state, character))


def waiting(state: State) -> list[str]:
    owing = [name for name, each in state.characters.items() if owes(state, each)]
    return [*owing, "the GM"] if state.complications else owing


def own_characters(state: State, seat: Seat) -> list[Character]:
    if seat.role == "watcher":
        return []
    return [each for each in state.characters.values() if each.seat == seat.id]


def first_to_answer(state: State, seat: Seat) -> Character | None:
    """Of the seat's characters who owe a decision, one with cards down comes first."""
    first = None
    for character in own_characters(state, seat):
        if character.draw and not awaited_by(state, character):
            return character
        if first is None and owes(state, character):
            first = character
    return first


def complication_owed(state: State, seat: Seat) -> Complication | None:
    return state.complications[0] if state.complications and seat.is_gm else None


def moves(play: Play) -> list[Command]:
    if owed := complication_owed(play.state, play.seat):
        return list(complications(owed))
    asked = first_to_answer(play.state, play.seat)
    found = [*answers(play, asked)] if asked else []
    if asked:
        first = None if found else opening(play, asked)
        found += sorted(_other_moves(play, asked), key=lambda move: move != first)
    for character in own_characters(play.state, play.seat):
        if character is not asked:
            found += _other_moves(play, character)
    return found


def complications(owed: Complication) -> list[AddComplication]:
    return [AddComplication(idea, owed.question) for idea in owed.suggestions]


def answers(play: Play, character: Character) -> Sequence[Command]:
    """To a question that comes before the character's turn, with the suggestion first."""
    if offered_to(play.state, character.name):
        return AnswerTrigger.answers(play, character.name)
    if draw := character.draw:
        settlings = cards.settlings(play.state, character, draw)
        found: list[Command] = [*settlings, *cards.retries(play, character, draw)]
        rescue = cards.rescue(play, character, draw)
        return sorted(found, key=lambda move: move != rescue) if rescue else found
    if character.surplus:
        return cards.ways_to_make_room(play.state, character)
    return [AnswerCall(character.name, call.question) for call in character.calls[:1]]


def opening(play: Play, character: Character) -> Command | None:
    """What is suggested before a turn's attack: breaking a grave wind-up, or else a hand."""
    if (conflict := play.state.conflict) is None:
        return None
    for foe in conflict.foes.values():
        move = breaking(play, conflict, character, foe)
        if move and _is_grave(play.state, conflict, foe):
            return move
    return hands.suggested_hand(play, character)


def _is_grave(state: State, conflict: Conflict, foe: Opponent) -> bool:
    """Whether its blows can be seen to fall this round, for half of what someone has left."""
    blows = [] if foe.hidden else blows_in_sight(state, conflict)
    return any(
        2 * cost_of(state, blow) >= state.characters[blow.character].grit
        for blow in blows
        if blow.foe == foe.name
    )


def attacks(conflict: Conflict, character: Character) -> list[Attack]:
    if not has_turn(conflict, character):
        return []
    return [Attack(character.name, foe, conflict.question) for foe in weakest_first(conflict)]


def ways_out(conflict: Conflict, character: Character) -> list[EndTurn]:
    """Spending the turn on no attack."""
    if not has_turn(conflict, character):
        return []
    return [kind(character.name, conflict.question) for kind in (EndTurn, Flee)]


def unasked_checks(play: Play, character: Character) -> list[Check]:
    """B6: in a conflict, a Check that nobody asked for would be a free card."""
    name = character.name
    if play.state.conflict or not can_check(character) or not play.allows(Check(name, "health")):
        return []
    return [*(Check(name, a) for a in TESTED), *(Check(name, a, True) for a in ATTRIBUTES)]


def _other_moves(play: Play, character: Character) -> Iterator[Command]:
    state, conflict = play.state, play.state.conflict
    if is_interrupted(state, character):
        return
    if character.draw:
        yield from cards.other_swaps(character, cards.keeps(state, character, character.draw))
    if character.draw or character.surplus:
        return
    yield from attacks(conflict, character) if conflict else unasked_checks(play, character)
    for _, plays in hands.ability_plays(play, character):
        yield from plays
    yield from hands.bare_plays(state, character)
    for carried in gear.distinct_items(character):
        yield from gear.uses(play, character, carried.item)
        yield from gear.changes_of_gear(play, character, carried)
    yield from trades(play, character)
    if conflict:
        yield from answers_to_intents(play, conflict, character)
        yield from ways_out(conflict, character)
