"""What is true of every state that play can lead to. An imported table is held to it."""

from veil.core.content.foe_moves import PLAIN
from veil.core.content.rules import verify_trait
from veil.core.pieces.cards import deck_with
from veil.core.refusal import require
from veil.core.words import slug
from veil.games.beyond.checks.calls import MAX_CALLS
from veil.games.beyond.checks.deck import drawn_from, sharing
from veil.games.beyond.model.content import MAX_ABILITIES, MAX_ITEMS, MAX_STATUSES
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import SHARED, Character, Conflict, State
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.moves.seats import owes
from veil.games.beyond.party.belongings import crowded
from veil.games.beyond.party.characters import all_traits


def verify(state: State) -> None:
    owners = {SHARED} if state.rules.decks == "shared" else set(state.characters)
    require(set(state.decks) == owners, "The decks do not match the characters.")
    for key, deck in state.decks.items():
        held = [card for character in sharing(state, key) for card in character.baize]
        cards = [*deck.cards, *deck.discards, *held, *drawn_from(state, key)]
        whole = deck_with(state.rules.jokers)
        require(
            sorted(cards) == sorted(whole), f"A deck does not add up to its {len(whole)} cards."
        )
    names = state.names
    require(len(set(map(slug, names))) == len(names), "Two characters or foes share a name.")
    for trait in (*(c.item for c in state.shop), *(p.foe for p in state.prepared.values())):
        verify_trait(Rules, trait)
    if state.conflict:
        _verify_conflict(state, state.conflict)
    for name, character in state.characters.items():
        require(name == character.name, f"{character.name} is kept under another name.")
        _verify_character(state, character)
    owed = {each.character for each in state.complications}
    require(owed <= set(state.characters), "A complication is owed to nobody.")
    asked = {each.bearer for each in state.triggers.offered}
    require(asked <= set(state.characters), "A trigger is on offer to nobody.")


def _verify_character(state: State, character: Character) -> None:
    for trait in all_traits(character):
        verify_trait(Rules, trait)
    name, rules = character.name, rules_for(state, character)
    require(0 <= character.grit <= rules.grit, f"{name}'s Grit is out of bounds.")
    require(len(character.baize) <= rules.baize_size, f"{name}'s Baize holds too many cards.")
    require(not crowded(character, rules), f"{name} has more equipped than their Slots hold.")
    require(character.coin >= 0, f"{name} has less than no coin.")
    for part, most in (
        (character.items, MAX_ITEMS),
        (character.statuses, MAX_STATUSES),
        (character.abilities, MAX_ABILITIES),
        (character.calls, MAX_CALLS),
    ):
        require(len(part) <= most, f"{name}'s sheet is longer than a sheet can be.")
    for call in character.calls:
        require(call.trial.purpose == "check", f"{name} is called to something but a Check.")
    if draw := character.draw:
        require(draw.question <= state.asked, f"{name} holds a draw that was never made.")
        require(state.conflict or not draw.trial.foe, f"{name} is fighting with no conflict.")


def _verify_conflict(state: State, conflict: Conflict) -> None:
    require(conflict.foes, "A conflict has no foes.")
    for name, foe in conflict.foes.items():
        require(name == foe.name, f"{foe.name} is kept under another name.")
        require(0 < foe.wounds <= foe.most, f"{name}'s Wounds are out of bounds.")
        kind, plan = foe.foe, foe.plan
        patterns = (kind.pattern, *(phase.pattern for phase in kind.phases))
        moves = {plan.move or PLAIN, *(id for pattern in patterns for id in pattern)}
        require(moves <= {PLAIN, *kind.moves}, f"{name} plans a move that it does not have.")
        require(plan.phase <= len(kind.phases), f"{name} is in a phase that it does not have.")
        for trait in (kind, *kind.phases, *(each.status for each in foe.statuses)):
            verify_trait(Rules, trait)
    named = {*conflict.acted, *conflict.hands, *conflict.fleeing, *conflict.fled}
    named.update(blow.character for blow in conflict.blows)
    require(named <= set(state.characters), "A conflict names a character who is not there.")
    require(all(b.foe in conflict.foes for b in conflict.blows), "A blow comes from no foe.")
    moving = any(owes(state, each) for each in state.characters.values())
    require(moving, "A conflict is under way in which nobody can move.")
