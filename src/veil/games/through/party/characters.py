"""T1, T6: making a character, rewording one, taking one away, and bringing one back."""

from msgspec.structs import replace

from veil.core.content.rules import first_rules
from veil.core.log import Line, Result
from veil.core.memo import by_identity
from veil.core.pieces.dice import shown
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Speech, find, listed
from veil.games.through.model.content import (
    MAX_HUMANITY,
    Library,
    Progress,
    Sheet,
)
from veil.games.through.model.questions import ask, owed_by, owned
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import (
    IN_DEATH,
    Character,
    Command,
    DeathQuestion,
    Event,
    Play,
    Profile,
    State,
    changed,
    character_named,
    out_of_fight,
    put,
    refit,
    whole,
)
from veil.games.through.party.sheets import build
from veil.games.through.present.wording import dice_words, memory_heading
from veil.kit import creation


class CharacterCreated(Event, frozen=True):
    character: Character
    faces: tuple[int, ...] = ()
    """The HP dice, unless the sheet came with its hit points."""

    def apply(self, state: State) -> State:
        return put(state, refit(self.character, state.rules))

    def tell(self, state: State) -> Line:
        who = refit(self.character, state.rules)
        profile = who.profile
        hp = f"{profile.max_hp} hp"
        if self.faces:
            extra = profile.max_hp - sum(self.faces)
            bonus = f", {extra:+} for class and gear" if extra else ""
            hp += f" (rolled {listed(self.faces)}{bonus})"
        sizes = {"Stamina": profile.max_stamina, "Magic": profile.max_magic}
        pools = [dice_words(size, pool) for pool, size in sizes.items() if size]
        what = f", {who.class_name}," if who.class_name else ""
        text = f"{who.name}{what} arrives with {listed([f'Humanity {who.humanity}', hp, *pools])}."
        dice, result = shown(profile.rules.hp_die, self.faces), Result(who.name)
        return Line(text, rules=("T1", "T2", "T6"), dice=dice, kind="arrival", result=result)


def admit(play: Play, sheet: Sheet, who: Character) -> None:
    """`who` is what `build` made of the sheet."""
    faces: tuple[int, ...] = ()
    if sheet.progress is None:
        if dice := who.resources.hp:
            sides = who.profile.rules.hp_die
            faces = play.chance.dice(dice, sides, who.name, f"{who.name}'s hit points")
        who = whole(replace(who, rolled_hp=sum(faces)), play.state.rules)
    # The profile is worked out afresh by the event, so it need not be stored.
    play.emit(CharacterCreated(replace(who, profile=Profile()), faces))
    if sheet.progress and not who.gone:
        _ask_again(play, who.name, sheet.progress)


_ASKED_AGAIN: dict[str, DeathQuestion] = {"forget": "forget", "bonus": "bonus", "choose": "choose"}


def _ask_again(play: Play, name: str, progress: Progress) -> None:
    for owed in progress.unanswered:
        if owed in _ASKED_AGAIN:
            ask(play, _ASKED_AGAIN[owed], name)
        else:
            ask(play, "compulsion", name, text=owed)
    for _ in range(progress.levels_owed):
        ask(play, "level", name)


@by_identity
def _ready_made(sheet: Sheet, library: Library, rules: Rules) -> Character:
    """Packs are written for the draft's four dice, so a house rule on them does not bar one."""
    return build(sheet, "", library, replace(rules, resource_dice=first_rules(Rules).resource_dice))


def admit_ready_made(play: Play, id: str, seat: str) -> None:
    sheet = find(play.library.characters, id, "ready-made character", "character")
    admit(play, sheet, replace(_ready_made(sheet, play.library, play.state.rules), seat=seat))


class CreateCharacter(Command, frozen=True):
    PURPOSE = "create"
    sheet: Sheet

    def check(self, play: Play) -> None:
        with creation.checking_sheet(play, self.sheet.name):
            build(self.sheet, play.seat.id, play.library, play.state.rules)

    def perform(self, play: Play) -> None:
        admit(play, self.sheet, build(self.sheet, play.seat.id, play.library, play.state.rules))


class TakeReadyMade(creation.TakeReadyMade[State, Library], frozen=True):
    def perform(self, play: Play) -> None:
        admit_ready_made(play, self.character, play.seat.id)


class MemoryReworded(Event, frozen=True):
    character: str
    kind: str
    text: Speech

    def apply(self, state: State) -> State:
        who = state.characters[self.character]
        new = tuple(replace(m, text=self.text) if m.kind == self.kind else m for m in who.memories)
        old = (*who.reworded, *(memory for memory in who.memories if memory.kind == self.kind))
        return changed(state, who.name, memories=new, reworded=old[-MAX_HUMANITY:])

    def tell(self, state: State) -> Line:
        heading = memory_heading(self.kind)
        text = f"{self.character} finds new words for a memory: {heading}."
        return Line(text, rules=("T6",), kind="bookkeeping")


class RewordMemory(Command, frozen=True):
    PURPOSE = "describe"
    character: Name
    memory: Name
    """Its kind, such as `home`."""
    text: Speech

    def subject(self) -> Subject:
        return Subject(self.character)

    def _reworded(self, play: Play) -> MemoryReworded:
        who = owned(play, self.character)
        kind = find({m.kind: m.kind for m in who.memories}, self.memory, "memory", "memory")
        return MemoryReworded(who.name, kind, self.text)

    def check(self, play: Play) -> None:
        self._reworded(play)

    def perform(self, play: Play) -> None:
        play.emit(self._reworded(play))


class CharacterRemoved(Event, frozen=True):
    character: str

    def apply(self, state: State) -> State:
        state = out_of_fight(state, self.character)
        party = {name: who for name, who in state.characters.items() if name != self.character}
        questions = tuple(each for each in state.questions if each.who != self.character)
        return replace(state, characters=party, questions=questions)

    def tell(self, state: State) -> Line:
        return creation.leaving_line(self.character)


class RemoveCharacter(creation.RemoveCharacter[State, Library], frozen=True):
    def perform(self, play: Play) -> None:
        play.emit(CharacterRemoved(self.leaver(play)))


class Raised(Event, frozen=True):
    character: str

    def apply(self, state: State) -> State:
        who = replace(state.characters[self.character], gone=False, epitaph="")
        return put(state, whole(who, state.rules))

    def tell(self, state: State) -> Line:
        return Line(
            f"The GM brings {self.character} back, whole.",
            "ruling",
            ("G1", "T10"),
            kind="arrival",
            result=Result(self.character),
        )


class RaiseDead(Command, frozen=True):
    """Before the fight is over, or even after the final death."""

    PURPOSE = "overrule"

    character: Name

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def check(self, play: Play) -> None:
        play.require_gm("bring back the dead")
        who = character_named(play.state, self.character)
        if who.hp:
            raise Refusal(f"{who.name} is not dead.")
        if owed_by(play.state, who.name, IN_DEATH):
            raise Refusal(f"{who.name}'s death is still being played out.")

    def perform(self, play: Play) -> None:
        play.emit(Raised(character_named(play.state, self.character).name))


COMMANDS = (CreateCharacter, TakeReadyMade, RewordMemory, RemoveCharacter, RaiseDead)
EVENTS = (CharacterCreated, MemoryReworded, CharacterRemoved, Raised)
