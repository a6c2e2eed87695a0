"""Content packs: TOML files read, merged and checked. No pack runs code."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Protocol, TypeVar, get_args

from msgspec import Meta, Struct, structs

from veil.core.content.auditing import counter_mistakes, language_problems
from veil.core.content.entries import Word, Written
from veil.core.content.files import Source
from veil.core.content.reading import MAX_PROBLEMS, Path, Problem, Reference, ValueReader
from veil.core.content.rules import Additions, Rules, Settings, Trait, Value, bend, verify_trait
from veil.core.content.stories.books import Book, Chapter, Wording, book_problems
from veil.core.content.stories.encounters import Encounter
from veil.core.content.stories.goals import Goal
from veil.core.content.stories.journeys import Journey, Reward
from veil.core.content.stories.pages import PackPages
from veil.core.content.stories.scenes import Adventure
from veil.core.content.tables.random_tables import RandomTable
from veil.core.language.triggers import MAX_TRIGGERS, Counter, Trigger
from veil.core.language.vocabulary import Term, Vocabulary
from veil.core.refusal import Refusal
from veil.core.words import Name, Named, Text, game_word, one_line, quoted, snake, suggest

E = TypeVar("E", covariant=True)

_STORIES = ("adventures", "journeys")
"""Their own checks look nothing up, so they are made even when a foe or an item is missing."""


class HouseRuleSet(Written, Generic[E], frozen=True, kw_only=True):
    name: Name
    text: Text = ""
    set: Settings = {}
    add: Additions = {}
    """Moves a value from whatever it would be, as a journey's difficulty should."""
    triggers: Annotated[tuple[Trigger[E], ...], Meta(max_length=MAX_TRIGGERS)] = ()
    """Every character bears these."""
    foe_triggers: Annotated[tuple[Trigger[E], ...], Meta(max_length=MAX_TRIGGERS)] = ()
    """Every foe bears these."""
    table_triggers: Annotated[tuple[Trigger[E], ...], Meta(max_length=MAX_TRIGGERS)] = ()
    """These fire once for the whole table, which is on the party's side."""

    @property
    def has_triggers(self) -> bool:
        return bool(self.triggers or self.foe_triggers or self.table_triggers)

    def values(self, under: Rules) -> dict[str, Value]:
        """What it changes when it is laid over other rules."""
        moved = bend(under, [Trait(name=self.name, set=self.set, add=self.add)])
        return self.set | {name: getattr(moved, name) for name in self.add}

    def settings(self, id: str, under: Rules) -> dict[str, Value]:
        """The rule values that put a table under this set."""
        return self.values(under) | ({"sets": id} if self.has_triggers else {})


class Described(Named, Protocol):
    @property
    def text(self) -> str: ...


class Ranked(Described, Protocol):
    @property
    def rank(self) -> str:
        """The game's word for how great a foe it is."""

    @property
    def toughness(self) -> int:
        """What one character must deal to fell it."""


class Pack(Written, frozen=True, kw_only=True):
    """One file or, merged, a table's whole library.

    A game adds its own sections, each a `dict[Word, …]`. It repeats `house_rules`, and those that
    are declared here for the type checker alone, with its own types.
    """

    RULES: ClassVar[type[Rules]]

    game: str = ""
    name: Text = ""
    text: Text = ""
    tables: dict[Word, RandomTable] = {}
    encounters: dict[Word, Encounter] = {}
    house_rules: Mapping[Word, HouseRuleSet[Struct]] = {}
    counters: dict[Word, Counter] = {}
    books: dict[Word, Book] = {}
    chapters: dict[Word, Chapter] = {}
    wordings: dict[Word, Wording] = {}
    goals: dict[Word, Goal] = {}

    if TYPE_CHECKING:
        # As real fields, these would decide the order of a game's sections.
        classes: Mapping[str, Named] = {}
        foes: Mapping[str, Ranked] = {}
        items: Mapping[str, Named] = {}
        characters: Mapping[str, Described] = {}
        adventures: Mapping[str, Adventure[Struct, str]] = {}
        journeys: Mapping[str, Journey[Struct, str]] = {}
        rewards: Mapping[str, Reward[Struct]] = {}

    def vocabulary(self) -> Vocabulary:
        """What conditions and amounts may use at any time. A game adds its terms and moments."""
        return Vocabulary({id: each.term(id) for id, each in self.counters.items()}, self.facts())

    def facts(self) -> frozenset[str]:
        """Every fact that `Game.facts` could report, which adventures may ask for."""
        return frozenset()

    def entry_problems(self, section: str, entry: object) -> Iterator[str]:
        """The game's own checks of one entry, run once all that it refers to is known to exist."""
        return iter(())

    def terms_within(self, part: Struct) -> Iterable[Term]:
        """What formulas also know inside one part of an entry, such as a spell's dice."""
        return ()

    def part_problems(self, part: Struct, trigger: Trigger[Struct] | None) -> Iterable[str]:
        """The game's own checks of any part of an entry, given the trigger that it stands in."""
        return ()

    def stories(self) -> dict[str, Adventure[Struct, str]]:
        """All that can be begun and played to an ending: the journeys, and then the adventures."""
        return {**self.journeys, **self.adventures}

    def section(self, name: str) -> dict[str, Any]:
        """For a name that is only known at run time, as the type of its entries then is."""
        entries: dict[str, Any] = getattr(self, name)
        return entries

    def contents(self) -> dict[str, dict[str, Struct]]:
        return {name: value for name, value in structs.asdict(self).items() if type(value) is dict}


