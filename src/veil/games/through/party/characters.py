"""T1, T6: making a character, rewording one, taking one away, and bringing one back."""

from itertools import product

from msgspec.structs import replace

from veil.core.content.rules import first_rules
from veil.core.log import Line
from veil.core.memo import by_identity
from veil.core.offers import READY_MADE, Choice, Field, Form, Option
from veil.core.pieces.dice import shown
from veil.core.purposes import Subject
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import Name, Speech, find, listed, slug
from veil.games.through.model.content import (
    MAX_HUMANITY,
    CharacterClass,
    Library,
    Progress,
    Resources,
    Sheet,
)
from veil.games.through.model.questions import allowed, ask, owed_by, own
from veil.games.through.model.rules import RESOURCES, ROLL_DIE, Rules, bend_in_pairs
from veil.games.through.model.state import (
    IN_DEATH,
    Character,
    Command,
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
from veil.games.through.party.sheets import build, spread_warnings
from veil.games.through.present.wording import dice_words, joined, memory_heading, stat_words
from veil.kit.party import description_form, new_character_form, notes_form, require_room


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
            hp += f" (rolled {listed(self.faces)}{f', {extra:+} for class and gear' * bool(extra)})"
        sizes = {"Stamina": profile.max_stamina, "Magic": profile.max_magic}
        pools = [dice_words(size, pool) for pool, size in sizes.items() if size]
        what = f", {who.class_name}," * bool(who.class_name)
        text = f"{who.name}{what} arrives with {listed([f'Humanity {who.humanity}', hp, *pools])}."
        return Line(text, rules=("T1", "T2", "T6"), dice=shown(profile.rules.hp_die, self.faces))


def admit(play: Play, sheet: Sheet, seat: str, rules: Rules) -> None:
    who, faces = build(sheet, seat, play.library, rules), tuple[int, ...]()
    if sheet.progress is None:
        if dice := who.resources.hp:
            sides = who.profile.rules.hp_die
            faces = play.chance.dice(dice, sides, who.name, f"{who.name}'s hit points")
        who = whole(replace(who, rolled_hp=sum(faces)), rules)
    # The profile is worked out afresh by the event, so it need not be stored.
    play.emit(CharacterCreated(replace(who, profile=Profile()), faces))
    if sheet.progress and not who.gone:
        _ask_again(play, who.name, sheet.progress)


def _ask_again(play: Play, name: str, progress: Progress) -> None:
    for owed in progress.unanswered:
        if owed == "bonus" or owed == "choose":
            ask(play, owed, name)
        else:
            ask(play, "compulsion", name, text=owed)
    for _ in range(progress.levels_owed):
        ask(play, "level", name)


def admit_ready_made(play: Play, id: str, seat: str) -> None:
    """Packs are written for the draft's four dice, so a house rule on them does not bar one."""
    sheet = find(play.library.characters, id, "ready-made character", "character")
    admit(
        play, sheet, seat, replace(play.state.rules, resource_dice=first_rules(Rules).resource_dice)
    )


def _require_seat(play: Play, name: str, field: str) -> None:
    if play.seat.role == "watcher":
        raise Forbidden("A watcher cannot create a character.")
    require_room([*play.state.characters, *play.state.foes], name, field)


class CreateCharacter(Command, frozen=True):
    PURPOSE = "create"
    sheet: Sheet

    def check(self, play: Play) -> None:
        _require_seat(play, self.sheet.name, "sheet.name")
        try:
            build(self.sheet, play.seat.id, play.library, play.state.rules)
        except Refusal as refusal:
            raise Refusal(refusal.sentence, f"sheet.{refusal.field or 'progress'}") from None

    def perform(self, play: Play) -> None:
        admit(play, self.sheet, play.seat.id, play.state.rules)


class TakeReadyMade(Command, frozen=True):
    PURPOSE = "ready-made"
    character: Name

    def check(self, play: Play) -> None:
        sheet = find(play.library.characters, self.character, "ready-made character", "character")
        _require_seat(play, sheet.name, "character")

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
        return Line(f"{self.character} finds new words for a memory: {heading}.", rules=("T6",))


def _author(play: Play, name: str) -> Character:
    who = character_named(play.state, name)
    play.require_owner(who.name, who.seat, or_gm=True)
    return who


class RewordMemory(Command, frozen=True):
    PURPOSE = "describe"
    character: Name
    memory: Name
    """Its kind, such as `home`."""
    text: Speech

    def subject(self) -> Subject:
        return Subject(self.character)

    def _reworded(self, play: Play) -> MemoryReworded:
        who = _author(play, self.character)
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
        return Line(f"{self.character} leaves the game.", "ruling")


class RemoveCharacter(Command, frozen=True):
    PURPOSE = "dismiss"
    character: Name

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def check(self, play: Play) -> None:
        play.require_gm("remove a character")
        character_named(play.state, self.character)

    def perform(self, play: Play) -> None:
        play.emit(CharacterRemoved(character_named(play.state, self.character).name))


class Raised(Event, frozen=True):
    character: str

    def apply(self, state: State) -> State:
        who = replace(state.characters[self.character], gone=False, epitaph="")
        return put(state, whole(who, state.rules))

    def tell(self, state: State) -> Line:
        return Line(f"The GM brings {self.character} back, whole.", "ruling", ("G1", "T10"))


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


def options(play: Play) -> list[Option]:
    if play.seat.is_gm:
        dead = [name for name, who in play.state.characters.items() if not who.hp]
        return allowed(play, [Option(f"Bring {n} back", RaiseDead(n), about=n) for n in dead])
    if play.seat.role != "player" or own(play):
        return []
    found = []
    for id, sheet in play.library.characters.items():
        class_ = play.library.classes.get(sheet.calling)
        hint = joined([class_.name if class_ else "", sheet.text], ". ")
        found.append(
            Option(f"Play {sheet.name}", TakeReadyMade(id), READY_MADE, hint, weight="main")
        )
    return allowed(play, found)


_MEMORY_QUESTIONS = {
    "home": ("Where was home, and what was its custom?", "You can never go back there."),
    "mother": ("What do you remember of your mother?", "One true detail is enough."),
    "love": ("Whom did you come to love after death, and why can you not be together?", ""),
    "heart_friend": ("Who is your heart friend, and where do they fight on?", ""),
}


def _calling_field(library: Library) -> Field:
    asked = [f"{each.name}: {each.memory}" for each in library.classes.values() if each.memory]
    hint = " ".join(asked) or "The day that made you what you are."
    return Field(
        "sheet.memories.class", "What do you remember of your calling?", "prose", hint=hint
    )


def _class_choice(id: str, class_: CharacterClass, rules: Rules) -> Choice:
    stats = stat_words(bend_in_pairs(rules, [class_]))
    advice = "Its spells need a Magic die or two." * bool(class_.spells)
    return Choice(class_.name, id, joined([class_.text, f"{stats}.", advice], " "))


def _spread_field(rules: Rules) -> Field:
    total, notes = rules.resource_dice, dict[str, str]()
    for hp, stamina in product(range(total + 1), repeat=2):
        if (magic := total - hp - stamina) >= 0:
            found = spread_warnings(Resources(hp=hp, stamina=stamina, magic=magic))
            notes |= {f"{hp},{stamina},{magic}": " ".join(found)} if found else {}
    uses = (
        f"d{rules.hp_die}s, rolled for your hit points",
        f"d{ROLL_DIE}s, spent to attack and to contest",
        f"d{rules.magic_die}s, spent to cast spells",
    )
    parts = zip(RESOURCES.items(), uses, strict=True)
    return Field(
        "sheet.resources",
        f"Spread {total} resource dice",
        "spread",
        {"hp": total // 2, "stamina": total - total // 2, "magic": 0},
        choices=tuple(Choice(label, id, use) for (id, label), use in parts),
        high=total,
        total=total,
        notes=notes,
    )


@by_identity
def _creation_form(library: Library, rules: Rules, first: bool) -> Form:
    classes = [_class_choice(id, each, rules) for id, each in library.classes.items()]
    classes.append(Choice("No class", "", f"Bare hands. {stat_words(bend_in_pairs(rules, []))}."))
    hint = "It shifts your three pairs of stats. You pass by rolling a d10 under one."
    fields = (
        Field("sheet.name", "What is your character called?"),
        Field("sheet.class", "Choose a class", "choice", hint=hint, choices=tuple(classes)),
        _spread_field(rules),
        *(
            Field(f"sheet.memories.{kind}", question, "prose", hint=nudge)
            for kind, (question, nudge) in _MEMORY_QUESTIONS.items()
        ),
        _calling_field(library),
    )
    return new_character_form("through", fields, first)


@by_identity
def _prose_forms(who: Character) -> list[Form]:
    name, key = who.name, slug(who.name)
    found = [description_form(name, who.text)]
    if kinds := tuple(Choice(memory_heading(m.kind), m.kind, m.text) for m in who.memories):
        fields = (
            Field("memory", "Memory", "choice", choices=kinds),
            Field("text", "In new words", "prose"),
        )
        command = {"type": "reword_memory", "character": name}
        found.append(
            Form(
                f"memory-{key}",
                "Reword a memory",
                command,
                fields,
                "Save",
                about=name,
                purpose="describe",
                subject=Subject(name),
            )
        )
    return [*found, notes_form(name, who.notes)]


def forms(play: Play) -> list[Form]:
    gm, mine = play.seat.is_gm, own(play)
    found = [_creation_form(play.library, play.state.rules, not (mine or gm))]
    for who in play.state.characters.values() if gm else mine:
        found += _prose_forms(who)
        if gm:
            removal = {"type": "remove_character", "character": who.name}
            id, submit = f"remove-{slug(who.name)}", f"Remove {who.name}"
            form = Form(
                id,
                "Remove from the game",
                removal,
                (),
                submit,
                about=who.name,
                purpose="dismiss",
                subject=Subject(target=who.name),
            )
            found.append(replace(form, weight="risky"))
    return found


COMMANDS = (CreateCharacter, TakeReadyMade, RewordMemory, RemoveCharacter, RaiseDead)
EVENTS = (CharacterCreated, MemoryReworded, CharacterRemoved, Raised)
