"""The words for using and wearing belongings (B4)."""

from collections.abc import Iterator
from functools import reduce

from veil.core.offers import Choice, Field, Form, Option, choices_of
from veil.core.purposes import Subject
from veil.core.words import counted, listed, slug
from veil.games.beyond.conflict.damage import hit_wounds
from veil.games.beyond.hands.aiming import self_harm
from veil.games.beyond.model.content import Item, Library
from veil.games.beyond.model.effects import GiveItem
from veil.games.beyond.model.state import (
    Character,
    Play,
    State,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.moves import gear
from veil.games.beyond.party.gear import Equip, Stow, UseItem
from veil.games.beyond.present.wording import (
    does,
)


def gear_options(play: Play, character: Character) -> Iterator[Option]:
    for carried in gear.distinct_items(character):
        item = carried.item
        for place, use in enumerate(gear.uses(play, character, item)):
            yield _use(play, character, item, use, likeliest=place == 0)
        for move in gear.changes_of_gear(play, character, carried):
            if isinstance(move, Stow):
                yield Option(f"Stow {item.name}", move, "Items", about=character.name)
            else:
                yield _equip(play, character, item, move)


def _use(play: Play, character: Character, item: Item, use: UseItem, likeliest: bool) -> Option:
    state, name, target = play.state, character.name, use.target or ""
    label = f"Use {item.name}" + (f" on {target}" if target not in ("", name) else "")
    # In a conflict the likeliest use is kept to hand, as an ability's is.
    about = ("" if likeliest else target) if state.conflict else name
    cost = "Uses it up, and takes your action" if state.conflict else "Uses it up"
    confirm = self_harm(state, character, item.effects, target)
    return Option(
        label, use, "Items", f"{does(item, play.library)}. {cost}", about, confirm=confirm
    )


def _equip(play: Play, character: Character, item: Item, equip: Equip) -> Option:
    """Says what it stows, and what that costs."""
    name, hint = character.name, does(item, play.library)
    if not (stowed := listed(sorted(gear.stowed_by(play, character, equip)))):
        return Option(f"Equip {item.name}", equip, "Items", hint, name)
    after = reduce(lambda state, change: change.apply(state), equip.changes(play), play.state)
    now, then = (hit_wounds(rules_for(s, s.characters[name]), False) for s in (play.state, after))
    confirm = f"{name} will have to stow {stowed}."
    if then < now:
        confirm += f" A hit will deal {counted(then, 'wound')}, not {now}."
    label = f"Equip {item.name}, and stow {stowed}"
    return Option(label, equip, "Items", hint, name, confirm=confirm)


def item_field(character: Character) -> Field:
    names = (each.item.name for each in character.items)
    return Field("item", "Item", "choice", choices=choices_of(names))


def gear_forms(state: State, character: Character) -> Iterator[Form]:
    """`pass_item` with no recipient destroys the item, so that has a form of its own."""
    if not (character.items and character.grit):
        return
    name, item = character.name, item_field(character)
    command = {"type": "pass_item", "character": name}
    if others := choices_of(other for other in state.characters if other != name):
        fields = (item, Field("to", "To", "choice", choices=others))
        yield Form(
            f"pass-{slug(name)}",
            "Hand over an item",
            command,
            fields,
            "Hand over",
            about=name,
            purpose="give",
            subject=Subject(name),
        )
    yield Form(
        f"leave-{slug(name)}",
        "Leave an item behind",
        command,
        (item,),
        "Leave it for good",
        hint="Nobody takes it, and it is gone from the game.",
        about=name,
        purpose="give",
        subject=Subject(name),
    )


def item_choices(library: Library) -> tuple[Choice, ...]:
    """The table's own, which are the library's last, come first. A journey's prizes go last."""
    prizes = {
        effect.item
        for reward in library.rewards.values()
        for effect in reward.effects
        if isinstance(effect, GiveItem)
    }
    items = [*reversed(library.items.items())]
    items.sort(key=lambda each: each[0] in prizes and not each[1].price)
    return tuple(Choice(item.name, id, does(item, library)) for id, item in items)
