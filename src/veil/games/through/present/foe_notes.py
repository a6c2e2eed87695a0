"""G4: a foe's moves and phases in words, for its tile and its printed card."""

from collections.abc import Sequence

from veil.core.language.wording import formula_words
from veil.core.memo import by_identity
from veil.core.words import capital, joined, listed
from veil.games.through.model.content import FoeKind, Library
from veil.games.through.model.foe_moves import Move
from veil.games.through.present.trigger_words import effect_words, one_trigger_words
from veil.games.through.present.view_types import NoteView
from veil.games.through.present.wording import dice_words, trait_words

_AIMS = {"anyone": "", "weakest": "at the weakest", "strongest": "at the strongest"}


def _move_words(kind: FoeKind, move: Move, library: Library) -> str:
    parts = []
    if move.attack:
        times = f"{move.times} blows of " if move.times > 1 else ""
        parts.append(f"{times}{move.damage or kind.weapon.damage} on {dice_words(move.attack)}")
    if spell := library.spells.get(move.spell):
        parts.append(f"casts {spell.name}")
    parts.append(_AIMS.get(move.at, "at everyone"))
    if move.effects:
        hit = "on a hit, " if move.attack else ""
        parts.append(hit + listed(effect_words(each, library, "it") for each in move.effects))
    if move.wind_up:
        each = " for each character" if kind.mighty else ""
        parts.append(f"wound up, poise {move.poise}{each}" if move.poise else "wound up")
    if move.condition:
        parts.append(f"if {formula_words(move.condition, library.vocabulary(), 'it')}")
    words = joined(parts)
    # “D8” would not read as a die.
    return words if move.attack else capital(words)


def _pattern_words(kind: FoeKind, pattern: Sequence[str]) -> str:
    return ", ".join(kind.moves[id].name if id in kind.moves else "Attack" for id in pattern)


@by_identity
def move_notes(kind: FoeKind, library: Library) -> tuple[NoteView, ...]:
    notes = [NoteView(m.name, m.text, _move_words(kind, m, library)) for m in kind.moves.values()]
    for each in kind.triggers:
        notes.append(
            NoteView(each.name or "Its nature", "", one_trigger_words(each, library, "it"))
        )
    if kind.pattern:
        notes.append(NoteView("In turn", "", _pattern_words(kind, kind.pattern)))
    elif len(kind.moves) > 1:
        weights = (f"{move.name} {move.weight}" for move in kind.moves.values())
        notes.append(NoteView("By weight", "", listed(weights)))
    for phase in kind.phases:
        when = f"Once {formula_words(phase.condition, library.vocabulary(), 'it')}"
        turn = f"in turn, {_pattern_words(kind, phase.pattern)}" if phase.pattern else ""
        notes.append(NoteView(phase.name, phase.text, joined([when, trait_words(phase), turn])))
    return tuple(notes)
