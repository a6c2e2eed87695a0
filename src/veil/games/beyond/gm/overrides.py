"""The GM's last word on a character: any number, item, status, card or result (G1)."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from veil.core.content.rules import Trait, Value, verify_trait
from veil.core.log import Kind, Line, Result
from veil.core.pieces.cards import Card, labels, parse_cards
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, counted, find, find_id, listed, slug, spelling_of
from veil.games.beyond.checks.calls import CardsText
from veil.games.beyond.checks.decisions import Decision
from veil.games.beyond.checks.deck import Reshuffled, deck_of, key_of, take, whereabouts
from veil.games.beyond.checks.draws import settle
from veil.games.beyond.hands.baize import Dealt, spent
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.content import MAX_COIN, MAX_LEVEL, Item, Library, Status
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import (
    Command,
    DoneToCharacter,
    Event,
    Play,
    State,
    with_character,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.belongings import ItemLost, give_item
from veil.games.beyond.party.gear import ItemCommand
from veil.games.beyond.party.grit import notice_grit
from veil.games.beyond.party.levels import gain_level
from veil.games.beyond.party.statuses import StatusAged, give_status, statuses_of
from veil.games.beyond.present.wording import modifiers
from veil.kit.gear import require_space
from veil.kit.party import MAX_PARTY
from veil.kit.rulings import amended, typed_value

Number = Literal["grit", "coin", "level", "stacked"]


class TallySet(Event, frozen=True):
    character: Name
    tally: Number
    value: int

    def apply(self, state: State) -> State:
        return with_character(state, self.character, **{self.tally: self.value})

    def tell(self, state: State) -> Line:
        character = state.characters[self.character]
        what = {"grit": "Grit", "stacked": "Stacked Decks this session"}.get(self.tally, self.tally)
        change = f"from {getattr(character, self.tally)} to {self.value}"
        text = f"The GM changes {self.character}'s {what} {change}."
        if self.tally != "grit":
            return Line(text, "ruling", ("G1",), kind="bookkeeping")
        step, most = self.value - character.grit, rules_for(state, character).grit
        kind: Kind = "heal" if step > 0 else "harm" if self.value else "fall"
        result = Result(target=self.character, amount=abs(step), left=self.value, most=most)
        return Line(text, "ruling", ("G1",), kind=kind, result=result)


class RulingMade(Event, frozen=True):
    character: Name
    ruling: Trait | None = None

    def apply(self, state: State) -> State:
        return with_character(state, self.character, ruling=self.ruling)

    def tell(self, state: State) -> Line:
        text = f"The GM lifts every ruling on {self.character}."
        if self.ruling:
            text = f"The GM rules, for {self.character}: {'; '.join(modifiers(self.ruling))}."
        return Line(text, "ruling", ("G1",), kind="bookkeeping")


def _rule(play: Play, name: str, values: Mapping[str, Value]) -> None:
    state, who = play.state, play.state.characters[name]
    ruling = amended(who.ruling, values, lambda each: rules_for(state, replace(who, ruling=each)))
    if ruling != who.ruling:
        play.emit(RulingMade(name, ruling))


Bonus = Annotated[int, Meta(ge=-30, le=30)]


class Overrule(DoneToCharacter, frozen=True):
    """Sets any of a character's numbers. `grit` is what is left, and `max_grit` the whole."""

    grit: Annotated[int, Meta(ge=0, le=999)] | None = None
    max_grit: Annotated[int, Meta(ge=1, le=999)] | None = None
    coin: Annotated[int, Meta(ge=0, le=MAX_COIN)] | None = None
    level: Annotated[int, Meta(ge=1, le=MAX_LEVEL)] | None = None
    stacks_left: Annotated[int, Meta(ge=0, le=9)] | None = None
    health: Bonus | None = None
    sense: Bonus | None = None
    determination: Bonus | None = None
    charisma: Bonus | None = None

    PURPOSE = "overrule"

    def check(self, play: Play) -> None:
        play.require_gm("change a character's numbers")
        self.who(play)

    def perform(self, play: Play) -> None:
        before = self.who(play)
        name, rules = before.name, rules_for(play.state, before)
        wanted = {each: getattr(self, each) for each in ATTRIBUTES} | {"grit": self.max_grit}
        if self.stacks_left is not None and self.stacks_left > rules.stacks:
            wanted["stacks"] = self.stacks_left
        _rule(play, name, {k: v for k, v in wanted.items() if v not in (None, getattr(rules, k))})
        rules = rules_for(play.state, play.state.characters[name])
        if self.grit is not None and self.grit > max(rules.grit, before.grit):
            raise Refusal(f"{name} has at most {rules.grit} Grit; raise that first.", "grit")
        stacked = None if self.stacks_left is None else rules.stacks - self.stacks_left
        tallies: dict[Number, int | None] = {"grit": self.grit, "coin": self.coin}
        tallies |= {"level": self.level, "stacked": stacked}
        for tally, value in tallies.items():
            if value is not None and value != getattr(before, tally):
                play.emit(TallySet(name, tally, value))
        if not play.events:
            raise Refusal(f"Those are {name}'s numbers already.")


