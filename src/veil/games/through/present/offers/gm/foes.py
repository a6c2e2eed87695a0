"""How the GM is offered foes to muster."""

from msgspec.structs import replace

from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option
from veil.games.through.gm.foes import PutAwayFoes, SendInFoes, Waiting, band_words
from veil.games.through.gm.intents import HideIntent
from veil.games.through.model.content import Library
from veil.games.through.model.state import Play
from veil.games.through.present.wording import foe_words
from veil.kit.foes import muster
from veil.kit.foes.intents import changing_form, hiding_option

_GROUPS: dict[Waiting, str] = {"prepared": "Foes", "risen": "Foes met before"}


def options(play: Play) -> list[Option]:
    found, fighting = list[Option](), play.state.fight is not None
    for among, group in _GROUPS.items() if play.seat.is_gm else ():
        # Of those met before, whoever has just beaten the party is the likeliest to be wanted.
        bands = play.state.prepared if among == "prepared" else play.state.risen[::-1]
        for name, band in {band_words(each): each for each in bands}.items():
            send, away = SendInFoes(band=name, among=among), PutAwayFoes(band=name, among=among)
            hint = foe_words(band.kind)
            found += muster.band_options(
                play, name, send, away, hint=hint, fighting=fighting, group=group
            )
    for name, foe in play.state.foes.items() if play.seat.is_gm else ():
        found.append(hiding_option(HideIntent(name, not foe.plan.hidden)))
    return found


_AT_ONCE = {"prepare": (False, None)}
_SURPRISES = (
    Choice("Nobody", "nobody", when=_AT_ONCE),
    Choice("The party", "party", "They cannot contest this round.", when=_AT_ONCE),
    Choice("The foes", "foes", "They cannot contest this round.", when=_AT_ONCE),
)
_MUSTER = (
    *muster.MUSTER_FIELDS,
    Field("surprised", "Who is surprised", "choice", "nobody", choices=_SURPRISES, rare=True),
)


@by_identity
def _muster_forms(library: Library, fighting: bool) -> list[Form]:
    picking = muster.picking_form(library.foes, foe_words, _MUSTER, "fight", fighting)
    return [replace(picking, weight="plain" if fighting else "main")] if library.foes else []


def forms(play: Play) -> list[Form]:
    fight = play.state.fight
    if not play.seat.is_gm:
        return []
    found = _muster_forms(play.library, fight is not None)
    if fight is None or fight.queue is not None:
        return found
    return found + [
        changing_form(name, foe.kind.moves, foe.plan.move, fight.party)
        for name, foe in play.state.foes.items()
        if foe.kind.moves or len(fight.party) > 1
    ]
