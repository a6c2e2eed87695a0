"""A journey's rewards in words."""

from collections.abc import Sequence

from veil.core.words import capital, listed, titled
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.content import Library
from veil.games.beyond.present.wording import a_hand, does, effect_words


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
    parts = filter(None, (_words(effect, library) for effect in effects))
    return " ".join(f"{capital(part).removesuffix('.')}." for part in parts)


def _words(effect: do.AnyEffect, library: Library) -> str:
    if isinstance(effect, do.Learn):
        ability = library.abilities[effect.ability]
        rules = does(ability, library)
        return f"Costs {a_hand(ability.hand)}. {rules}" if ability.hand else rules
    if isinstance(effect, do.GiveItem):
        item = library.items[effect.item]
        kind = "One use" if item.effects else listed(map(titled, item.slots))
        return ". ".join(filter(None, (kind, does(item, library))))
    return "; ".join(effect_words((effect,), library))
