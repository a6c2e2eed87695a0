"""T23: what characters carry, wear and wield, and the spells that they know."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.memo import by_identity
from veil.core.pieces.dice import Dice
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, find, slug
from veil.games.through.model.content import (
    MAX_COIN,
    MAX_SPELLS,
    Carried,
    Item,
    Spell,
    Weapon,
)
from veil.games.through.model.effects import Amount, Harm, Heal
from veil.games.through.model.questions import own_living, require_living
from veil.games.through.model.rules import Rules, Stat
from veil.games.through.model.state import (
    Character,
    Combatant,
    Command,
    Event,
    Play,
    Record,
    State,
    changed,
    character_named,
    fighting,
    get,
    put,
    refit,
)
from veil.kit.gear import find_taker


def place_of(item: Item) -> str:
    return "weapon" if item.weapon else item.slot or ""


def _room(rules: Rules, place: str) -> int:
    return int(getattr(rules, f"{place}_slots", 1)) if place else 0


def carried(who: Combatant, name: str) -> Carried:
    """Of two alike, the spare."""
    spare_last = sorted(who.items, key=lambda each: not each.in_use)
    return find({each.item.name: each for each in spare_last}, name, "carried item", "item")


def known_spell(who: Combatant, name: str) -> Spell:
    return find({spell.name: spell for spell in who.spells}, name, "known spell", "spell")


def with_item(who: Character, new: Carried, table: Rules) -> Character:
    """A new item goes straight into use if there is room for it."""
    place = place_of(new.item)
    used = sum(each.in_use and place_of(each.item) == place for each in who.items)
    new = replace(new, in_use=used < _room(who.profile.rules, place))
    return refit(replace(who, items=(*who.items, new)), table)


class ItemGained(Event, frozen=True):
    character: str
    item: Carried
    price: int = 0
    ruled: bool = False

    def apply(self, state: State) -> State:
        who = state.characters[self.character]
        who = replace(who, coin=who.coin - self.price)
        return put(state, with_item(who, self.item, state.rules))

    def tell(self, state: State) -> Line:
        name = self.item.item.name
        if self.ruled:
            return Line(
                f"The GM gives {name} to {self.character}.",
                "ruling",
                ("G1",),
                kind="loot",
                result=Result(target=self.character, using=name),
            )
        deed = f"buys {name} for {self.price} coin" if self.price else f"gains {name}"
        return Line(
            f"{self.character} {deed}.",
            rules=("T23",),
            kind="loot",
            result=Result(target=self.character, using=name, amount=self.price or None),
        )


class ItemLost(Event, frozen=True):
    character: str
    item: str
    how: str = "loses"
    price: int = 0
    ruled: bool = False

    def apply(self, state: State) -> State:
        who = state.characters[self.character]
        items = list(who.items)
        items.remove(carried(who, self.item))
        return changed(
            state, who.name, items=tuple(items), coin=min(who.coin + self.price, MAX_COIN)
        )

    def tell(self, state: State) -> Line:
        if self.ruled:
            return Line(
                f"The GM takes {self.item} from {self.character}.",
                "ruling",
                ("G1",),
                kind="bookkeeping",
                result=Result(self.character, using=self.item),
            )
        price = f" for {self.price} coin" if self.price else ""
        return Line(
            f"{self.character} {self.how} {self.item}{price}.",
            rules=("T23",),
            kind="bookkeeping",
            result=Result(self.character, using=self.item, amount=self.price or None),
        )


class GearChanged(Event, frozen=True):
    character: str
    in_use: tuple[bool, ...]

    def apply(self, state: State) -> State:
        items = zip(state.characters[self.character].items, self.in_use, strict=True)
        return changed(state, self.character, items=tuple(replace(c, in_use=u) for c, u in items))

    def tell(self, state: State) -> Line:
        items = zip(state.characters[self.character].items, self.in_use, strict=True)
        moved = sorted((use, each.item.name) for each, use in items if use != each.in_use)
        deeds = [f"{'takes up' if use else 'puts away'} {name}" for use, name in moved]
        return Line(f"{self.character} {' and '.join(deeds)}.", rules=("T23",), kind="bookkeeping")


class CoinChanged(Event, frozen=True):
    character: str
    by: int

    def apply(self, state: State) -> State:
        coin = state.characters[self.character].coin + self.by
        return changed(state, self.character, coin=min(max(coin, 0), MAX_COIN))

    def tell(self, state: State) -> Line:
        now = self.apply(state).characters[self.character].coin
        moved = abs(now - state.characters[self.character].coin)
        verb = "gains" if self.by > 0 else "parts with"
        return Line(
            f"{self.character} {verb} {moved} coin, and has {now}.",
            rules=("T23",),
            kind="loot",
            result=Result(target=self.character, amount=moved if self.by > 0 else -moved, left=now),
        )


class SpellLearned(Event, frozen=True):
    who: str
    spell: Spell
    ruled: bool = False

    def apply(self, state: State) -> State:
        others = [s for s in get(state, self.who).spells if slug(s.name) != slug(self.spell.name)]
        return changed(state, self.who, spells=(*others, self.spell))

    def tell(self, state: State) -> Line:
        only = () if get(state, self.who).hidden else None
        if self.ruled:
            text = f"The GM gives the spell {self.spell.name} to {self.who}."
            return Line(
                text,
                "ruling",
                ("G1",),
                only=only,
                kind="loot",
                result=Result(target=self.who, using=self.spell.name),
            )
        return Line(
            f"{self.who} learns the spell {self.spell.name}.",
            rules=("T20",),
            only=only,
            kind="loot",
            result=Result(target=self.who, using=self.spell.name),
        )


def _require_free_hands(state: State, who: Character) -> None:
    fight = state.fight
    busy = fight and (fight.queue is not None or any(a.who == who.name for a in fight.declared))
    if busy and fighting(state, who.name):
        raise Refusal(f"In a fight, {who.name} can change gear only before declaring an action.")


def shed_excess(play: Play) -> None:
    """Puts away what no longer fits, once whatever made room for it is gone."""
    for name, who in play.state.characters.items():
        while fitting := _without_excess(who.items, who.profile.rules):
            play.emit(GearChanged(name, fitting))
            who = play.state.characters[name]


@by_identity
def _without_excess(items: tuple[Carried, ...], rules: Rules) -> tuple[bool, ...] | None:
    """Which items stay in use, or None if all of them fit."""
    in_use = [each.in_use for each in items]
    if not any(each.item.slot for each in items):
        return None
    fitting = _fitting(items, rules, in_use.copy())
    return None if list(fitting) == in_use else fitting


def _fitting(
    items: Sequence[Carried], rules: Rules, in_use: list[bool], favoured: int = -1
) -> tuple[bool, ...]:
    taken: dict[str, int] = {}
    for n in sorted(range(len(in_use)), key=lambda n: n != favoured):
        if in_use[n]:
            place = place_of(items[n].item)
            taken[place] = taken.get(place, 0) + 1
            in_use[n] = taken[place] <= _room(rules, place)
    return tuple(in_use)


class Equip(Command, frozen=True):
    """Takes up an item, in place of another if need be, or puts it away."""

    PURPOSE = "equip"

    character: Name
    item: Name
    in_use: bool = True

    def subject(self) -> Subject:
        return Subject(self.character, using=self.item)

    def change(self, play: Play) -> GearChanged:
        who = own_living(play, self.character)
        item = carried(who, self.item).item
        _require_free_hands(play.state, who)
        if not _room(who.profile.rules, place_of(item)):
            raise Refusal(f"{who.name} cannot wear or wield {item.name}.", "item")
        for n, each in enumerate(who.items):
            if each.item.name == item.name and each.in_use != self.in_use:
                in_use = [self.in_use if m == n else c.in_use for m, c in enumerate(who.items)]
                return GearChanged(who.name, _fitting(who.items, who.profile.rules, in_use, n))
        raise Refusal(f"{item.name} is already {'in use' if self.in_use else 'put away'}.", "item")

    def check(self, play: Play) -> None:
        self.change(play)

    def perform(self, play: Play) -> None:
        play.emit(self.change(play))


class PassItem(Command, frozen=True):
    """Hands an item to another character or, with nobody named, drops it."""

    PURPOSE = "give"

    character: Name
    item: Name
    to: Text = ""

    def subject(self) -> Subject:
        return Subject(self.character, self.to, self.item)

    def check(self, play: Play) -> None:
        who = own_living(play, self.character)
        carried(who, self.item)
        _require_free_hands(play.state, who)
        if self.to:
            require_living(find_taker(play.state.characters, who, self.to), "to")

    def perform(self, play: Play) -> None:
        who = own_living(play, self.character)
        item = carried(who, self.item)
        play.emit(ItemLost(who.name, item.item.name, "hands over" if self.to else "drops"))
        if self.to:
            play.emit(ItemGained(character_named(play.state, self.to).name, item))


class TypedItem(Record, frozen=True):
    name: Name
    text: Text = ""
    damage: Dice | None = None
    stat: Stat = "big"
    ranged: bool = False
    armour: Annotated[int, Meta(ge=0, le=20)] = 0

    def item(self) -> Item:
        item = Item(
            name=self.name, text=self.text, add={"armour": self.armour} if self.armour else {}
        )
        if self.damage:
            return replace(
                item, weapon=Weapon(stat=self.stat, damage=self.damage, ranged=self.ranged)
            )
        return replace(item, slot="body") if self.armour else item


class WriteSpell(Command, frozen=True):
    """A spell in the player's or the GM's own words. It replaces one of the same name."""

    PURPOSE = "grow"

    character: Name
    name: Name
    text: Text = ""
    harm: Amount | None = None
    heal: Amount | None = None

    def subject(self) -> Subject:
        return Subject(self.character, using=self.name)

    def check(self, play: Play) -> None:
        who = own_living(play, self.character)
        if self.harm and self.heal:
            raise Refusal("A typed spell harms or heals, but not both.", "heal")
        if sum(slug(spell.name) != slug(self.name) for spell in who.spells) >= MAX_SPELLS:
            raise Refusal(f"{who.name} can know at most {MAX_SPELLS} spells.", "name")

    def perform(self, play: Play) -> None:
        spell = Spell(name=self.name, text=self.text, aim="self")
        if self.harm:
            spell = replace(spell, aim="foe", effects=(Harm(amount=self.harm),))
        elif self.heal:
            spell = replace(spell, aim="ally", effects=(Heal(amount=self.heal),))
        play.emit(SpellLearned(own_living(play, self.character).name, spell))


COMMANDS = (Equip, PassItem, WriteSpell)
EVENTS = (ItemGained, ItemLost, GearChanged, CoinChanged, SpellLearned)
