"""The view in a few lines: a name, and what is said of it."""

from collections.abc import Iterator

from veil.games.through.present.view_types import CharacterView, Numbers, View
from veil.kit.foes.intents import intent_words


def _vitals(who: CharacterView | Numbers) -> Iterator[str]:
    yield f"HP {who.hp}/{who.max_hp}"
    for label, pool in (("Stamina", who.stamina), ("Magic", who.magic)):
        if pool.most:
            yield f"{label} {'●' * pool.left}{'○' * (pool.most - pool.left)}"


def summary(view: View) -> Iterator[tuple[str, list[str]]]:
    for each in view.characters:
        rest = f"Estus {each.flask}", f"Humanity {each.humanity}", each.condition
        yield each.name, [*_vitals(each), *rest, *(status.name for status in each.statuses)]
    for foe in view.foes:
        numbers = _vitals(foe.numbers) if foe.numbers else ["numbers hidden"]
        intent = f"Next: {intent_words(foe.intent)}" if foe.intent else ""
        yield foe.name, [*numbers, *(status.name for status in foe.statuses), intent]
