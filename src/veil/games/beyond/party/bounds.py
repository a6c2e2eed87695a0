"""Keeping a character within their Slots, Baize and Grit (B4, B16)."""

from veil.games.beyond.hands.baize import shrink
from veil.games.beyond.model.state import (
    Play,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.belongings import Equipped, crowded
from veil.games.beyond.party.grit import GritChanged


def keep_within_bounds(play: Play, name: str) -> None:
    """A trait that comes or goes can shrink a character's Slots, Baize or Grit."""
    character = play.state.characters[name]
    rules = rules_for(play.state, character)
    if full := crowded(character, rules):
        items = enumerate(character.items)
        place = max(n for n, each in items if each.equipped and full[0] in each.item.slots)
        play.emit(Equipped(name, place, False))
    elif len(character.baize) > rules.baize_size:
        shrink(play, name, rules.baize_size)
    elif character.grit > rules.grit:
        play.emit(GritChanged(name, rules.grit))
    else:
        return
    keep_within_bounds(play, name)
