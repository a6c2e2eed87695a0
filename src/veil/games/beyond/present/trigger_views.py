"""What a view shows of triggers (G3): counters, and the rules that have no entry of their own."""

from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.memo import by_identity
from veil.core.play import Seat
from veil.games.beyond.hands.playing import payment_for
from veil.games.beyond.model.content import Class, Library
from veil.games.beyond.model.state import Character, Play, State
from veil.games.beyond.present.view_types import (
    CharacterView,
    CounterView,
    FoeView,
    RuleView,
)
from veil.games.beyond.present.wording import trigger_sentence
from veil.kit.triggers.dialect import borne, house_triggers
from veil.kit.triggers.ledger import TABLE, Ledger


@by_identity
def counters_of(ledger: Ledger, library: Library, bearer: str) -> tuple[CounterView, ...]:
    """Those at 0 are left out, as most counters concern few bearers."""
    counts = (
        CounterView(id, each.name, ledger.count(bearer, id, each.start), each.text)
        for id, each in library.counters.items()
        if each.shared == (bearer == TABLE)
    )
    return tuple(each for each in counts if each.value)


@by_identity
def rules_of(library: Library, sets: str, name: str, class_: Class | None) -> tuple[RuleView, ...]:
    triggers = house_triggers(library.house_rules, sets, name)
    triggers += borne(name, class_.name, class_.triggers) if class_ else []
    return tuple(RuleView(each.name, trigger_sentence(each.trigger, library)) for each in triggers)


def with_conditions(
    sheet: CharacterView, state: State, character: Character, library: Library
) -> CharacterView:
    """An ability's condition can rest on any of the state."""
    play = Play(state, Seat("", ""), library, Chance(0))
    abilities = tuple(
        replace(view, ready=view.ready and bool(payment_for(play, character, each.ability)))
        for view, each in zip(sheet.abilities, character.abilities, strict=True)
    )
    return replace(sheet, abilities=abilities)


def foe_with_triggers(foe: FoeView, state: State, library: Library, for_gm: bool) -> FoeView:
    counters = counters_of(state.triggers, library, foe.name) if for_gm or not foe.hidden else ()
    party = state.characters.values()
    stolen = tuple(each.card for loser in party for each in loser.stolen if each.foe == foe.name)
    return replace(foe, counters=counters, stolen=stolen) if counters or stolen else foe
