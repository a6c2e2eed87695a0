"""Any party against any foes, and whole adventures, played by bots on the real engine."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from veil.adventure.bots import MAX_BOTS, bot_choice
from veil.adventure.games import AnyGame
from veil.adventure.runs import Run, play_out, public_lines, ready_party
from veil.adventure.telling import AUTOMATIC_GM
from veil.core.chance import Chance
from veil.core.files import Source
from veil.core.play import Command, Event, Play, Seat
from veil.core.reading import read
from veil.core.refusal import Refusal
from veil.core.words import listed, plain, quoted, slug, suggest
from veil.lab import measures
from veil.lab.simulator import Trial
from veil.lab.tally import Tally
from veil.lab.variant import Variant

MAX_FOES = 20
MAX_MOVES = 3_000
UNFINISHED = "unfinished"
RESULTS = ("won", "lost", "fled", UNFINISHED)


class Table:
    """A table with nobody at it but bots and the automatic GM."""

    def __init__(self, game: AnyGame, state: Any, chance: Chance, bold: bool = False) -> None:
        self.game, self.start, self.chance, self.bold = game, state, chance, bold
        self.play: Play[Any, Any] = Play(state, AUTOMATIC_GM, game.library, chance)

    @property
    def state(self) -> Any:
        return self.play.state

    @property
    def events(self) -> list[Event[Any]]:
        return self.play.events

    def move(self, command: Command[Any], seat: Seat = AUTOMATIC_GM) -> None:
        outcome = self.game.decide(self.state, seat, command, self.chance)
        self.play.state = outcome.state
        self.play.events += outcome.events

    def admit(self, character: str | Mapping[str, Any]) -> None:
        """A ready-made character by its id, or one from a sheet."""
        seat = f"bot-{len(self.game.party(self.state))}"
        if isinstance(character, str):
            self.game.cue_character(self.play, character, seat)
        else:
            creation = self.game.read_command({"type": "create_character", "sheet": character})
            self.move(creation, Seat(seat, seat))

    def fight(self, foes: Sequence[str]) -> str:
        since = len(self.events)
        self.game.cue_fight(self.play, foes, "nobody")
        return self.finish(since)

    def finish(self, since: int = 0) -> str:
        """Plays until some event from `since` on ends a fight, and says how it ended."""
        for _ in range(MAX_MOVES):
            for event in self.events[since:]:
                if (verdict := event.verdict()) and verdict.result in RESULTS:
                    return verdict.result
            since = len(self.events)
            if not self.step():
                break
        return UNFINISHED

    def step(self) -> bool:
        """Makes one move for whoever has one, and says whether anyone had."""
        for member in self.game.party(self.state):
            seat = Seat(member.seat, member.name)
            if option := bot_choice(self.game, self.state, seat, self.bold, self.chance):
                self.move(option.command, seat)
                return True
        if prompt := self.game.prompt(self.state, AUTOMATIC_GM):
            self.move(prompt.options[0].command)
        return prompt is not None

    def log(self) -> list[str]:
        return [line.text for line in public_lines(self.game, self.start, self.events)]


class Encounter(Trial, frozen=True):
    """A fight that begins at a fresh table. Subclasses say who comes to it."""

    variant: Variant
    foes: tuple[str, ...]
    bold: bool

    def muster(self, table: Table) -> None:
        raise NotImplementedError

    def play(self, seed: str, tally: Tally) -> str:
        table, result = self._played(seed)
        measures.note_fight(table.events, tally)
        return result

    def log(self, seed: str) -> list[str]:
        return self._played(seed)[0].log()

    def _played(self, seed: str) -> tuple[Table, str]:
        table = Table(self.variant.open(), self.variant.start(), Chance(seed), self.bold)
        self.muster(table)
        return table, table.fight(self.foes)


class Fight(Encounter, frozen=True):
    party: tuple[str | dict[str, Any], ...]

    def muster(self, table: Table) -> None:
        for character in self.party:
            table.admit(character)

    @property
    def title(self) -> str:
        library = self.variant.open().library
        party = [
            library.characters[each].name if isinstance(each, str) else each["name"]
            for each in self.party
        ]
        counts = {library.foes[id].name: self.foes.count(id) for id in self.foes}
        foes = [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
        return f"{listed(party)} against {listed(foes)}"


def read_fight(
    variant: Variant, party: Sequence[str | Source], foes: Sequence[str], bold: bool = False
) -> Fight:
    """`party` holds ready-made characters and sheets. Foes are typed as `ghoul` or `3 ghoul`."""
    game = variant.open()
    if not 1 <= len(party) <= MAX_BOTS:
        raise Refusal(f"A party has 1 to {MAX_BOTS} characters.", "party")
    members = tuple(
        game.read_sheet(each.parse(), variant.rules)
        if isinstance(each, Source)
        else entry_id(game, "characters", each, "ready-made character")
        for each in party
    )
    sheets = tuple(
        each if isinstance(each, str) else {k: v for k, v in each.items() if k in _SHEET_KEYS}
        for each in members
    )
    ids = [each for each in members if isinstance(each, str)]
    if twice := next((each for each in ids if ids.count(each) > 1), None):
        raise Refusal(f"{game.library.characters[twice].name} is in the party twice.", "party")
    fight = Fight(variant, _foes(game, foes), bold, sheets)
    fight.muster(Table(game, variant.start(), Chance(0)))
    return fight


_SHEET_KEYS = ("game", "name", "class", "aspect", "attributes", "resources", "memories", "progress")
_COUNTED = re.compile(
    r"(?P<before>\d{1,9}) ?[x×* ] ?(?P<one>.+)|(?P<other>.+?) ?[ x×*=:](?P<after>\d{1,9})"
)


def _foes(game: AnyGame, typed: Sequence[str]) -> tuple[str, ...]:
    foes: list[str] = []
    for each in typed:
        name, count = plain(each[:200]).strip(), 1
        if slug(name) not in game.library.foes and (match := _COUNTED.fullmatch(name)):
            name = (match["one"] or match["other"]).strip()
            count = int(match["before"] or match["after"])
        foes += [entry_id(game, "foes", name, "foe")] * min(count, MAX_FOES + 1)
    if not 1 <= len(foes) <= MAX_FOES:
        raise Refusal(f"A fight has 1 to {MAX_FOES} foes.", "foes")
    return tuple(foes)


def entry_id(game: AnyGame, section: str, word: str, kind: str) -> str:
    """The id of a pack's entry, given that or its name."""
    entries = game.library.section(section)
    known = {slug(entry.name): id for id, entry in entries.items()} | {id: id for id in entries}
    if (id := known.get(slug(word[:200]))) is None:
        raise Refusal(f"There is no {kind} called {quoted(word)}{suggest(word, entries)}", section)
    return id