class BendRule(DoneToCharacter, frozen=True):
    """Sets one rule value for one character. With no `rule`, it lifts every ruling."""

    rule: Name | None = None
    value: bool | int | Annotated[str, Meta(max_length=80)] = ""

    PURPOSE = "overrule"

    def check(self, play: Play) -> None:
        play.require_gm("bend a rule")
        if self.rule:
            typed_value(Rules, self.rule, self.value)
        if not (self.who(play).ruling or self.rule):
            raise Refusal(f"No ruling applies to {self.who(play).name}.")

    def perform(self, play: Play) -> None:
        name = self.who(play).name
        if self.rule is None:
            play.emit(RulingMade(name))
            return
        _rule(play, name, typed_value(Rules, self.rule, self.value))
        if not play.events:
            raise Refusal(f"That is already so for {name}.", "value")


class Damage(DoneToCharacter, frozen=True):
    amount: Annotated[int, Meta(ge=1, le=9999)]

    PURPOSE = "harm"

    def check(self, play: Play) -> None:
        play.require_gm("deal damage")
        if not self.who(play).grit:
            raise Refusal(f"{self.who(play).name} is Down already.")

    def perform(self, play: Play) -> None:
        character = self.who(play)
        left = max(character.grit - self.amount, 0)
        play.emit(TallySet(character.name, "grit", left))
        notice_grit(play, character, left)


class AwardLevel(Command, frozen=True):
    """With no `characters`, it is for everyone."""

    characters: Annotated[tuple[Name, ...], Meta(max_length=MAX_PARTY)] = ()

    PURPOSE = "award"

    def check(self, play: Play) -> None:
        play.require_gm("award a level")
        if not self._rising(play):
            raise Refusal(f"Nobody named can rise; the highest level is {MAX_LEVEL}.", "characters")

    def perform(self, play: Play) -> None:
        for name, level in self._rising(play).items():
            gain_level(play, name, level)

    def _rising(self, play: Play) -> dict[str, int]:
        party = play.state.characters
        named = [find(party, name, "character", "characters") for name in self.characters or party]
        return {each.name: each.level + 1 for each in named if each.level < MAX_LEVEL}


class RuleResult(Decision, frozen=True):
    passed: bool

    WAITS = False
    PURPOSE = "overrule"

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def check(self, play: Play) -> None:
        play.require_gm("rule on a result")
        self.pending(play)

    def perform(self, play: Play) -> None:
        settle(play, *self.pending(play), self.passed, "ruled")


class GiveItem(DoneToCharacter, frozen=True):
    """One of the pack's by name, or one written out."""

    item: Name | Item

    PURPOSE = "award"

    def check(self, play: Play) -> None:
        play.require_gm("give an item")
        require_space(self.who(play))
        self._entry(play.library)

    def perform(self, play: Play) -> None:
        give_item(play, self.who(play).name, *self._entry(play.library), "ruled")

    def made_up(self, library: Library) -> tuple[str, Item] | None:
        return ("items", self.item) if isinstance(self.item, Item) else None

    def _entry(self, library: Library) -> tuple[str, Item]:
        if isinstance(self.item, Item):
            verify_trait(Rules, self.item)
            return _made_up_id(self.item), self.item
        return (id := find_id(library.items, self.item, "item", "item")), library.items[id]


def _made_up_id(trait: Trait) -> str:
    return slug(trait.name)[:80]


class TakeItem(ItemCommand, frozen=True):
    PURPOSE = "overrule"

    def subject(self) -> Subject:
        return Subject(target=self.character, using=self.item)

    def check(self, play: Play) -> None:
        play.require_gm("take an item")
        self.place(self.who(play))

    def perform(self, play: Play) -> None:
        play.emit(ItemLost(self.who(play).name, self.place(self.who(play)), "ruled"))


def _bearer(play: Play, word: str) -> str:
    names = play.state.names
    return spelling_of(names, word, "character or foe", "bearer")


