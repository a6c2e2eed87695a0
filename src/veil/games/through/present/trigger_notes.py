"""G3: what a view shows of counters, and of the triggers that house rules bring."""

from veil.games.through.model.content import Library
from veil.games.through.model.state import State
from veil.games.through.present.trigger_words import triggers_words
from veil.games.through.present.view_types import CounterView, NoteView
from veil.kit.triggers.ledger import TABLE


def counters_of(state: State, library: Library, bearer: str) -> tuple[CounterView, ...]:
    """Those that have moved, or that start above 0."""
    held = {each.counter: each.value for each in state.triggers.counts if each.bearer == bearer}
    return tuple(
        CounterView(each.name, held.get(id, each.start), each.most, each.text)
        for id, each in library.counters.items()
        if each.shared == (bearer == TABLE)
        and (id in held or (each.start and bearer not in state.foes))
    )


def house_notes(state: State, library: Library) -> tuple[NoteView, ...]:
    sets = filter(None, map(library.house_rules.get, state.rules.sets.split()))
    return tuple(
        NoteView(each.name, each.text, triggers_words(each.triggers, library, "you"))
        for each in sets
        if each.triggers
    )
