"""The answers to the foes' intents that are worth offering (B28)."""

from collections.abc import Iterator

from veil.core.pieces.cards import labels
from veil.games.beyond.conflict.answers import Answer, Brace, BreakWindUp, Guard
from veil.games.beyond.conflict.intents import wind_up_of
from veil.games.beyond.conflict.turns import has_turn
from veil.games.beyond.hands.baize import cheapest
from veil.games.beyond.model.state import Character, Conflict, Play
from veil.games.beyond.model.traits import rules_for


def breaks(play: Play, conflict: Conflict, character: Character) -> Iterator[BreakWindUp]:
    for foe in conflict.foes.values():
        if move := wind_up_of(foe):
            wild = rules_for(play.state, character).jokers_wild
            cards = cheapest(character.baize, move.broken_by, wild)
            command = BreakWindUp(character.name, foe.name, labels(cards or ()), conflict.question)
            if cards and play.allows(command):
                yield command


def answers_to_intents(play: Play, conflict: Conflict, character: Character) -> list[Answer]:
    """A hidden intent could be aimed at anyone, so against one all cover is on offer."""
    if not has_turn(conflict, character):
        return []
    name, unknown = character.name, any(foe.plan.hidden for foe in conflict.foes.values())
    friends = [each for each in play.state.characters if each != name]
    cover: list[Brace | Guard] = [Brace(name, conflict.question)]
    cover += [Guard(name, friend, conflict.question) for friend in friends]
    useful = [move for move in cover if play.allows(move) and (unknown or move.blows(play))]
    return [*breaks(play, conflict, character), *useful]
