"""G4: a foe's named moves and phases, as a pack writes them."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from veil.core.content import foe_moves as shared
from veil.core.pieces.dice import Dice
from veil.core.words import quoted
from veil.games.through.model.effects import AnyEffect, SpellId
from veil.games.through.model.rules import MAX_POOL

AT_TARGET = ("target", "other", "them")
"""In a move, each of these reaches whomever it is aimed at."""


class Move(shared.FoeMove[AnyEffect], frozen=True, kw_only=True):
    """One that attacks has its effects only if a blow lands."""

    attack: Annotated[int, Meta(ge=0, le=MAX_POOL)] = 0
    """The Stamina dice that it attacks with. With 0 it has only its effects, in the magic phase."""
    times: Annotated[int, Meta(ge=1, le=5)] = 1
    """Blows at each target."""
    damage: Dice | None = None
    """In place of its weapon's, and so beyond disarming."""
    spell: SpellId = ""
    """Casts one of the foe's spells instead, with the dice of its orders."""
    poise: Annotated[int, Meta(ge=0, le=999)] = 0
    """The damage that breaks its wind-up, from each character if mighty. With 0, nothing does."""


Phase = shared.Phase[AnyEffect]


def own_mistakes(move: Move, spells: Sequence[str], stamina: int, magic: int) -> Iterator[str]:
    """What is wrong with a move, for a foe who has these spells and dice."""
    name = f"The move {quoted(move.name)}"
    if (move.damage or move.times > 1) and not move.attack:
        yield f"{name} strikes blows, so it needs “attack”: the Stamina dice that it rolls."
    if move.attack > stamina:
        yield f"{name} attacks with more dice than the foe's stamina of {stamina}."
    if move.spell and (move.attack or move.effects or move.at == "everyone"):
        yield f"{name} casts a spell, so it cannot also attack, have effects or be at everyone."
    if move.spell and not (move.spell in spells and magic):
        yield f"{name} casts {quoted(move.spell)}, so the foe needs that spell, and magic."
    if move.poise and not move.wind_up:
        yield f"{name} has poise, but no “wind_up” to break."
