"""What can befall a character or a foe: Grit, wounds, statuses, items, coin and levels (B4)."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec.structs import replace

from veil.core.log import Kind, Line, Result
from veil.core.words import Name, counted, listed
from veil.games.beyond.hands.baize import shrink
from veil.games.beyond.model.content import (
    MAX_COIN,
    MAX_ITEMS,
    MAX_STATUSES,
    Borne,
    Carried,
    Item,
    Lasts,
    Status,
)
from veil.games.beyond.model.rules import Rules, Slot
from veil.games.beyond.model.state import (
    Character,
    Event,
    Play,
    State,
    conflict_of,
    foe_named,
    with_character,
    with_conflict,
    with_foe,
)
from veil.games.beyond.model.traits import causes_for, rules_for
from veil.games.beyond.present.wording import because, lasting, modifiers

SLOTS: tuple[Slot, ...] = get_args(Slot)


class GritChanged(Event, frozen=True):
    character: Name
    grit: int
    foe: str = ""
    """Whose Harm it was."""
    unguarded: bool = False
    """The price of a pushed attack, which armour does not lower (B23)."""

    def apply(self, state: State) -> State:
        return with_character(state, self.character, grit=self.grit)

    def tell(self, state: State) -> Line:
        character, foe = state.characters[self.character], foe_named(state, self.foe)
        step, most = self.grit - character.grit, rules_for(state, character).grit
        result = Result(self.foe, self.character, amount=abs(step), left=self.grit, most=most)
        if step >= 0:
            rises = "" if character.grit else ", and is back up"
            return Line(
                f"{self.character} regains {step} Grit{rises} ({self.grit} of {most}).",
                kind="heal",
                result=result,
            )
        values = ("extra_harm",) if self.unguarded else ("armour", "extra_harm", "least_harm")
        bent = () if foe is None or foe.hidden else values
        causes = {cause: 0 for value in bent for cause in causes_for(value, state, character, foe)}
        text = f"{self.character} loses {-step} Grit"
        if self.foe:
            text += f" to {self.foe}{because(tuple(causes))}"
        text += f": {self.grit} of {most} left." if self.grit else ", and is Down."
        return Line(text, "fail", ("B23",), kind="harm" if self.grit else "fall", result=result)


def change_grit(play: Play, name: str, step: int, foe: str = "", unguarded: bool = False) -> None:
    character = play.state.characters[name]
    grit = min(max(character.grit + step, 0), rules_for(play.state, character).grit)
    if grit != character.grit:
        play.emit(GritChanged(name, grit, foe, unguarded))


def without_foe(state: State, name: str) -> State:
    conflict = conflict_of(state)
    foes = {other: foe for other, foe in conflict.foes.items() if other != name}
    return with_conflict(state, foes=foes, blows=tuple(b for b in conflict.blows if b.foe != name))


def _wounded(state: State, name: str, wounds: int) -> State:
    left = conflict_of(state).foes[name].wounds - wounds
    return with_foe(state, name, wounds=left) if left > 0 else without_foe(state, name)


class AllWounded(Event, frozen=True):
    wounds: int

    def apply(self, state: State) -> State:
        for name in conflict_of(state).foes:
            state = _wounded(state, name, self.wounds)
        return state

    def tell(self, state: State) -> Line:
        foes = conflict_of(state).foes
        fallen = [name for name, foe in foes.items() if foe.wounds <= self.wounds]
        text = f"Every foe takes {counted(self.wounds, 'wound')}"
        if len(fallen) == len(foes):
            text += ", and falls"
        elif fallen:
            text += f". {listed(fallen)} {'fall' if fallen[1:] else 'falls'}"
        result = Result(amount=self.wounds, great=any(foes[n].is_known_boss for n in fallen))
        return Line(f"{text}.", "pass", ("B22",), kind="fall" if fallen else "harm", result=result)


class Wounded(Event, frozen=True):
    foe: Name
    wounds: int
    attacker: str = ""

    def apply(self, state: State) -> State:
        return _wounded(state, self.foe, self.wounds)

    def tell(self, state: State) -> Line:
        foe = conflict_of(state).foes[self.foe]
        attacker, left = state.characters.get(self.attacker), foe.wounds - self.wounds
        bent = ("weapon_wounds", "extra_wounds")
        causes = (
            {c: 0 for v in bent for c in causes_for(v, state, attacker, foe)} if attacker else {}
        )
        text = f"{self.foe} takes {counted(self.wounds, 'wound')}{because(tuple(causes))}"
        text += f": {left} of {foe.most} left." if left > 0 else ", and falls."
        kind: Kind = "harm" if left > 0 else "fall"
        result = Result(self.attacker, self.foe, great=left <= 0 and foe.is_known_boss)
        if not foe.hidden:
            result = replace(result, amount=self.wounds, left=max(left, 0), most=foe.most)
            return Line(text, "pass", ("B22",), kind=kind, result=result)
        seen = f"{self.foe} is hit{'' if left > 0 else ', and falls'}."
        return Line(seen, "pass", ("B22",), gm_text=text, kind=kind, result=result)


def statuses_of(state: State, bearer: str) -> tuple[Borne, ...]:
    found = state.characters.get(bearer) or foe_named(state, bearer)
    return found.statuses if found else ()


def _with_statuses(state: State, bearer: str, statuses: Iterable[Borne]) -> State:
    change = with_character if bearer in state.characters else with_foe
    return change(state, bearer, statuses=tuple(statuses))


class StatusGained(Event, frozen=True):
    bearer: Name
    borne: Borne
    ruled: bool = False

    def apply(self, state: State) -> State:
        others = [each for each in statuses_of(state, self.bearer) if each.id != self.borne.id]
        return _with_statuses(state, self.bearer, [*others, self.borne][-MAX_STATUSES:])

    def tell(self, state: State) -> Line:
        status = self.borne.status
        subject = f"The GM makes {self.bearer}" if self.ruled else f"{self.bearer} is"
        lead = ": " if self.bearer in state.characters else ". Against it: "
        bends = lead + "; ".join(modifiers(status)) if status.set or status.add else ""
        text = f"{subject} {status.name} {lasting(status, self.borne.left)}{bends}."
        return Line(
            text,
            "ruling" if self.ruled else "plain",
            ("B4",),
            kind="status",
            result=Result(target=self.bearer, using=status.name),
        )


class StatusAged(Event, frozen=True):
    """With none `left`, it ends."""

    bearer: Name
    id: str
    left: int = 0
    ruled: bool = False

    def apply(self, state: State) -> State:
        aged = [
            replace(each, left=self.left) if each.id == self.id else each
            for each in statuses_of(state, self.bearer)
        ]
        return _with_statuses(state, self.bearer, (each for each in aged if each.left > 0))

    def tell(self, state: State) -> Line | None:
        names = [each.status.name for each in statuses_of(state, self.bearer) if each.id == self.id]
        text = f"{self.bearer} is no longer {listed(names)}."
        result = Result(target=self.bearer, using=listed(names), left=self.left)
        if self.ruled:
            return Line(f"The GM rules that {text}", "ruling", kind="status", result=result)
        return None if self.left else Line(text, kind="status", result=result)


def give_status(play: Play, bearer: str, id: str, status: Status, ruled: bool = False) -> None:
    play.emit(StatusGained(bearer, Borne(id=id, status=status, left=status.times), ruled))


def age_statuses(play: Play, bearer: str, lasts: Lasts) -> None:
    for each in statuses_of(play.state, bearer):
        if each.status.lasts == lasts:
            play.emit(StatusAged(bearer, each.id, each.left - 1))


def end_statuses(play: Play, *lasts: Lasts) -> None:
    for character in play.state.characters.values():
        for each in character.statuses:
            if each.status.lasts in lasts:
                play.emit(StatusAged(character.name, each.id))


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


def crowded(character: Character, rules: Rules, adding: Item | None = None) -> list[Slot]:
    """The Slots that would hold more than they can."""
    filled = [slot for each in character.items if each.equipped for slot in each.item.slots]
    filled += adding.slots if adding else ()
    return [slot for slot in filled if filled.count(slot) > rules.slots(slot)]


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


class LevelGained(Event, frozen=True):
    character: Name
    level: int

    def apply(self, state: State) -> State:
        return with_character(state, self.character, level=self.level)

    def tell(self, state: State) -> Line:
        abilities = state.characters[self.character].abilities
        new = [each.ability.name for each in abilities if each.level == self.level]
        learns = f", and learns {listed(new)}" if new else ""
        return Line(
            f"{self.character} reaches level {self.level}{learns}.",
            "pass",
            ("B4",),
            kind="level",
            result=Result(target=self.character, amount=self.level),
        )


class Restacked(Event, frozen=True):
    character: Name

    def apply(self, state: State) -> State:
        return with_character(state, self.character, stacked=0)

    def tell(self, state: State) -> Line:
        return Line(
            f"{self.character} can Stack the Deck again.", rules=("B14",), kind="bookkeeping"
        )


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


EVENTS = (
    *(GritChanged, Wounded, AllWounded, StatusGained, StatusAged, ItemGained, ItemLost),
    *(Equipped, CoinChanged, LevelGained, Restacked),
)
