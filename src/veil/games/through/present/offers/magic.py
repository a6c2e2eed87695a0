"""T20: spells to cast, in a fight's magic phase or at leisure."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.offers import Choice, Field, Form, Option, Prompt
from veil.core.purposes import Subject
from veil.core.words import joined, slug
from veil.games.through.fight.attacks.targets import targets
from veil.games.through.magic.casting import Cast, HoldSpell, dice_range, sum_span
from veil.games.through.model.content import Spell
from veil.games.through.model.effects import foreseen
from veil.games.through.model.questions import address, own
from veil.games.through.model.state import Combatant, Play, Question, State, get
from veil.games.through.moves.answers import casts
from veil.games.through.moves.unasked import can_cast_at_leisure, mendings
from veil.games.through.party.gear import known_spell
from veil.games.through.present.offers.parts import health, suggesting
from veil.games.through.present.wording import dice_words, unrolled


def spell_words(who: Combatant, spell: Spell, dice: int) -> str:
    return foreseen(spell.text, dice, *sum_span(who, dice))


def _form(state: State, who: Combatant, spells: Sequence[Spell], question: int = 0) -> Form:
    """Each target is offered only with the spells that can be aimed at it."""
    dice, known, aims = dice_range(who), [], dict[str, list[str]]()
    for spell in spells:
        possible = targets(state, who, spell.aim)
        idle = "" if possible else "There is no foe here, but the dice are spent as usual."
        known.append(Choice(spell.name, spell.name, joined([spell.text, idle], " ")))
        for name in possible if len(possible) > 1 else ():
            aims.setdefault(name, []).append(spell.name)
    fields = [
        Field("spell", "Spell", "choice", known[0].value, choices=tuple(known)),
        Field("dice", "Magic dice", "number", dice[0], low=dice[0], high=dice[-1]),
    ]
    if aims:
        choices = tuple(
            Choice(name, name, health(get(state, name)), when={"spell": tuple(names)})
            for name, names in aims.items()
        )
        fields.append(Field("target", "Target", "choice", choices=choices))
    command = {"type": "cast", "character": who.name, "question": question}
    return Form(
        f"cast-{slug(who.name)}",
        "Cast a spell",
        command,
        tuple(fields),
        "Cast",
        purpose="cast",
        subject=Subject(who.name),
    )


def _option(who: Combatant, move: Cast) -> Option:
    spell = known_spell(who, move.spell)
    at = {"self": "", "ally": f" on {move.target}", "foe": f" at {move.target}"}[spell.aim]
    return Option(
        f"Cast {spell.name}{at} with {dice_words(move.dice)}",
        move,
        hint=spell_words(who, spell, move.dice),
        dice=unrolled(who.profile.rules.magic_die, move.dice),
    )


def cast_prompt(state: State, question: Question) -> Prompt:
    who, moves = get(state, question.who), casts(state, question)
    hold = Option("Let it go uncast", HoldSpell(**address(question)))
    if not moves:
        return Prompt(f"{who.name} can no longer cast {question.text}.", (hold,), rules=("T20",))
    first, spell = moves[0], known_spell(who, question.text)
    options = [_option(who, move) for move in moves if move.target == first.target]
    others = [
        replace(_option(who, move), group="Another target", hint="")
        for move in moves
        if move.target != first.target
    ]
    form = _form(state, who, [spell], question.number) if others else None
    compelled = f" Excess compels at least {first.dice}." if first.dice > 1 else ""
    text, title = f"How many Magic dice?{compelled}", f"{who.name} casts {spell.name}"
    return Prompt(text, suggesting([*options, *others, hold]), form, title, rules=("T20", "T21"))


def options(play: Play) -> list[Option]:
    return [
        replace(_option(who, move), group="Spells", about=who.name)
        for who in own(play)
        for move in mendings(play.state, who)
    ]


def forms(play: Play) -> list[Form]:
    casters = [who for who in own(play) if can_cast_at_leisure(play.state, who)]
    return [replace(_form(play.state, who, who.spells), about=who.name) for who in casters]
