"""How the GM is offered foes: mustering them, and overruling their numbers."""

from collections.abc import Iterator

from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option
from veil.core.purposes import Subject
from veil.core.words import slug
from veil.games.beyond.gm.foes import ForgetFoes, RemoveFoe, SendInFoes
from veil.games.beyond.gm.intents import HideIntent
from veil.games.beyond.model.content import MAX_WOUNDS, Library
from veil.games.beyond.model.state import (
    Conflict,
    Opponent,
    Play,
    State,
    in_the_fray,
)
from veil.games.beyond.present.wording import foe_numbers
from veil.kit.foes import muster
from veil.kit.foes.intents import changing_form, hiding_option


def foe_options(play: Play) -> Iterator[Option]:
    conflict = play.state.conflict
    for name, group in play.state.prepared.items():
        band, hint = muster.band_words(name, group.count), foe_numbers(group.foe)
        send, put_away = SendInFoes(name), ForgetFoes(name)
        yield from muster.band_options(
            play, band, send, put_away, hint=hint, fighting=conflict is not None
        )
    for name, foe in conflict.foes.items() if conflict else ():
        yield hiding_option(HideIntent(name, not foe.plan.hidden))
        yield Option(f"Remove {name}", RemoveFoe(name), about=name, weight="risky")


_SURPRISES = (
    Choice("Nobody", "nobody"),
    Choice("The party", "party", "If these foes begin the conflict, they attack first."),
    Choice("The foes", "foes", "They lose their first round of attacks."),
)
_MUSTER = (
    *muster.MUSTER_FIELDS,
    Field("surprised", "Who is surprised", "choice", "nobody", choices=_SURPRISES, rare=True),
)


@by_identity
def muster_forms(library: Library, fighting: bool) -> list[Form]:
    picking = muster.picking_form(library.foes, foe_numbers, _MUSTER, "conflict", fighting)
    found = [picking] if library.foes else []
    return [*found, muster.ending_form("conflict")] if fighting else found


def intent_forms(state: State, conflict: Conflict) -> Iterator[Form]:
    standing = [each.name for each in in_the_fray(state)]
    for name, foe in conflict.foes.items() if conflict.phase == "party" else ():
        if foe.foe.moves or standing[1:]:
            yield changing_form(name, foe.foe.moves, "" if foe.broken else foe.plan.move, standing)


def wounding_form(foe: Opponent) -> Form:
    return Form(
        f"wound-{slug(foe.name)}",
        "Deal damage",
        {"type": "wound_foe", "foe": foe.name},
        (Field("wounds", "Wounds", "number", 1, low=1, high=MAX_WOUNDS),),
        about=foe.name,
        purpose="harm",
        subject=Subject(target=foe.name),
    )


def overrule_form(foe: Opponent) -> Form:
    fields = (
        Field("wounds", "Wounds left", "number", foe.wounds, low=1, high=MAX_WOUNDS),
        Field("harm", "Harm", "number", foe.foe.harm, high=999),
        Field("hidden", "Hide its numbers", "flag", foe.hidden),
    )
    command = {"type": "overrule_foe", "foe": foe.name}
    return Form(
        f"foe-{slug(foe.name)}",
        "Change numbers",
        command,
        fields,
        "Set",
        about=foe.name,
        edits=True,
        purpose="overrule",
        subject=Subject(target=foe.name),
    )
