"""Wearing, using and handing over items (B4)."""

from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from veil.core.offers import Choice, Field, Form, Option
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, counted, find, listed, slug
from veil.games.beyond.checks.calls import require_no_draw, require_up
from veil.games.beyond.checks.draws import hit_wounds
from veil.games.beyond.conflict.turns import ActionSpent, require_turn
from veil.games.beyond.hands.applying_effects import enact
from veil.games.beyond.hands.hands import aimed, self_harm, worthwhile
from veil.games.beyond.model.content import Carried, Item, Library
from veil.games.beyond.model.state import (
    Character,
    CharacterCommand,
    Play,
    State,
    round_question,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.changes import Equipped, ItemLost, crowded, give_item
from veil.games.beyond.present.wording import does
from veil.kit.gear import find_taker


def _by_name(items: Sequence[Carried]) -> dict[str, int]:
    """Where each item is, under its name and its id. Of two alike, a stowed one is meant."""
    places = sorted(range(len(items)), key=lambda place: not items[place].equipped)
    return {items[n].id: n for n in places} | {items[n].item.name: n for n in places}


class ItemCommand(CharacterCommand, frozen=True):
    item: Name

    def subject(self) -> Subject:
        return Subject(self.character, using=self.item)

    def place(self, character: Character) -> int:
        return find(_by_name(character.items), self.item, f"item of {character.name}'s", "item")

    def own(self, play: Play, *, or_gm: bool = True) -> Character:
        """Only the GM can see to the gear of a character who is Down (B23)."""
        character = super().own(play, or_gm=or_gm)
        if not play.seat.is_gm:
            require_up(character)
        return character


def require_calm(play: Play, deed: str) -> None:
    if play.state.conflict and not play.seat.is_gm:
        raise Refusal(f"There is no time to {deed} in a conflict.")


class Equip(ItemCommand, frozen=True):
    """Whatever is in the way is stowed, beginning with `stow`."""

    PURPOSE = "equip"
    stow: Name | None = None

    def check(self, play: Play) -> None:
        character = self.own(play)
        carried = character.items[self.place(character)]
        require_calm(play, "change gear")
        if carried.equipped or not carried.item.slots:
            state = "is already equipped" if carried.equipped else "fills no Slot"
            raise Refusal(f"{carried.item.name} {state}.", "item")
        rules = rules_for(play.state, character)
        if lacking := crowded(replace(character, items=()), rules, carried.item):
            raise Refusal(f"{character.name} has too few {lacking[0]} Slots for that.", "item")
        self.changes(play)

    def perform(self, play: Play) -> None:
        for change in self.changes(play):
            play.emit(change)

    def changes(self, play: Play) -> list[Equipped]:
        state, character, changes = play.state, self.who(play), []
        name, place, rules = character.name, self.place(character), rules_for(state, character)
        item = character.items[place].item
        first = character.items[Stow(name, self.stow).place(character)] if self.stow else None
        for other, each in sorted(enumerate(character.items), key=lambda n: n[1] is not first):
            full = crowded(state.characters[name], rules, item)
            if each.equipped and any(slot in full for slot in each.item.slots):
                changes.append(Equipped(name, other, False))
                state = changes[-1].apply(state)
        return [*changes, Equipped(name, place)]


class Stow(ItemCommand, frozen=True):
    PURPOSE = "equip"

    def place(self, character: Character) -> int:
        name = character.items[super().place(character)].item.name
        for place, each in enumerate(character.items):
            if each.equipped and each.item.name == name:
                return place
        raise Refusal(f"{name} is not equipped.", "item")

    def check(self, play: Play) -> None:
        self.place(self.own(play))
        require_calm(play, "change gear")

    def perform(self, play: Play) -> None:
        play.emit(Equipped(self.who(play).name, self.place(self.who(play)), False))


class UseItem(ItemCommand, frozen=True):
    """In a conflict it is the character's action (B24)."""

    PURPOSE = "use"
    target: Name | None = None
    question: int | None = None

    def subject(self) -> Subject:
        return Subject(self.character, self.target or "", self.item)

    def check(self, play: Play) -> None:
        character = self.own(play)
        item = character.items[self.place(character)].item
        if not item.effects:
            raise Refusal(f"{item.name} is not something to use up.", "item")
        require_no_draw(character)
        require_up(character)
        if play.state.conflict or self.question is not None:
            require_turn(play.state, character, self.question)
        aimed(play.state, play.library, item.name, item.effects, self.target)

    def perform(self, play: Play) -> None:
        character = self.who(play)
        item = character.items[place := self.place(character)].item
        target = aimed(play.state, play.library, item.name, item.effects, self.target)
        if play.state.conflict:
            play.emit(ActionSpent(character.name, "item"))
        play.emit(ItemLost(character.name, place, "used"))
        for effect in item.effects:
            enact(play, effect, character.name, target)


class PassItem(ItemCommand, frozen=True):
    """With nobody to pass it `to`, it is left behind."""

    PURPOSE = "give"
    to: Name | None = None

    def subject(self) -> Subject:
        return Subject(self.character, self.to or "", self.item)

    def check(self, play: Play) -> None:
        character = self.own(play)
        self.place(character)
        if self.to:
            find_taker(play.state.characters, character, self.to)

    def perform(self, play: Play) -> None:
        character = self.who(play)
        carried = character.items[place := self.place(character)]
        play.emit(ItemLost(character.name, place, "handed" if self.to else "dropped"))
        if self.to:
            taker = find(play.state.characters, self.to, "character")
            give_item(play, taker.name, carried.id, carried.item, "handed")


def _equip_options(play: Play, character: Character, item: Item) -> Iterator[Option]:
    """One for each way of making room, which says what it stows and what that costs."""
    name, hint = character.name, does(item, play.library)
    worn = [each.item.name for each in character.items if each.equipped]
    ways: dict[frozenset[str], Equip] = {}
    for equip in (Equip(name, item.name, first) for first in (None, *worn)):
        stowed = (character.items[each.place].item.name for each in equip.changes(play)[:-1])
        ways.setdefault(frozenset(stowed), equip)
    for names, equip in ways.items():
        if not names:
            yield Option(f"Equip {item.name}", equip, "Items", hint, name)
            continue
        after = reduce(lambda state, change: change.apply(state), equip.changes(play), play.state)
        now, then = (
            hit_wounds(rules_for(s, s.characters[name]), False) for s in (play.state, after)
        )
        put_away = listed(sorted(names))
        confirm = f"{name} will have to stow {put_away}."
        if then < now:
            confirm += f" A hit will deal {counted(then, 'wound')}, not {now}."
        label = f"Equip {item.name}, and stow {put_away}"
        yield Option(label, equip, "Items", hint, name, confirm=confirm)


def gear_options(play: Play, character: Character) -> Iterator[Option]:
    state, name, library = play.state, character.name, play.library
    question = round_question(state)
    distinct = {(each.item.name, each.equipped): each.item for each in character.items}
    for (_, equipped), item in distinct.items():
        for place, target in enumerate(
            worthwhile(state, item.effects, name) if item.effects else ()
        ):
            if play.allows(use := UseItem(name, item.name, target or None, question)):
                label = f"Use {item.name}" + (f" on {target}" if target not in ("", name) else "")
                # In a conflict the likeliest use is kept to hand, as an ability's is.
                about = (target if place else "") if state.conflict else name
                cost = "Uses it up, and takes your action" if state.conflict else "Uses it up"
                confirm = self_harm(state, character, item.effects, target)
                hint = f"{does(item, library)}. {cost}"
                yield Option(label, use, "Items", hint, about, confirm=confirm)
        if item.slots and not state.conflict:
            if equipped and play.allows(stow := Stow(name, item.name)):
                yield Option(f"Stow {item.name}", stow, "Items", about=name)
            elif not equipped and play.allows(Equip(name, item.name)):
                yield from _equip_options(play, character, item)


def item_field(character: Character) -> Field:
    names = dict.fromkeys(each.item.name for each in character.items)
    return Field("item", "Item", "choice", choices=tuple(Choice(name, name) for name in names))


def gear_forms(state: State, character: Character) -> Iterator[Form]:
    """`pass_item` with no recipient destroys the item, so that has a form of its own."""
    if not (character.items and character.grit):
        return
    name, item = character.name, item_field(character)
    command = {"type": "pass_item", "character": name}
    if others := tuple(Choice(other, other) for other in state.characters if other != name):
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
    return tuple(
        Choice(item.name, id, f"{item.price} coin. {does(item, library)}".strip())
        for id, item in library.items.items()
    )


COMMANDS = (Equip, Stow, UseItem, PassItem)
