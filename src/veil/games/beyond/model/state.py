"""Everything that a table of Beyond the Veil remembers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.core import play
from veil.core.content.rules import Trait
from veil.core.content.stories.scenes import Surprise
from veil.core.pieces.cards import DECK, Card
from veil.core.purposes import Subject
from veil.core.refusal import Forbidden
from veil.core.words import Name, Text, find
from veil.games.beyond.checks.judging import Judgement
from veil.games.beyond.model.attributes import Attribute
from veil.games.beyond.model.content import (
    Borne,
    Carried,
    Class,
    Coin,
    Foe,
    FoeAttack,
    Learned,
    Level,
    Library,
    Scores,
)
from veil.games.beyond.model.rules import Rules
from veil.kit import party
from veil.kit.foes.plans import Plan
from veil.kit.triggers.ledger import Ledger

SHARED = ""
"""The key of the table's deck in `State.decks`. A personal deck goes by its owner's name."""

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Kept(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Any part of the state. Being frozen, none can be part of a cycle."""


class Deck(Kept, frozen=True):
    """`cards` has no secret order: a card is chosen when it is drawn."""

    cards: tuple[Card, ...] = DECK
    discards: tuple[Card, ...] = ()


class Trial(Kept, frozen=True):
    """What a Check is, and what it is for."""

    attribute: Attribute
    aspect: bool = False
    red_black: bool = False
    purpose: Literal["check", "story", "attack", "defence"] = "check"
    stakes: Text = ""
    foe: str = ""
    attack: FoeAttack | None = None
    pushed: bool = False
    braced: bool = False


class Call(Kept, frozen=True):
    """A Check that a character has yet to draw for."""

    question: Count
    trial: Trial


class Draw(Kept, frozen=True):
    """Cards that wait for the one decision of B15."""

    question: Count
    trial: Trial
    judgement: Judgement
    veiled: bool = False
    """Made against a foe with hidden numbers, so players see the result without the sums."""
    staked: Count = 0
    """The Grit that a push stands to lose, which is owed even if its foe falls first (B24)."""
    more_wounds: int = 0
    more_harm: int = 0
    """What triggers have added to a hit, and to the cost of a failure (G3)."""


class Stolen(Kept, frozen=True):
    card: Card
    foe: Name


class Character(Kept, frozen=True):
    name: Name
    seat: str
    aspect: Attribute
    scores: Scores
    grit: Count
    class_id: str = ""
    class_: Class | None = None
    abilities: tuple[Learned, ...] = ()
    level: Level = 1
    coin: Coin = 0
    items: tuple[Carried, ...] = ()
    statuses: tuple[Borne, ...] = ()
    ruling: Trait | None = None
    """The GM's overrides of rule values for this character."""
    baize: tuple[Card, ...] = ()
    surplus: tuple[Card, ...] = ()
    """Won with the Baize full, and waiting for a place in it (B16)."""
    stacked: Count = 0
    draw: Draw | None = None
    calls: tuple[Call, ...] = ()
    text: Text = ""
    notes: Text = ""
    stolen: tuple[Stolen, ...] = ()
    """Cards of their Baize that foes hold."""

    @property
    def undecided(self) -> tuple[Card, ...]:
        return (*(self.draw.judgement.cards if self.draw else ()), *self.surplus)


class Opponent(Kept, frozen=True):
    """A foe in a conflict. `foe` holds its Wounds as written, `most` as scaled to the party."""

    name: Name
    foe: Foe
    most: Count
    wounds: Count
    """How many it can still take."""
    hidden: bool = False
    staggered: Count = 0
    """Attacks that it is going to lose."""
    statuses: tuple[Borne, ...] = ()
    surprised: bool = False
    """One round's worth of `staggered` comes from surprise, until the foes have attacked."""
    plan: Plan = Plan()
    planned: Count = 0
    """The round for which its plan was made."""
    breaks_at: Count = 0
    """The Wounds left at which its wind-up breaks."""
    broken: bool = False
    """Its wind-up has been broken this round."""
    idled: Count = 0
    """The last round in which, being a boss, it did nothing (B27)."""

    @property
    def is_known_boss(self) -> bool:
        return self.foe.rank == "boss" and not self.hidden

    @property
    def off_balance(self) -> bool:
        """Staggered by more than surprise."""
        return self.staggered > (len(self.foe.attacks) if self.surprised else 0)


