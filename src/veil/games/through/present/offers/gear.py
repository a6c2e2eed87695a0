"""T23: gear to take up, put away or hand over, and spells to write."""

from veil.core.offers import Choice, Field, Form, Option, choices_of
from veil.core.purposes import Subject
from veil.core.words import counted, joined, listed, slug
from veil.games.through.model.questions import own
from veil.games.through.model.state import Character, Play, State
from veil.games.through.moves.unasked import gear_changes
from veil.games.through.party.gear import Equip, ItemLost, carried
from veil.games.through.present.wording import dice_words, item_words


def _losses(before: Character, after: Character) -> str:
    """What a change of gear takes that changing back would not return."""
    lost = [
        counted(before.hp - after.hp, "hit point") if after.hp < before.hp else "",
        dice_words(before.magic - after.magic, "Magic") if after.magic < before.magic else "",
        counted(before.flask - after.flask, "sip") if after.flask < before.flask else "",
    ]
    return f"{before.name} will lose {listed(filter(None, lost))}." if any(lost) else ""


def parting_cost(state: State, who: Character, item: str) -> str:
    """What giving up an item would cost besides the item, if anything."""
    after = ItemLost(who.name, item).apply(state).characters[who.name]
    disarms = carried(who, item).item.weapon and not any(c.item.weapon for c in after.items)
    weapon = f"{item} is {who.name}'s only weapon." if disarms else ""
    return joined([weapon, _losses(who, after)], " ")


def _equipping(play: Play, who: Character, move: Equip) -> Option:
    item = carried(who, move.item).item
    after = move.change(play).apply(play.state).characters[who.name]
    pairs = zip(who.items, after.items, strict=True)
    stowed = [was.item.name for was, now in pairs if was.in_use and not now.in_use]
    instead = f"In place of {listed(stowed)}" if stowed and move.in_use else ""
    verb = "Put away" if not move.in_use else "Wield" if item.weapon else "Wear"
    hint, cost = joined([item_words(item), instead], ". "), _losses(who, after)
    return Option(f"{verb} {item.name}", move, "Gear", hint, who.name, confirm=cost)


def options(play: Play) -> list[Option]:
    return [_equipping(play, who, move) for who in own(play) for move in gear_changes(play, who)]


_SPELL_FIELDS = (
    Field("name", "Name"),
    Field("text", "What it does", "prose", hint="[dice] and [sum] are filled in.", required=False),
    Field("harm", "Damage to a foe", hint="Such as [sum] or [sum]+[dice].", required=False),
    Field("heal", "Or healing for an ally", hint="Such as [sum].", required=False),
)


def forms(play: Play) -> list[Form]:
    found = []
    living = [who for who in play.state.characters.values() if who.hp]
    for who in living:
        key, mine = slug(who.name), who.seat == play.seat.id
        if mine or play.seat.is_gm:
            command = {"type": "write_spell", "character": who.name}
            found.append(
                Form(
                    f"spell-{key}",
                    "Write a spell",
                    command,
                    _SPELL_FIELDS,
                    "Learn",
                    about=who.name,
                    purpose="grow",
                    subject=Subject(who.name),
                )
            )
        if mine and who.items:
            others = choices_of(other.name for other in living if other is not who)
            names = dict.fromkeys(each.item.name for each in who.items)
            items = tuple(Choice(n, n, parting_cost(play.state, who, n)) for n in names)
            drop = Choice("Nobody: drop it", "", "It is gone for good.")
            fields = (
                Field("item", "Item", "choice", choices=items),
                Field("to", "To", "choice", choices=(*others, drop)),
            )
            command = {"type": "pass_item", "character": who.name}
            found.append(
                Form(
                    f"pass-{key}",
                    "Hand over or drop",
                    command,
                    fields,
                    about=who.name,
                    purpose="give",
                    subject=Subject(who.name),
                )
            )
    return found
