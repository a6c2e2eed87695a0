"""A foe's intent as a seat sees it (G4), and its moves and phases in words."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from veil.core.content.foe_moves import PLAIN, UNKNOWN_INTENT, Intent, IntentKind, Threat
from veil.core.language.wording import formula_words
from veil.core.words import capital, counted, listed
from veil.games.beyond.conflict.damage import cost_of
from veil.games.beyond.conflict.foe_effects import kind_of
from veil.games.beyond.conflict.intents import (
    blows_of,
    deeds_left,
    is_planned,
    move_due,
    plain_name,
    wind_up_of,
)
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.content import Foe, FoeAttack, FoePhase, Library, Move
from veil.games.beyond.model.state import Blow, Conflict, Opponent, State
from veil.games.beyond.present.wording import (
    a_hand,
    attack_words,
    does,
    effect_words,
    high_risk,
    modifiers,
)

_AIMS = {
    "anyone": "",
    "weakest": "At whoever has least Grit: ",
    "strongest": "At whoever has most Grit: ",
    "everyone": "At everyone: ",
}


def intent_of(
    state: State, conflict: Conflict, foe: Opponent, library: Library, for_gm: bool
) -> Intent | None:
    """In the foes' turn, the blows that have yet to be settled."""
    planned = is_planned(conflict, foe)
    if planned and foe.plan.hidden and not for_gm:
        return UNKNOWN_INTENT
    blows = blows_of(state, conflict, foe) if planned else _unsettled(state, conflict, foe)
    winding = wind_up_of(foe) if planned and foe.plan.winding_up else None
    acting = deeds_left(conflict, foe) if planned else blows
    move = winding or (move_due(foe) if acting else None)
    if not (move or blows) or (foe.plan.hidden and not for_gm):
        return None
    veiled = foe.hidden and not for_gm
    threats = () if veiled else tuple([_threat(state, blow) for blow in blows])
    harms = [each.harm for each in threats if each.harm is not None]
    targets = [blow.character for blow in blows] or (() if winding else foe.plan.targets)
    name = "An attack" if veiled else plain_name([blow.attack for blow in blows])
    plain = "" if veiled else " ".join(_statuses_in([b.attack for b in blows], (), library))
    return Intent(
        move.name if move else name,
        "wind-up" if winding else _kind(move, blows),
        tuple(dict.fromkeys(targets)),
        min(harms, default=None),
        max(harms, default=None),
        _text(foe, move, winding is not None, library, veiled) if move else plain,
        foe.plan.hidden,
        threats,
        _breaks(foe, move, veiled) if move and move.wind_up and planned else "",
    )


def _unsettled(state: State, conflict: Conflict, foe: Opponent) -> list[Blow]:
    drawn = [
        Blow(foe.name, trial.attack, name, trial.braced)
        for name, each in state.characters.items()
        if each.draw and (trial := each.draw.trial).foe == foe.name and trial.attack
    ]
    waiting = [blow for blow in conflict.blows if blow.foe == foe.name]
    return [blow for blow in (*drawn, *waiting) if state.characters[blow.character].grit]


def _threat(state: State, blow: Blow) -> Threat:
    attack = blow.attack
    resisted = high_risk(attack.resisted_by.title(), attack.red_black)
    return Threat(blow.character, capital(attack.name), cost_of(state, blow), resisted)


def _kind(move: Move | None, blows: Sequence[Blow]) -> IntentKind:
    if not blows:
        return kind_of(move.effects) if move else "strike"
    steals = any(kind_of(b.attack.effects) == "steal" for b in blows if not b.braced)
    return "steal" if steals else "strike"


def _text(foe: Opponent, move: Move, winding: bool, library: Library, veiled: bool) -> str:
    if veiled:
        return move.wind_up if winding else move.text
    if winding:
        return f"{move.wind_up} It comes next round. {move_does(foe.foe, move, library)}."
    brings = dict.fromkeys(deeds_words(a.effects, library) for a in move.attacks if a.effects)
    parts = [move.text, *(f"If it lands: {each}." for each in brings)]
    if move.effects:
        parts.append(f"{capital(deeds_words(move.effects, library))}.")
    return " ".join(filter(None, (*parts, *_statuses_in(move.attacks, move.effects, library))))


