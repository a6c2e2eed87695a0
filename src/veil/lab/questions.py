"""What the Lab page can ask, and how each answer is worked out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct, structs

from veil.core.content.files import Source
from veil.core.refusal import Refusal
from veil.games import own_questions
from veil.lab.answers import Answer
from veil.lab.simulation.comparison import side_by_side
from veil.lab.simulation.fights import Fight, read_fight
from veil.lab.simulation.simulator import play_abreast, play_runs
from veil.lab.variant import Variant, read_variant

RUNS = range(1, 501)
SECONDS = 3
"""A fight gets all of `RUNS`, or as many as fit in this."""
SEED = 1


class Ask(Struct, frozen=True):
    name: str
    label: str
    default: str = ""
    hint: str = ""
    kind: Literal["text", "flag", "party", "foes"] = "text"
    group: str = ""
    """Neighbours in one group stand in one row, under this heading."""


class LabQuery(Struct, frozen=True):
    typed: Mapping[str, str]
    variant: Variant

    def __getitem__(self, name: str) -> str:
        return self.typed.get(name, "")

    @property
    def rules(self) -> dict[str, object]:
        return dict(self.variant.settings)


class Reply(Struct, frozen=True):
    answer: Answer
    log: Sequence[str] = ()


class Question(Struct, frozen=True):
    id: str
    title: str
    text: str
    asks: Sequence[Ask]
    work: Callable[[LabQuery], Answer | Reply]
    rules: Literal["none", "one", "two"] = "one"


def reply_to(game: str, question: str, packs: Sequence[Source], typed: Mapping[str, str]) -> Reply:
    """What is left blank takes its default."""
    known = questions_of(game)[question]
    given = {ask.name: ask.default for ask in known.asks if ask.kind == "text"}
    given |= {name: value for name, value in typed.items() if value.strip()}
    variant = read_variant(game, under("rule.", given), packs, given.get("set", ""))
    done = known.work(LabQuery(given, variant))
    return done if isinstance(done, Reply) else Reply(done)


def under(prefix: str, typed: Mapping[str, str]) -> dict[str, str]:
    """The answers to a family of asks, such as `foe.`, by the rest of their names."""
    return {name.removeprefix(prefix): v for name, v in typed.items() if name.startswith(prefix)}


def _read_fight(asked: LabQuery, variant: Variant) -> Fight:
    counts = under("foe.", asked.typed)
    if not all(count.strip().isdecimal() for count in counts.values()):
        raise Refusal("Count each kind of foe with a whole number, or leave it empty.")
    foes = [f"{int(count[:9])} {id}" for id, count in counts.items()]
    return read_fight(variant, [asked["party"]], foes, "bold" if asked["bold"] else "cautious")


def _fight(asked: LabQuery) -> Reply:
    fight = _read_fight(asked, asked.variant)
    answer = fight.summary(play_runs(fight, SEED, RUNS, SECONDS), SEED)
    # The last column numbers runs for `veil sim --replay`, and here the first run is shown.
    rows = [structs.replace(row, cells=row.cells[:-1]) for row in answer.rows]
    return Reply(
        structs.replace(answer, columns=answer.columns[:-1], rows=rows), fight.replay(SEED, 1)
    )


def _comparison(asked: LabQuery) -> Answer:
    after = asked.variant
    before = read_variant(after.game, {}, after.packs, asked["base"])
    if after.plays_like(before):
        raise Refusal("Both sides have the same rules; choose another set, or change a rule.")
    old, new = _read_fight(asked, before), _read_fight(asked, after)
    one, other = play_abreast([old, new], SEED, RUNS, 2 * SECONDS)
    return side_by_side(old, one, new, other)


_BATTLE = (
    Ask("party", "The party", kind="party"),
    Ask("foe", "How many of each foe", kind="foes"),
    Ask("bold", "The bots play boldly", kind="flag"),
)
_SHARED = (
    Question("fight", "A fight", "Bots play any party against any foes.", _BATTLE, _fight),
    Question(
        "compare",
        "A comparison",
        "One fight under two sets of rules, and what really changes.",
        _BATTLE,
        _comparison,
        "two",
    ),
)


def questions_of(game: str) -> dict[str, Question]:
    return {question.id: question for question in (*own_questions(game), *_SHARED)}