class GiveStatus(Command, frozen=True):
    """One of the pack's by name, or one written out."""

    bearer: Name
    status: Name | Status

    PURPOSE = "overrule"

    def subject(self) -> Subject:
        return Subject(target=self.bearer)

    def check(self, play: Play) -> None:
        play.require_gm("give a status")
        _bearer(play, self.bearer)
        self._entry(play.library)

    def perform(self, play: Play) -> None:
        give_status(play, _bearer(play, self.bearer), *self._entry(play.library), ruled=True)

    def made_up(self, library: Library) -> tuple[str, Status] | None:
        return ("statuses", self.status) if isinstance(self.status, Status) else None

    def _entry(self, library: Library) -> tuple[str, Status]:
        if isinstance(self.status, Status):
            verify_trait(Rules, self.status)
            steps = {name: step for name, step in self.status.add.items() if step}
            return _made_up_id(self.status), replace(self.status, add=steps)
        id = find_id(library.statuses, self.status, "status", "status")
        return id, library.statuses[id]


class TakeStatus(Command, frozen=True):
    bearer: Name
    status: Name

    PURPOSE = "overrule"

    def subject(self) -> Subject:
        return Subject(target=self.bearer, using=self.status)

    def check(self, play: Play) -> None:
        play.require_gm("end a status")
        self._id(play)

    def perform(self, play: Play) -> None:
        play.emit(StatusAged(_bearer(play, self.bearer), self._id(play), ruled=True))

    def _id(self, play: Play) -> str:
        borne = statuses_of(play.state, bearer := _bearer(play, self.bearer))
        ids = {each.id: each.id for each in borne} | {each.status.name: each.id for each in borne}
        return find(ids, self.status, f"status of {bearer}'s", "status")


class CardsGiven(Dealt, frozen=True):
    def tell(self, state: State) -> Line:
        text = f"The GM puts {labels(self.cards)} in {self.character}'s Baize."
        return Line(text, "ruling", ("G1",), self.cards, kind="bookkeeping")


class GiveCards(DoneToCharacter, frozen=True):
    """Named cards from the deck or the discards, or else one from the deck."""

    cards: CardsText = ""

    PURPOSE = "award"

    def check(self, play: Play) -> None:
        play.require_gm("give a card")
        character, cards = self.who(play), parse_cards(self.cards)
        deck, key = deck_of(play.state, character.name), key_of(play.state, character.name)
        room = rules_for(play.state, character).baize_size - len(character.baize)
        if max(len(cards), 1) > room:
            raise Refusal(
                f"{character.name}'s Baize has room for {counted(room, 'card')}.", "cards"
            )
        if not (deck.cards or deck.discards):
            raise Refusal("No cards are left to give.", "cards")
        for card in cards:
            if card not in deck.cards and card not in deck.discards:
                raise Refusal(f"{card.label} is {whereabouts(play.state, key, card)}.", "cards")

    def perform(self, play: Play) -> None:
        name = self.who(play).name
        play.emit(
            CardsGiven(name, parse_cards(self.cards) or take(play, name, 1, f"{name}'s Baize"))
        )


class CardsTaken(Event, frozen=True):
    character: Name
    cards: tuple[Card, ...]

    def apply(self, state: State) -> State:
        return spent(state, self.character, self.cards)

    def tell(self, state: State) -> Line:
        text = f"The GM discards {labels(self.cards)} from {self.character}'s Baize."
        return Line(text, "ruling", ("G1",), self.cards, kind="bookkeeping")


class TakeCards(DoneToCharacter, frozen=True):
    cards: CardsText

    PURPOSE = "overrule"

    def check(self, play: Play) -> None:
        play.require_gm("take a card")
        character, cards = self.who(play), parse_cards(self.cards)
        if missing := [card.label for card in cards if card not in character.baize]:
            raise Refusal(f"{character.name}'s Baize does not hold {listed(missing)}.", "cards")
        if not cards:
            raise Refusal("Name a card to take.", "cards")

    def perform(self, play: Play) -> None:
        play.emit(CardsTaken(self.who(play).name, parse_cards(self.cards)))


class Reshuffle(Command, frozen=True):
    PURPOSE = "overrule"

    def check(self, play: Play) -> None:
        play.require_gm("shuffle the discards in")
        if not any(deck.discards for deck in play.state.decks.values()):
            raise Refusal("There are no discards to shuffle in.")

    def perform(self, play: Play) -> None:
        for key, deck in play.state.decks.items():
            if deck.discards:
                play.emit(Reshuffled(key))


COMMANDS = (
    *(Overrule, BendRule, Damage, AwardLevel, RuleResult, GiveItem, TakeItem),
    *(GiveStatus, TakeStatus, GiveCards, TakeCards, Reshuffle),
)
EVENTS = (TallySet, RulingMade, CardsGiven, CardsTaken)
