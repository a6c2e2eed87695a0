"""The view in a few lines: a name, and what is said of it."""

from collections.abc import Iterator

from veil.games.beyond.present.view_types import View
from veil.kit.foes.intents import intent_words


def summary(view: View) -> Iterator[tuple[str, list[str]]]:
    for each in view.characters:
        baize = " ".join(card.label for card in each.baize) or "empty"
        statuses = [status.name for status in each.statuses]
        grit, coin = f"Grit {each.grit}/{each.max_grit}", f"{each.coin} coin"
        yield each.name, [grit, f"Baize {baize}", coin, *statuses]
    for foe in view.conflict.foes if view.conflict else ():
        numbers = [f"Wounds {foe.wounds}/{foe.max_wounds}", f"Harm {foe.harm}"]
        said = ["numbers hidden"] if foe.wounds is None else numbers
        if foe.phase:
            said.append(foe.phase)
        if foe.intent:
            said.append(f"next: {intent_words(foe.intent)}")
        yield foe.name, said
