"""Each game's view in a few lines, for the terminal."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from veil.games.beyond.present import view_types as beyond
from veil.games.through.present import view_types as through


def _line(name: str, *parts: object) -> str:
    return f"{name}: {' · '.join(str(part) for part in parts if part)}"


def _beyond(view: beyond.View) -> Iterator[str]:
    for each in view.characters:
        baize = " ".join(card.label for card in each.baize) or "empty"
        statuses = [status.name for status in each.statuses]
        grit, coin = f"Grit {each.grit}/{each.max_grit}", f"{each.coin} coin"
        yield _line(each.name, grit, f"Baize {baize}", coin, *statuses)
    for foe in view.conflict.foes if view.conflict else ():
        numbers = f"Wounds {foe.wounds}/{foe.max_wounds} · Harm {foe.harm}"
        yield _line(foe.name, "numbers hidden" if foe.wounds is None else numbers)


def _vitals(who: through.CharacterView | through.Numbers) -> Iterator[str]:
    yield f"HP {who.hp}/{who.max_hp}"
    for label, pool in (("Stamina", who.stamina), ("Magic", who.magic)):
        if pool.most:
            yield f"{label} {'●' * pool.left}{'○' * (pool.most - pool.left)}"


def _through(view: through.View) -> Iterator[str]:
    for each in view.characters:
        rest = f"Estus {each.flask}", f"Humanity {each.humanity}", each.condition
        yield _line(each.name, *_vitals(each), *rest, *(status.name for status in each.statuses))
    for foe in view.foes:
        yield _line(foe.name, *(_vitals(foe.numbers) if foe.numbers else ["numbers hidden"]))


GLANCES: dict[str, Callable[[Any], Iterable[str]]] = {"beyond": _beyond, "through": _through}
