"""The one registry of games. It loads a game's parts when they are asked for."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from veil.core.content.files import Source, open_source
from veil.core.content.packs import Pack, merge
from veil.core.game import AnyGame
from veil.core.instinct import Instinct
from veil.core.play import AnyCommand, AnyEvent, Play
from veil.core.words import Named, find, game_word

if TYPE_CHECKING:
    import click

    from veil.kit.book import GameBook
    from veil.lab.playtest.findings import Study
    from veil.lab.questions import Question
    from veil.lab.simulation.tally import Tally
    from veil.screens.live.layout import GameRegions
    from veil.screens.workshop.words import EntryWords

S = TypeVar("S")

GAME_IDS = ("beyond", "through")


class Bot(Protocol):
    def __call__(self, play: Play[S, Pack], bold: bool, /) -> AnyCommand | None:
        """One of the `moves` of `play.seat`, or None if it owes nothing and wants nothing.

        It uses no words, and only what that seat may know.
        """


class Summary(Protocol):
    def __call__(self, view: object, /) -> Iterable[tuple[str, Sequence[str]]]:
        """The name of each character and foe in a view, and a few words on how they stand."""


class Measures(Protocol):
    def __call__(self, events: Sequence[AnyEvent], tally: "Tally", /) -> None:
        """Notes what one run came to: at least its `ROUNDS`, and how many were `FALLEN`."""


class Typical(Protocol):
    def __call__(self, id: str, class_: Named, name: str, /) -> dict[str, object]:
        """The sheet of a typical member of a class."""


class Playtest(Protocol):
    STUDIES: "Sequence[Study]"
    COLOURS: tuple[str, str, str, str]
    """One for each of three series, and the deepest shade of a grid, on which ink must show."""


def game_id(name: str) -> str:
    """The id of a game, from its name as typed."""
    return find({id: id for id in GAME_IDS}, game_word(name[:80]), "game", "game")


@cache
def _part(game: str, module: str) -> Any:
    """A module that every game's folder holds. The functions below name them all."""
    return import_module(f"{__name__}.{game_id(game)}.{module}")


def bot_of(game: str) -> Bot:
    return cast(Bot, _part(game, "bot.tactics").next_move)


def instinct_of(game: AnyGame) -> Instinct[Any]:
    return cast(Instinct[Any], _part(game.about.id, "bot.instinct").INSTINCT(game))


def commands_of(game: str) -> "Mapping[str, Sequence[click.Command]]":
    """By the name of the group that they join: `veil`, `odds` or `sim`."""
    return cast("Mapping[str, Sequence[click.Command]]", _part(game, "cli.commands").COMMANDS)


def summary_of(game: str) -> Summary:
    return cast(Summary, _part(game, "cli.summary").summary)


def own_questions(game: str) -> "Sequence[Question]":
    return cast("Sequence[Question]", _part(game, "lab.questions").QUESTIONS)


def measures_of(game: str) -> Measures:
    return cast(Measures, _part(game, "lab.measures").note)


def typical_of(game: str) -> Typical:
    return cast(Typical, _part(game, "lab.testers").typical)


def playtest_of(game: str) -> Playtest:
    return cast(Playtest, _part(game, "lab.playtest"))


def regions_of(game: str) -> "GameRegions":
    return cast("GameRegions", _part(game, "present.page.regions"))


def entry_words_of(game: str) -> "EntryWords":
    return cast("EntryWords", _part(game, "present.entries"))


def book_of(game: str) -> "GameBook":
    return cast("GameBook", _part(game, "present.book"))


def find_game(name: str) -> type[AnyGame]:
    kind: type[AnyGame] = _part(game_id(name), "game").GAME
    return kind


def all_games() -> dict[str, type[AnyGame]]:
    return {id: find_game(id) for id in GAME_IDS}


@cache
def starter_sources(game: str) -> tuple[Source, ...]:
    folder = find_game(game).about.folder / "starter"
    return tuple(open_source(path) for path in sorted(folder.glob("*.toml")))


@lru_cache(maxsize=32)
def open_game(game: str, sources: tuple[Source, ...] = ()) -> AnyGame:
    kind = find_game(game)
    if sources:
        return kind(merge(open_game(game, ()).library, sources))
    return kind(merge(kind.empty_library, starter_sources(game)))


def open_games(sources: Sequence[Source] = ()) -> list[AnyGame]:
    """Every game, each with those of `sources` that are meant for it."""
    return [
        open_game(id, tuple(source for source in sources if game_id(source.game()) == id))
        for id in GAME_IDS
    ]