K = TypeVar("K", bound=Pack)


class Mistake(Struct, frozen=True):
    file: str
    entry: str
    cause: str

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.entry, self.cause) if part)


class PackRefusal(Refusal):
    """Every mistake in a pack, one to a line."""

    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        super().__init__("\n".join(map(str, mistakes)), "file")
        self.mistakes = mistakes


def merge(library: K, sources: Sequence[Source]) -> K:
    """`library` with the files' entries added. An entry replaces an earlier one of its id."""
    loading = Loading(library)
    for source in sources:
        loading.read(source)
    return _checked(library, loading)


def merge_stored(library: K, sources: Sequence[Source]) -> tuple[K, dict[Source, list[Mistake]]]:
    """For a table's files, which the first release let leave an id blank.

    It also gives each file's blanks, for which a new upload is refused.
    """
    loading, blanks = Loading(library, stored=True), {}
    for source in sources:
        known = len(loading.blanks)
        loading.read(source)
        blanks[source] = loading.blanks[known:][:MAX_PROBLEMS]
    return _checked(library, loading), blanks


def _checked(library: K, loading: "Loading") -> K:
    merged = structs.replace(library, **loading.sections)
    loading.check(merged)
    if loading.mistakes:
        raise PackRefusal(loading.mistakes[:MAX_PROBLEMS])
    return merged


@cache
def kinds_of(pack: type[Pack]) -> dict[str, type[Struct]]:
    """The type of each section's entries."""
    fields = structs.fields(pack)
    return {f.name: get_args(f.type)[1] for f in fields if f.default_factory is dict}


class Reading(Struct, frozen=True):
    """One entry as read, before anything that it names has been looked up."""

    id: str
    entry: Struct | None
    """None if it has problems."""
    problems: list[Problem]
    references: list[Reference]


def read_entry(pack: type[Pack], section: str, key: str, data: object) -> Reading:
    reader = ValueReader(pack.RULES)
    id = reader.read(key, Word, (section, key)) or key
    entry = reader.read(data, kinds_of(pack)[section], (section, id))
    return Reading(id, entry, reader.problems, [r for r in reader.references if r.section])


