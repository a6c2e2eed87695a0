"""A journey's rewards in words."""

from collections.abc import Sequence

from veil.core.words import capital, listed, titled
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.content import Library
from veil.games.beyond.present.wording import a_hand, because, does, effect_words


def given_by(effect: do.AnyEffect) -> tuple[str, str] | None:
    match effect:
        case do.GiveItem():
            return "items", effect.item
        case do.Learn():
            return "abilities", effect.ability
        case do.GiveStatus():
            return "statuses", effect.status
    return None


def reward_words(effects: Sequence[do.AnyEffect], library: Library) -> str:
    parts = filter(None, (_words(each, library, each is effects[0]) for each in effects))
    return " ".join(f"{capital(part).removesuffix('.')}." for part in parts)


def _words(effect: do.AnyEffect, library: Library, is_first: bool) -> str:
    """The card bears the name of the first thing that it gives, so any other is named here."""
    if isinstance(effect, do.Learn):
        ability = library.abilities[effect.ability]
        rules = does(ability, library)
        return f"Costs {a_hand(ability.hand)}. {rules}" if ability.hand else rules
    if isinstance(effect, do.GiveItem):
        item = library.items[effect.item]
        rules = does(item, library)
        if not is_first:
            return f"With {item.name}{because((rules,)) if rules else ''}"
        if item.effects:
            return f"One use. {rules}"
        return ": ".join(filter(None, (listed(map(titled, item.slots)), rules)))
    return "; ".join(effect_words((effect,), library))
