"""Wearing, using and handing over items (B4)."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.play import Occasion
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, find
from veil.games.beyond.checks.calls import require_no_draw, require_up
from veil.games.beyond.conflict.turns import ActionSpent, require_turn
from veil.games.beyond.hands.aiming import aimed
from veil.games.beyond.model.content import Carried
from veil.games.beyond.model.state import (
    Character,
    CharacterCommand,
    Play,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.belongings import Equipped, ItemLost, crowded, give_item
from veil.games.beyond.triggers.dialect import enact_all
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

    def uses_up_an_item(self) -> bool:
        return True

    def check(self, play: Play) -> None:
        character = self.own(play)
        item = character.items[self.place(character)].item
        if not item.effects:
            raise Refusal(f"{item.name} is not something to use up.", "item")
        require_no_draw(character)
        require_up(character)
        if play.state.conflict or self.question is not None:
            require_turn(play.state, character, self.question)
        aimed(play.state, play.library, item.name, item.effects, self.target, character.name)

    def perform(self, play: Play) -> None:
        character = self.who(play)
        item = character.items[place := self.place(character)].item
        target = aimed(
            play.state, play.library, item.name, item.effects, self.target, character.name
        )
        if play.state.conflict:
            play.emit(ActionSpent(character.name, "item"))
        occasion = Occasion("use-item", character.name, target)
        play.notice(occasion)
        play.emit(ItemLost(character.name, place, "used"))
        enact_all(play, item.effects, character.name, item.name, target, occasion)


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


COMMANDS = (Equip, Stow, UseItem, PassItem)