def _statuses_in(
    attacks: Sequence[FoeAttack], deeds: do.Effects, library: Library
) -> Iterator[str]:
    """A name alone warns nobody. An effect's words hold a status's numbers, but no trigger."""
    effects = (*deeds, *(each for attack in attacks for each in attack.effects))
    given = {each.status for each in effects if isinstance(each, do.GiveStatus)}
    brought = {attack.status for attack in attacks}
    for id, status in library.statuses.items():
        if (id in brought or (id in given and status.triggers)) and (rule := does(status, library)):
            yield f"{status.name}: {rule}."


def _breaks(foe: Opponent, move: Move, veiled: bool) -> str:
    ways = [a_hand(move.broken_by), "Stagger"]
    if foe.breaks_at:
        ways.insert(0, "enough wounds" if veiled else counted(foe.wounds - foe.breaks_at, "wound"))
    return listed(ways, "or")


def condition_words(condition: str, library: Library) -> str:
    return formula_words(condition, library.vocabulary(), "it")


def deeds_words(effects: do.Effects, library: Library) -> str:
    """What a foe does to its target is told to the target, and then what it does besides."""
    aimed = [each for each in effects if isinstance(each, do.Aimed) and each.to == "other"]
    yours = effect_words(tuple(replace(each, to="self") for each in aimed), library)
    rest = tuple(each for each in effects if each not in aimed)
    return "; ".join([*yours, *effect_words(rest, library, voice="it")])


def blow_words(foe: Foe, attack: FoeAttack, library: Library) -> str:
    words = attack_words(attack, library)
    if attack.extra_harm:
        words += f", Harm {max(foe.harm + attack.extra_harm, 0)}"
    return (
        f"{words}; if it lands: {deeds_words(attack.effects, library)}" if attack.effects else words
    )


def move_does(foe: Foe, move: Move, library: Library) -> str:
    blows = "; ".join(blow_words(foe, attack, library) for attack in move.attacks)
    deeds = ". ".join(filter(None, (blows, capital(deeds_words(move.effects, library)))))
    return f"{_AIMS[move.at]}{deeds or 'Nothing'}"


def order_words(foe: Foe, pattern: Sequence[str]) -> str:
    names = {PLAIN: "its attacks", **{id: move.name for id, move in foe.moves.items()}}
    return ", ".join(names[id] for id in pattern)


def move_terms(foe: Foe, move: Move, library: Library) -> str:
    """When it comes, and what breaks it."""
    terms = [] if foe.pattern or len(foe.moves) == 1 else [f"weight {move.weight}"]
    if move.condition:
        terms.append(f"if {condition_words(move.condition, library)}")
    if move.wind_up:
        wounds = [counted(move.poise, "wound")] if move.poise else []
        ways = listed([*wounds, a_hand(move.broken_by), "Stagger"], "or")
        terms.append(f"after a wind-up, broken by {ways}")
    return "; ".join(terms)


def moves_words(foe: Foe, library: Library) -> Iterator[str]:
    """A line for each move, after one for their order."""
    if foe.pattern:
        yield f"In turn: {order_words(foe, foe.pattern)}"
    for move in foe.moves.values():
        terms = move_terms(foe, move, library)
        name = f"{move.name} ({terms})" if terms else move.name
        yield f"{name}. {move_does(foe, move, library)}"


def phase_words(foe: Foe, phase: FoePhase, library: Library) -> str:
    bends = "; ".join(modifiers(phase))
    parts = (
        f"{phase.name}, when {condition_words(phase.condition, library)}",
        capital(deeds_words(phase.effects, library)),
        f"Against it: {bends}" if bends else "",
        f"In turn: {order_words(foe, phase.pattern)}" if phase.pattern else "",
    )
    return ". ".join(filter(None, parts))
