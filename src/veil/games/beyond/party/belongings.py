"""How items and coin come and go, and what fits in the Slots (B4)."""

from typing import Literal

from msgspec.structs import replace

from veil.core.log import Kind, Line, Result
from veil.core.memo import by_identity
from veil.core.words import Name
from veil.games.beyond.model.content import (
    MAX_COIN,
    MAX_ITEMS,
    Carried,
    Item,
)
from veil.games.beyond.model.rules import Rules, Slot
from veil.games.beyond.model.state import (
    Character,
    Event,
    Play,
    State,
    with_character,
)
from veil.games.beyond.model.traits import rules_for


class ItemGained(Event, frozen=True):
    character: Name
    carried: Carried
    how: Literal["found", "bought", "ruled", "handed"] = "found"
    paid: int = 0

    def apply(self, state: State) -> State:
        owner = state.characters[self.character]
        items = (*owner.items, self.carried)
        return with_character(state, owner.name, items=items, coin=owner.coin - self.paid)

    def tell(self, state: State) -> Line:
        name, item = self.character, self.carried.item.name
        text = {
            "found": f"{name} gains {item}",
            "bought": f"{name} buys {item} for {self.paid} coin",
            "ruled": f"The GM gives {item} to {name}",
            "handed": f"{name} takes {item}",
        }[self.how]
        text += ", and it is equipped." if self.carried.equipped else "."
        result = Result(target=name, using=item, amount=self.paid or None)
        return Line(
            text, "ruling" if self.how == "ruled" else "plain", ("B4",), kind="loot", result=result
        )


class ItemLost(Event, frozen=True):
    character: Name
    place: int
    how: Literal["lost", "sold", "used", "ruled", "handed", "dropped"] = "lost"
    paid: int = 0

    def apply(self, state: State) -> State:
        owner = state.characters[self.character]
        items = (*owner.items[: self.place], *owner.items[self.place + 1 :])
        coin = min(owner.coin + self.paid, MAX_COIN)
        return with_character(state, owner.name, items=items, coin=coin)

    def tell(self, state: State) -> Line:
        name, item = self.character, state.characters[self.character].items[self.place].item.name
        text = {
            "lost": f"{name} parts with {item}.",
            "sold": f"{name} sells {item} for {self.paid} coin.",
            "used": f"{name} uses {item}.",
            "ruled": f"The GM takes {item} from {name}.",
            "handed": f"{name} hands over {item}.",
            "dropped": f"{name} leaves {item} behind.",
        }[self.how]
        kind: Kind = "cast" if self.how == "used" else "bookkeeping"
        result = Result(name, using=item, amount=self.paid or None)
        return Line(
            text, "ruling" if self.how == "ruled" else "plain", ("B4",), kind=kind, result=result
        )


class Equipped(Event, frozen=True):
    character: Name
    place: int
    equipped: bool = True

    def apply(self, state: State) -> State:
        items = list(state.characters[self.character].items)
        items[self.place] = replace(items[self.place], equipped=self.equipped)
        return with_character(state, self.character, items=tuple(items))

    def tell(self, state: State) -> Line:
        item = state.characters[self.character].items[self.place].item.name
        verb = "equips" if self.equipped else "stows"
        return Line(f"{self.character} {verb} {item}.", rules=("B4",), kind="bookkeeping")


def crowded(character: Character, rules: Rules, adding: Item | None = None) -> tuple[Slot, ...]:
    """The Slots that would hold more than they can."""
    return _crowded(character.items, rules, adding)


@by_identity
def _crowded(items: tuple[Carried, ...], rules: Rules, adding: Item | None) -> tuple[Slot, ...]:
    filled = [slot for each in items if each.equipped for slot in each.item.slots]
    filled += adding.slots if adding else ()
    return tuple(slot for slot in filled if filled.count(slot) > rules.slots(slot))


def give_item(
    play: Play,
    name: str,
    id: str,
    item: Item,
    how: Literal["found", "bought", "ruled", "handed"] = "found",
    paid: int = 0,
) -> None:
    """It is equipped at once if its Slots are free, which saves a tap, and there is time (B24)."""
    character = play.state.characters[name]
    if len(character.items) < MAX_ITEMS:
        fits = bool(item.slots) and not crowded(character, rules_for(play.state, character), item)
        if how == "handed" and play.state.conflict and not play.seat.is_gm:
            fits = False
        play.emit(ItemGained(name, Carried(id=id, item=item, equipped=fits), how, paid))


class CoinChanged(Event, frozen=True):
    character: Name
    coin: int

    def apply(self, state: State) -> State:
        return with_character(state, self.character, coin=self.coin)

    def tell(self, state: State) -> Line:
        step = self.coin - state.characters[self.character].coin
        verb = "gains" if step > 0 else "pays"
        return Line(
            f"{self.character} {verb} {abs(step)} coin, and has {self.coin}.",
            kind="loot" if step > 0 else "bookkeeping",
            result=Result(target=self.character, amount=abs(step), left=self.coin),
        )


EVENTS = (ItemGained, ItemLost, Equipped, CoinChanged)
