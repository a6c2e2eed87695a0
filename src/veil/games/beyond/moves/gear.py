"""What a character can do with their belongings now (B4)."""

from veil.core.memo import by_identity
from veil.games.beyond.hands.aiming import worthwhile
from veil.games.beyond.model.content import Carried, Item
from veil.games.beyond.model.state import Character, Play, round_question
from veil.games.beyond.party.gear import Equip, Stow, UseItem


def distinct_items(character: Character) -> tuple[Carried, ...]:
    return _distinct(character.items)


@by_identity
def _distinct(items: tuple[Carried, ...]) -> tuple[Carried, ...]:
    return tuple({(each.item.name, each.equipped): each for each in items}.values())


def uses(play: Play, character: Character, item: Item) -> list[UseItem]:
    """One for each target, likeliest first."""
    if not item.effects:
        return []
    name, question = character.name, round_question(play.state)
    targets = worthwhile(play.state, item.effects, name)
    moves = (UseItem(name, item.name, target or None, question) for target in targets)
    return [move for move in moves if play.allows(move)]


def changes_of_gear(play: Play, character: Character, carried: Carried) -> list[Equip | Stow]:
    """Stowing it, or else each way of making room to equip it."""
    name, item = character.name, carried.item
    if play.state.conflict or not item.slots:
        return []
    plainly = Stow(name, item.name) if carried.equipped else Equip(name, item.name)
    if not play.allows(plainly):
        return []
    if carried.equipped:
        return [plainly]
    worn = [each.item.name for each in character.items if each.equipped]
    ways: dict[frozenset[str], Equip] = {}
    for equip in (Equip(name, item.name, first) for first in (None, *worn)):
        ways.setdefault(stowed_by(play, character, equip), equip)
    return list(ways.values())


def stowed_by(play: Play, character: Character, equip: Equip) -> frozenset[str]:
    changes = equip.changes(play)
    return frozenset(character.items[c.place].item.name for c in changes if not c.equipped)