class Venture(Trial, frozen=True):
    """An adventure. Without a `party`, each run draws `size` ready-made characters."""

    variant: Variant
    adventure: str
    bold: bool = False
    size: int = 3
    party: tuple[str, ...] = ()

    @property
    def chunk(self) -> int:
        return 2

    @property
    def title(self) -> str:
        library = self.variant.open().library
        party = listed(library.characters[id].name for id in self.party)
        anyone = "one ready-made character" if self.size == 1 else f"parties of {self.size}"
        return f"{library.adventures[self.adventure].name}, played by {party or anyone}"

    def play(self, seed: str, tally: Tally) -> str:
        run = self._played(seed, log=False)
        tally.note("outcome", "won" if run.won else "lost")
        measures.note_adventure(run.events, tally)
        return run.ending

    def log(self, seed: str) -> list[str]:
        return list(self._played(seed, log=True).log)

    def _played(self, seed: str, log: bool) -> Run:
        game, rules = self.variant.open(), dict(self.variant.settings)
        party = self.party or ready_party(game, self.size, seed)
        return play_out(game, self.adventure, party, self.bold, seed, rules, log)


def read_venture(
    variant: Variant,
    adventure: str,
    party: Sequence[str] = (),
    size: object = 3,
    bold: bool = False,
) -> Venture:
    game = variant.open()
    id = entry_id(game, "adventures", adventure, "adventure")
    ids = tuple(entry_id(game, "characters", each, "ready-made character") for each in party)
    most = min(MAX_BOTS, len(game.library.characters))
    count = read(len(ids) or size, Annotated[int, Meta(ge=1, le=most)], name="party size")
    if len(set(ids)) < len(ids):
        raise Refusal("A character cannot be in the party twice.", "party")
    return Venture(variant, id, bold, count, ids)
