"""The answers to the foes' intents that are worth offering (B28)."""

from veil.core.pieces.cards import labels
from veil.games.beyond.conflict.answers import Answer, Brace, BreakWindUp, Guard
from veil.games.beyond.conflict.intents import wind_up_of
from veil.games.beyond.conflict.turns import has_turn
from veil.games.beyond.hands.baize import cheapest
from veil.games.beyond.model.state import Character, Conflict, Opponent, Play
from veil.games.beyond.model.traits import rules_for


def breaking(
    play: Play, conflict: Conflict, character: Character, foe: Opponent
) -> BreakWindUp | None:
    if (move := wind_up_of(foe)) is None:
        return None
    cards = cheapest(character.baize, move.broken_by, rules_for(play.state, character).jokers_wild)
    command = BreakWindUp(character.name, foe.name, labels(cards), conflict.question)
    return command if cards and play.allows(command) else None


def answers_to_intents(play: Play, conflict: Conflict, character: Character) -> list[Answer]:
    """A hidden intent could be aimed at anyone, so against one all cover is on offer."""
    if not has_turn(conflict, character):
        return []
    name, unknown = character.name, any(foe.plan.hidden for foe in conflict.foes.values())
    friends = [each for each in play.state.characters if each != name]
    cover: list[Brace | Guard] = [Brace(name, conflict.question)]
    cover += [Guard(name, friend, conflict.question) for friend in friends]
    useful = [move for move in cover if play.allows(move) and (unknown or move.blows(play))]
    breaks = (breaking(play, conflict, character, foe) for foe in conflict.foes.values())
    return [*filter(None, breaks), *useful]
