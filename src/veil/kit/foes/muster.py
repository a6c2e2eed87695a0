"""Mustering foes: picked from the packs or made up, sent in at once or kept out of sight."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Generic, Literal, TypeVar, get_args

from msgspec import Meta

from veil.core.content.emblems import Pictured
from veil.core.content.stories.scenes import Surprise
from veil.core.log import Line
from veil.core.offers import Choice, Field, Form, Option
from veil.core.play import Command, Play
from veil.core.refusal import Refusal
from veil.core.words import Name, find_id
from veil.kit.model import L, S
from veil.kit.party import MAX_PARTY, numbered, require_places

F = TypeVar("F", bound=Pictured)

Ending = Literal["won", "lost", "fled"]

MAX_BAND = 20
MAX_PREPARED = 30
Picked = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_PARTY)]


class Muster(Command[Play[S, L]], Generic[S, L, F], frozen=True, kw_only=True):
    """`count` of each of some kinds of foe. They begin a fight, or join the one under way."""

    PURPOSE = "muster"
    count: Annotated[int, Meta(ge=1, le=MAX_BAND)] = 1
    hidden: bool = False
    prepare: bool = False
    """Keeps them out of sight for later."""
    surprised: Surprise = "nobody"

    def kinds(self, library: L) -> list[F]:
        raise NotImplementedError

    def require_party(self, state: S) -> None:
        """Refuses unless there is someone for them to fight."""
        raise NotImplementedError

    def keep(self, play: Play[S, L], kind: F) -> None:
        raise NotImplementedError

    def send_in(self, play: Play[S, L], foes: list[F]) -> None:
        raise NotImplementedError

    def check(self, play: Play[S, L]) -> None:
        play.require_gm("bring in foes")
        kinds = self.kinds(play.library)
        if not self.prepare:
            self.require_party(play.state)
            require_places(play.state, len(kinds) * self.count)
        elif len(play.state.prepared) + len(kinds) > MAX_PREPARED:
            raise Refusal(f"At most {MAX_PREPARED} groups of foes can wait out of sight.")

    def perform(self, play: Play[S, L]) -> None:
        kinds = self.kinds(play.library)
        if self.prepare:
            for kind in kinds:
                self.keep(play, kind)
        else:
            self.send_in(play, [kind for kind in kinds for _ in range(self.count)])


def picked(known: Mapping[str, F], words: Sequence[str]) -> list[F]:
    return [known[find_id(known, word, "foe", "foes")] for word in words]


def under_free_names(foes: Sequence[F], taken: Sequence[str]) -> list[tuple[str, F]]:
    """Each newcomer, in order, with a name that nobody else on the table has."""
    wanted, used, free = [foe.name for foe in foes], list(taken), dict[str, list[str]]()
    for name in dict.fromkeys(wanted):
        free[name] = numbered(name, used, wanted.count(name))
        used += free[name]
    return [(free[foe.name].pop(0), foe) for foe in foes]


def band_words(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def waiting_line(band: str) -> Line:
    return Line(f"Waiting out of sight: {band}.", "note", only=(), kind="bookkeeping")


def band_options(
    play: Play[S, L],
    band: str,
    send: Command[Play[S, L]],
    put_away: Command[Play[S, L]],
    *,
    hint: str,
    fighting: bool,
    group: str = "Foes",
) -> Iterator[Option]:
    if play.allows(send):
        yield Option(f"Send in {band}", send, group, hint, forecast=not fighting)
    yield Option(f"Put away {band}", put_away, group)


MUSTER_FIELDS = (
    Field("count", "How many", "number", 1, low=1, high=MAX_BAND),
    Field("hidden", "Hide their numbers", "flag", False, required=False),
    Field(
        "prepare",
        "Keep them out of sight for later",
        "flag",
        False,
        required=False,
        submit="Keep for later",
    ),
)


def picking_form(
    foes: Mapping[str, F],
    hint: Callable[[F], str],
    muster: tuple[Field, ...],
    fight: str,
    fighting: bool,
) -> Form:
    """`fight` is the game's word for one."""
    # The table's own foes are the library's last, and the likeliest to be wanted.
    kinds = tuple(
        Choice(foe.name, id, hint(foe), emblem=foe.emblem or "shade")
        for id, foe in reversed([*foes.items()])
    )
    return Form(
        "add-foes",
        "Add foes" if fighting else f"Start a {fight}",
        {"type": "add_foes"},
        (Field("foes", "Foes", "choices", choices=kinds), *muster),
        "Add" if fighting else f"Start the {fight}",
        "Foes",
        forecast=not fighting,
        purpose="muster",
    )


def ending_form(fight: str) -> Form:
    """`fight` is the game's word for one, as in the name of its command."""
    results = tuple(Choice(each.title(), each) for each in get_args(Ending))
    return Form(
        f"end-{fight}",
        f"End the {fight}",
        {"type": f"end_{fight}"},
        (Field("result", "The party has", "choice", "won", choices=results),),
        "End it",
        "Foes",
        purpose="muster",
    )
