"""A journey's rewards in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.words import capital, joined
from veil.games.through.model import effects as do
from veil.games.through.model.content import Library
from veil.games.through.model.rules import RESOURCES, Rules
from veil.games.through.present.trigger_words import effect_words, effects_words, triggers_words
from veil.games.through.present.wording import item_words, trait_words

_SIDES = Rules().magic_die


def given_by(effect: do.AnyEffect) -> tuple[str, str] | None:
    match effect:
        case do.Give():
            return "items", effect.item
        case do.Teach():
            return "spells", effect.spell
        case do.Engraft():
            return "grafts", effect.graft
        case do.Befriend():
            return "friends", effect.friend
        case do.Afflict():
            return "statuses", effect.status
    return None


def reward_words(effects: Sequence[do.AnyEffect], library: Library) -> str:
    told = (effect for effect in effects if not _only_fills(effect, effects, library))
    parts = filter(None, (_words(effect, library) for effect in told))
    return " ".join(f"{capital(part).removesuffix('.')}." for part in parts)


def _only_fills(effect: do.AnyEffect, among: Sequence[do.AnyEffect], library: Library) -> bool:
    """It goes without saying that new hit points and dice come full."""
    match effect:
        case do.Heal():
            rule = "extra_hp"
        case do.Restore():
            rule = "flask_sips" if effect.pool == "flask" else f"extra_{effect.pool}"
        case _:
            return False
    items = (library.items[each.item] for each in among if isinstance(each, do.Give))
    return any(str(item.add.get(rule)) == str(effect.amount) for item in items)


def _words(effect: do.AnyEffect, library: Library) -> str:
    match effect:
        case do.Give():
            item = library.items[effect.item]
            return joined([item_words(item, library), effects_words(item.use, library)], ": ")
        case do.Teach():
            spell = library.spells[effect.spell]
            if (does := do.foreseen(spell.text, 2, 2, 2 * _SIDES)) != spell.text:
                return f"A spell, with 2d{_SIDES}: {does}"
            return joined(["A spell", does or effects_words(spell.effects, library)], ": ")
        case do.Engraft():
            graft = library.grafts[effect.graft]
            gains = f"A graft: +1 Humanity, {RESOURCES[graft.die]} die and {graft.stat.title()}"
            return joined([gains, trait_words(graft, library)], ". ")
        case do.Befriend():
            friend = library.friends[effect.friend]
            gains = f"A true friend: +1 Humanity and {RESOURCES[friend.die]} die"
            return joined([gains, triggers_words(friend.triggers, library, "you")], ". ")
        case do.Afflict():
            return trait_words(library.statuses[effect.status], library)
        case do.Say():
            return ""
    return effect_words(replace(effect, to="self") if effect.to == "target" else effect, library)
