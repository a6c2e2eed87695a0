"""Making a character (B2 to B4), writing one out as a sheet, and taking one away."""

import msgspec
from msgspec.structs import replace

from veil.core.content.rules import Trait, first_rules, verify_trait
from veil.core.log import Line, Result
from veil.core.memo import by_identity
from veil.core.pieces.cards import deck_with
from veil.core.words import Name, find, listed, signed
from veil.games.beyond.checks.deck import key_of, moved
from veil.games.beyond.hands.baize import deal_for_session
from veil.games.beyond.model.attributes import ATTRIBUTES, with_suit
from veil.games.beyond.model.content import (
    Carried,
    Learned,
    Library,
    Progress,
    Sheet,
)
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import (
    SHARED,
    Character,
    Command,
    Deck,
    Event,
    Play,
    State,
    with_conflict,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.belongings import crowded
from veil.kit import creation
from veil.kit.triggers.firing import end_span


def all_traits(character: Character) -> list[Trait]:
    """Everything that could bend a rule for the character, now or later."""
    return [
        *filter(None, (character.class_, character.ruling)),
        *(each.ability for each in character.abilities),
        *(each.item for each in character.items),
        *(each.status for each in character.statuses),
    ]


def build(sheet: Sheet, seat: str, library: Library, rules: Rules) -> Character:
    """The character that a sheet describes, or a refusal that names the field at fault."""
    class_, progress, table = library.class_of(sheet, rules), sheet.progress, State(rules)
    aspect = class_.aspect if class_ else sheet.aspect or "health"
    character = Character(sheet.name, seat, aspect, sheet.attributes, 0, text=sheet.text)
    if class_:
        known = [(library.abilities.get(id), level) for id, level in class_.abilities.items()]
        abilities = tuple(Learned(ability=each, level=level) for each, level in known if each)
        character = replace(
            character, class_id=sheet.class_, class_=class_, abilities=abilities, coin=class_.coin
        )
    if progress:
        character = replace(
            character,
            level=progress.level,
            coin=character.coin if progress.coin is None else progress.coin,
            abilities=progress.abilities or character.abilities,
            items=progress.items or (),
            statuses=tuple({each.id: each for each in progress.statuses}.values()),
            ruling=progress.ruling,
            notes=progress.notes,
        )
        for trait in all_traits(character):
            verify_trait(Rules, trait)
    for id in class_.gear if class_ and (progress is None or progress.items is None) else ():
        item = find(library.items, id, "item", "progress")
        fits = bool(item.slots) and not crowded(character, rules_for(table, character), item)
        carried = Carried(id=id, item=item, equipped=fits)
        character = replace(character, items=(*character.items, carried))
    most = rules_for(table, character).grit
    left = most if progress is None or progress.grit is None else progress.grit
    return replace(character, grit=min(left, most))


def sheet_of(character: Character) -> dict[str, object]:
    progress = Progress(
        level=character.level,
        coin=character.coin,
        grit=character.grit,
        class_=character.class_,
        abilities=character.abilities,
        items=character.items,
        statuses=character.statuses,
        ruling=character.ruling,
        notes=character.notes,
    )
    sheet = Sheet(
        game="beyond",
        name=character.name,
        class_=character.class_id,
        aspect=character.aspect,
        text=character.text,
        attributes=character.scores,
        progress=progress,
    )
    written: dict[str, object] = msgspec.json.decode(msgspec.json.encode(sheet))
    return written


class CharacterCreated(Event, frozen=True):
    character: Character

    def apply(self, state: State) -> State:
        name = self.character.name
        own = Deck(deck_with(state.rules.jokers))
        decks = state.decks if SHARED in state.decks else {**state.decks, name: own}
        return replace(state, characters={**state.characters, name: self.character}, decks=decks)

    def tell(self, state: State) -> Line:
        new = self.character
        what = f", a level {new.level} {new.class_.name}," if new.class_ else ""
        scores = listed(f"{a.title()} {signed(getattr(new.scores, a))}" for a in ATTRIBUTES)
        text = f"{new.name}{what} joins with {scores}. Aspect: {with_suit(new.aspect)}."
        return Line(text, rules=("B2", "B3"), kind="arrival", result=Result(new.name))


def admit(play: Play, character: Character) -> None:
    play.emit(CharacterCreated(character))
    deal_for_session(play, character.name)


class CreateCharacter(Command, frozen=True):
    PURPOSE = "create"
    sheet: Sheet

    def check(self, play: Play) -> None:
        with creation.checking_sheet(play, self.sheet.name):
            build(self.sheet, play.seat.id, play.library, play.state.rules)

    def perform(self, play: Play) -> None:
        admit(play, build(self.sheet, play.seat.id, play.library, play.state.rules))


def ready_made(id: str, seat: str, library: Library, rules: Rules) -> Character:
    sheet = find(library.characters, id, "ready-made character", "character")
    return replace(_unseated(sheet, library, rules), seat=seat)


@by_identity
def _unseated(sheet: Sheet, library: Library, rules: Rules) -> Character:
    """Packs are written for the draft's spread, so a house rule on points does not bar them."""
    drafted = first_rules(Rules)
    lenient = replace(rules, points=drafted.points, lowest=drafted.lowest, highest=drafted.highest)
    return build(sheet, "", library, lenient)


class TakeReadyMade(creation.TakeReadyMade[State, Library], frozen=True):
    def perform(self, play: Play) -> None:
        admit(play, ready_made(self.character, play.seat.id, play.library, play.state.rules))


class CharacterRemoved(Event, frozen=True):
    character: Name

    def apply(self, state: State) -> State:
        name = self.character
        leaving = state.characters[name]
        stolen = [each.card for each in leaving.stolen]
        state = moved(state, name, discarded=(*leaving.baize, *leaving.undecided, *stolen))
        if conflict := state.conflict:
            lists = {
                part: tuple(each for each in getattr(conflict, part) if each != name)
                for part in ("acted", "hands", "fleeing", "fled")
            }
            blows = tuple(blow for blow in conflict.blows if blow.character != name)
            state = with_conflict(state, blows=blows, **lists)
        own = key_of(state, name)
        return replace(
            state,
            characters={other: each for other, each in state.characters.items() if other != name},
            decks={key: deck for key, deck in state.decks.items() if key == SHARED or key != own},
            complications=tuple(each for each in state.complications if each.character != name),
        )

    def tell(self, state: State) -> Line:
        return creation.leaving_line(self.character)


class RemoveCharacter(creation.RemoveCharacter[State, Library], frozen=True):
    def perform(self, play: Play) -> None:
        name = self.leaver(play)
        play.emit(CharacterRemoved(name))
        end_span(play, None, gone=(name,))


COMMANDS = (CreateCharacter, TakeReadyMade, RemoveCharacter)
EVENTS = (CharacterCreated, CharacterRemoved)