class Loading:
    """Reads entry by entry, so that one mistake does not hide the others."""

    def __init__(self, library: Pack, stored: bool = False) -> None:
        self.library, self._stored = library, stored
        self.mistakes: list[Mistake] = []
        self.problems: list[Problem] = []
        self.blanks: list[Mistake] = []
        """Blank ids, which are no mistake in a file that is `stored`."""
        self.kinds = kinds_of(type(library))
        self.sections = {name: dict(library.section(name)) for name in self.kinds}
        self.broken: set[Path] = set()
        self.entries: dict[Path, tuple[str, list[Reference]]] = {}

    def read(self, source: Source) -> None:
        try:
            data = source.parse()
            game = source.game()
        except Refusal as refusal:
            self.mistakes.append(Mistake("", "", refusal.sentence))
            return
        if game_word(game) != self.library.game:
            cause = f"This pack is for {quoted(game)}, not “{self.library.game}”."
            self._note(source.name, Problem(("game",), cause))
            return
        for key, entries in data.items():
            section = snake(key)
            if section in self.kinds and isinstance(entries, dict):
                self._read_section(source.name, section, entries)
            elif section in self.kinds:
                cause = f"Give each entry its own heading, as in [{section}.my-entry]."
                self._note(source.name, Problem((section,), cause))
            elif section == "pages":
                reader = ValueReader()
                reader.read(entries, PackPages, (section,))
                self._note(source.name, *reader.problems)
            elif section not in ("game", "name", "text"):
                cause = f"A pack has no such section{suggest(key, self.kinds)}"
                self._note(source.name, Problem((key,), cause))

    def _read_section(self, file: str, section: str, entries: dict[str, object]) -> None:
        seen = set()
        for key, data in entries.items():
            if len(self.mistakes) >= MAX_PROBLEMS:
                return
            reading = read_entry(type(self.library), section, key, data)
            if reading.id in seen:
                reading.problems.append(Problem((section, key), "This id is used twice."))
            seen.add(reading.id)
            self.take(file, section, reading)

    def take(self, file: str, section: str, reading: Reading) -> None:
        self._note(file, *reading.problems)
        for each in reading.references:
            if each.id:
                continue
            blank = Problem(each.path, f"Give the id of one of the {each.section}.")
            if self._stored:
                self.blanks.append(_mistake(file, blank))
            else:
                self._note(file, blank)
        self.entries[section, reading.id] = file, [each for each in reading.references if each.id]
        if reading.entry is None:
            self.broken.add((section, reading.id))
        else:
            self.sections[section][reading.id] = reading.entry

    def check(self, merged: Pack) -> None:
        for path, (file, references) in self.entries.items():
            for reference in references:
                known = self.sections[reference.section]
                if len(self.mistakes) >= MAX_PROBLEMS:
                    return
                if reference.id not in known:
                    if (reference.section, reference.id) not in self.entries:
                        missing = f"There is no {quoted(reference.id)} among the"
                        hint = suggest(reference.id, known)
                        cause = f"{missing} {reference.section}{hint}"
                        self._note(file, Problem(reference.path, cause))
                    if path[0] not in _STORIES:
                        self.broken.add(path)
        for path, (file, _) in self.entries.items():
            if self._is_sound(path):
                self._note(file, *_entry_problems(merged, str(path[0]), str(path[1])))

    def _is_sound(self, path: Path) -> bool:
        """Whether the entry, and all that its own checks might look up, could be read."""
        uses = [] if path[0] in _STORIES else self.entries[path][1]
        return path not in self.broken and all(
            (use.section, use.id) not in self.broken for use in uses
        )

    def _note(self, file: str, *problems: Problem) -> None:
        self.problems += problems
        self.mistakes += [_mistake(file, each) for each in problems]


def _mistake(file: str, problem: Problem) -> Mistake:
    return Mistake(file, one_line(problem.field)[:200], problem.cause)


def _problems_within(pack: Pack, id: str, entry: object) -> Iterator[Problem]:
    """Of the kinds of entry that every game has, with paths from within the entry."""
    if isinstance(entry, Adventure):
        yield from entry.problems(pack.facts())
    if isinstance(entry, Journey):
        yield from entry.reward_problems(pack.rewards)
        if id in pack.adventures:
            yield Problem((), "An adventure has this id; give the journey another.")
    if isinstance(entry, Goal):
        yield from entry.problems(pack.stories())
    if isinstance(entry, RandomTable):
        yield from entry.problems(pack.tables)
    yield from book_problems(id, entry, pack.RULES, pack.contents())


def _entry_problems(pack: Pack, section: str, id: str) -> Iterator[Problem]:
    entry = pack.section(section)[id]
    for problem in _problems_within(pack, id, entry):
        yield Problem((section, id, *problem.path), problem.cause)
    if isinstance(entry, Counter):
        for cause in counter_mistakes(id, pack.vocabulary(), entry.term(id)):
            yield Problem((section, id), cause)
    placed = list(language_problems(pack, entry, (section, id)))
    yield from placed
    try:
        if isinstance(entry, Trait):
            verify_trait(pack.RULES, entry)
        for cause in pack.entry_problems(section, entry):
            if all(cause != each.cause for each in placed):
                yield Problem((section, id), cause)
    except Refusal as refusal:
        yield Problem((section, id), refusal.sentence)
