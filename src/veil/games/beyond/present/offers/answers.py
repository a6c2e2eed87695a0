"""The words and odds for answering an intent (B28)."""

from collections.abc import Iterator

from veil.core.offers import Odds, Option
from veil.core.pieces.cards import parse_cards
from veil.games.beyond.conflict.answers import Answer, Brace, BreakWindUp, Guard
from veil.games.beyond.conflict.damage import cost_of
from veil.games.beyond.conflict.intents import blows_in_sight, defence, move_due, wind_up_of
from veil.games.beyond.model.state import Blow, Character, Conflict, Play, State, conflict_of
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.moves.answers import answers_to_intents
from veil.games.beyond.present.wording import a_hand
from veil.games.beyond.triggers.odds import chance_of


def _known(state: State, blows: list[Blow]) -> list[Blow]:
    """Those whose numbers the players may see."""
    return [blow for blow in blows if not conflict_of(state).foes[blow.foe].hidden]


def cover_odds(play: Play, move: Brace | Guard) -> tuple[Odds, ...]:
    """Of resisting the heaviest blow that it would meet, as the deck stands."""
    state, character = play.state, move.who(play)
    if not (blows := _known(state, move.blows(play))):
        return ()
    heaviest = max(blows, key=lambda blow: cost_of(state, blow))
    of = f"to resist {heaviest.attack.name}" if blows[1:] else "to resist"
    found = chance_of(play.library, state, character, defence(character, heaviest))
    return tuple(Odds(each.chance, of) for each in found)


def _option(play: Play, conflict: Conflict, move: Answer) -> Option:
    if isinstance(move, BreakWindUp):
        wound_up = wind_up_of(conflict.foes[move.foe])
        assert wound_up is not None
        hint = f"Spend {a_hand(wound_up.broken_by)}, and still act"
        label = f"Break {wound_up.name}"
        if sum(wind_up_of(each) == wound_up for each in conflict.foes.values()) > 1:
            label += f" ({move.foe})"
        return Option(label, move, "Fight", hint, cards=parse_cards(move.cards))
    blows = move.blows(play)
    figures = bool(blows) and blows == _known(play.state, blows)
    most = sum(cost_of(play.state, blow) for blow in blows)
    share = rules_for(play.state, move.who(play)).braced_harm
    cost = "half the Grit" if share == 50 else f"{share}% of the Grit"
    if figures:
        cost = f"at most {most} Grit"
    if isinstance(move, Brace):
        return Option("Brace", move, "Fight", f"No attack. Lose {cost}, and nothing else")
    hint = f"No attack. Take their blows, for {cost}"
    return Option(f"Guard {move.friend}", move, "Fight", hint)


def _presses(play: Play, conflict: Conflict, move: Answer) -> bool:
    """Whether it answers a wind-up, or blows that could put someone Down."""
    if isinstance(move, BreakWindUp):
        return True
    state = play.state
    whom = state.characters[move.friend if isinstance(move, Guard) else move.character]
    blows = [b for b in _known(state, blows_in_sight(state, conflict)) if b.character == whom.name]
    moves = [move_due(conflict.foes[blow.foe]) for blow in blows]
    wound_up = isinstance(move, Brace) and any(each and each.wind_up for each in moves)
    return wound_up or sum(cost_of(state, blow) for blow in blows) >= whom.grit


def answer_options(
    play: Play, conflict: Conflict, character: Character, *, pressing: bool | None = None
) -> Iterator[Option]:
    """The `pressing` ones stand in the prompt, and the rest with the character's other moves."""
    for move in answers_to_intents(play, conflict, character):
        if pressing is None or _presses(play, conflict, move) == pressing:
            yield _option(play, conflict, move)
