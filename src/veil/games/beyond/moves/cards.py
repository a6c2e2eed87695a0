"""The answers to a draw (B15), and to a card too many (B16)."""

from veil.core.pieces.cards import Card
from veil.games.beyond.checks.decisions import Accept, KeepCard, Push, StackTheDeck, spare_cards
from veil.games.beyond.checks.draws import stakes_of
from veil.games.beyond.hands.baize import improves, least_useful, usefulness
from veil.games.beyond.hands.surplus import MakeRoom
from veil.games.beyond.model.state import Character, Draw, Play, State, foe_named
from veil.games.beyond.model.traits import rules_for

Settling = Accept | KeepCard
Retry = Push | StackTheDeck


def card_of(move: Settling) -> Card | None:
    return move.keep if isinstance(move, Accept) else move.card


def keeps(state: State, character: Character, draw: Draw, may_fail: bool = True) -> list[Settling]:
    """Each card that could be kept, the likeliest to help first.

    A full Baize loses its least useful card. Unless it `may_fail`, only a spare card is kept.
    """
    name, baize, rules = character.name, character.baize, rules_for(state, character)
    size, wild = rules.baize_size, rules.jokers_wild
    if not size:
        return []
    spare, found = spare_cards(state, character, draw), list[Settling]()
    ordered = list(draw.judgement.cards if may_fail else spare)
    if ordered[1:]:
        ordered.sort(key=lambda card: (card not in spare, -usefulness(card, baize)))
    for card in ordered:
        discard = least_useful(baize, card, jokers_wild=wild) if len(baize) >= size else None
        kind = Accept if card in spare else KeepCard
        found.append(kind(name, card, discard, question=draw.question))
    return found


def other_swaps(character: Character, suggested: list[Settling]) -> list[Settling]:
    """The `suggested` keeps, with each other card of a full Baize discarded."""
    return [
        type(move)(move.character, card, discard, question=move.question)
        for move in suggested
        if move.discard and (card := card_of(move))
        for discard in character.baize
        if discard != move.discard
    ]


def is_a_gift(state: State, move: Settling, character: Character, draw: Draw) -> bool:
    """Whether a card comes at no cost to the result, and is worth having."""
    card = card_of(move)
    if card is None or (isinstance(move, KeepCard) and draw.judgement.passed):
        return False
    if move.discard is None:
        return True
    return improves(character.baize, card, rules_for(state, character).jokers_wild)


def settlings(
    state: State, character: Character, draw: Draw, may_fail: bool = True
) -> list[Settling]:
    """A plain Check always lists accepting first, so that a script knows where to find it."""
    accept = Accept(character.name, question=draw.question)
    kept = keeps(state, character, draw, may_fail)
    if kept and draw.trial.purpose != "check" and is_a_gift(state, kept[0], character, draw):
        return [kept[0], accept, *kept[1:]]
    return [accept, *kept]


def retries(play: Play, character: Character, draw: Draw) -> list[Retry]:
    if draw.judgement.passed:
        return []
    name, question = character.name, draw.question
    both = Push(name, question=question), StackTheDeck(name, question=question)
    return [move for move in both if play.allows(move)]


def rescue(play: Play, character: Character, draw: Draw) -> StackTheDeck | None:
    """Stacking the Deck, against a blow that can be seen to put the character Down."""
    foe = foe_named(play.state, draw.trial.foe)
    if draw.judgement.passed or foe is None or foe.hidden:
        return None
    lost = stakes_of(play, character.name, draw.trial, False, draw.staked).grit
    move = StackTheDeck(character.name, question=draw.question)
    return move if lost >= character.grit and play.allows(move) else None


def ways_to_make_room(state: State, character: Character) -> list[MakeRoom]:
    """For the best of the surplus cards. Letting it go comes first, unless it is worth a place."""
    name, baize = character.name, character.baize
    card = max(character.surplus, key=lambda each: usefulness(each, baize))
    let_go = MakeRoom(name, card)
    if not baize:
        return [let_go]
    wild = rules_for(state, character).jokers_wild
    first = least_useful(baize, card, jokers_wild=wild)
    swaps = [MakeRoom(name, card, each) for each in sorted(baize, key=lambda each: each != first)]
    return [*swaps, let_go] if improves(baize, card, wild) else [let_go, *swaps]