class Blow(Kept, frozen=True):
    """A foe's attack that has yet to be defended against."""

    foe: Name
    attack: FoeAttack
    character: Name
    braced: bool = False


class Conflict(Kept, frozen=True):
    foes: dict[str, Opponent] = {}
    round: Count = 0
    question: Count = 0
    phase: Literal["party", "foes"] = "party"
    acted: tuple[str, ...] = ()
    hands: tuple[str, ...] = ()
    """A character's name for each hand that they have played this round."""
    fleeing: tuple[str, ...] = ()
    fled: tuple[str, ...] = ()
    blows: tuple[Blow, ...] = ()
    landed: tuple[Blow, ...] = ()
    """Not resisted, with effects that have yet to follow."""
    braced: tuple[str, ...] = ()
    guards: dict[str, str] = {}
    """Who stands in front of whom this round, by the name of the one behind."""


class Prepared(Kept, frozen=True):
    foe: Foe
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    hidden: bool = False
    surprised: Surprise = "nobody"


class Complication(Kept, frozen=True):
    """What the GM owes for a Stacked Deck (B14)."""

    question: Count
    character: Name
    trial: Trial
    suggestions: Annotated[tuple[Text, ...], Meta(min_length=1)]


class State(Kept, frozen=True):
    rules: Rules
    decks: dict[str, Deck] = {}
    characters: dict[str, Character] = {}
    session: Count = 1
    pause: Literal["", "between", "mid-conflict"] = ""
    """How the session ended, until the next begins."""
    asked: Count = 0
    """The number of the latest question, by which a stale tap is known."""
    conflict: Conflict | None = None
    complications: tuple[Complication, ...] = ()
    shop: tuple[Carried, ...] = ()
    prepared: dict[str, Prepared] = {}
    triggers: Ledger = Ledger()

    @property
    def names(self) -> list[str]:
        return [*self.characters, *(self.conflict.foes if self.conflict else ())]


Play = play.Play[State, Library]
Event = play.Event[State]
Command = play.Command[Play]


class CharacterCommand(Command, frozen=True):
    character: Name

    def subject(self) -> Subject:
        return Subject(self.character)

    def who(self, play: Play) -> Character:
        return find(play.state.characters, self.character, "character", "character")

    def own(self, play: Play, *, or_gm: bool = True) -> Character:
        """The character, if this seat may act for it."""
        if play.seat.role == "watcher":
            raise Forbidden("A watcher cannot act for a character.")
        character = self.who(play)
        play.require_owner(character.name, character.seat, or_gm=or_gm)
        return character


class DoneToCharacter(CharacterCommand, frozen=True):
    """The GM's, so the character is its target."""

    def subject(self) -> Subject:
        return Subject(target=self.character)


def conflict_of(state: State) -> Conflict:
    if state.conflict is None:
        raise LookupError("no conflict")
    return state.conflict


def round_question(state: State) -> int | None:
    return state.conflict.question if state.conflict else None


def with_conflict(state: State, **changes: object) -> State:
    return replace(state, conflict=replace(conflict_of(state), **changes))


def with_foe(state: State, name: str, **changes: object) -> State:
    foes = conflict_of(state).foes
    return with_conflict(state, foes={**foes, name: replace(foes[name], **changes)})


with_character = party.with_character


def foe_named(state: State, name: str) -> Opponent | None:
    return state.conflict.foes.get(name) if state.conflict else None


def foe_struck(state: State, name: str) -> Opponent | None:
    """Players decide at the same time, so a fallen target gives way to the next foe (B24)."""
    standing = state.conflict.foes.values() if state.conflict else ()
    return foe_named(state, name) or next(iter(standing), None)


def in_the_fray(state: State) -> list[Character]:
    """Those who are neither Down nor gone from the conflict."""
    fled = state.conflict.fled if state.conflict else ()
    return [each for each in state.characters.values() if each.grit and each.name not in fled]
