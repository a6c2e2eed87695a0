"""What the Lab page can ask, and how each answer is worked out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct, structs

from veil.core.content.files import Source
from veil.core.refusal import Refusal
from veil.games.beyond.lab import exact_odds
from veil.games.through.lab import exact_odds as through_odds
from veil.games.through.lab.duels import read_duel
from veil.lab.answers import Answer
from veil.lab.exact import rolls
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
    known = QUESTIONS[game][question]
    given = {ask.name: ask.default for ask in known.asks if ask.kind == "text"}
    given |= {name: value for name, value in typed.items() if value.strip()}
    variant = read_variant(game, _under("rule.", given), packs, given.get("set", ""))
    done = known.work(LabQuery(given, variant))
    return done if isinstance(done, Reply) else Reply(done)


def _under(prefix: str, typed: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(prefix): v for name, v in typed.items() if name.startswith(prefix)}


def _fighter(which: str) -> list[Ask]:
    group = f"The {which} fighter"
    parts = (
        *(("hp", "Hit points", "16"), ("stat", "Stat", "5"), ("damage", "Damage", "d6")),
        *(("stamina", "Stamina dice", "3"), ("attack", "Attack dice", "1")),
        ("contest", "Contest dice", "1"),
    )
    return [Ask(f"{which}.{id}", label, usual, group=group) for id, label, usual in parts]


def _duel(asked: LabQuery) -> Answer:
    first, second = (
        " ".join(f"{name}={value}" for name, value in _under(f"{which}.", asked.typed).items())
        for which in ("first", "second")
    )
    return read_duel(first, second, asked.rules).answer()


def _read_fight(asked: LabQuery, variant: Variant) -> Fight:
    counts = _under("foe.", asked.typed)
    if not all(count.strip().isdecimal() for count in counts.values()):
        raise Refusal("Count each kind of foe with a whole number, or leave it empty.")
    foes = [f"{int(count[:9])} {id}" for id, count in counts.items()]
    return read_fight(variant, [asked["party"]], foes, bool(asked["bold"]))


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


_WITHOUT = Ask("without", "Cards missing from the deck", hint="Such as AS KH RJ. Optional.")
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
_BEYOND = (
    Question(
        "check",
        "One Check",
        "The chance of passing, from any deck.",
        (Ask("bonus", "Health bonus", "1"), Ask("red_black", "Red/Black", kind="flag"), _WITHOUT),
        lambda a: exact_odds.check(
            a["bonus"], bool(a["red_black"]), a["without"], "health", a.rules
        ),
    ),
    Question(
        "checks",
        "Every Check",
        "The whole table, by bonus and kind.",
        (_WITHOUT,),
        lambda a: exact_odds.check_table(a["without"], "health", a.rules),
    ),
    Question(
        "hands",
        "Five cards",
        "How often each hand is the best.",
        (_WITHOUT,),
        lambda a: exact_odds.five_cards(a["without"], a.rules),
    ),
    Question(
        "baize",
        "A Baize",
        "The chance of completing each hand.",
        (Ask("cards", "Cards in the Baize", hint="Such as 8H 9H RJ."), _WITHOUT),
        lambda a: exact_odds.baize(a["cards"], "", a["without"], a.rules),
    ),
)
_THROUGH = (
    Question(
        "exchange",
        "An exchange",
        "The four results of an attack.",
        (
            Ask("attack", "Attack dice", "1", group="The attacker"),
            Ask("stat", "Stat", "5", group="The attacker"),
            Ask("contest", "Contest dice", "1", group="The defender"),
            Ask("against", "Stat", "5", group="The defender"),
        ),
        lambda a: through_odds.exchange(
            a["attack"], a["stat"], a["contest"], a["against"], a.rules
        ),
    ),
    Question(
        "cast",
        "A cast",
        "The chances of a mishap and a doom.",
        (Ask("dice", "Magic dice", "3"),),
        lambda a: through_odds.cast(a["dice"], a.rules),
    ),
    Question(
        "duel",
        "A duel",
        "Who wins when two trade blows, exactly.",
        (*_fighter("first"), *_fighter("second")),
        _duel,
    ),
    Question(
        "roll",
        "Any roll",
        "The chance of each total.",
        (Ask("roll", "Dice", "2d10+1"),),
        lambda a: rolls.totals(a["roll"]),
        "none",
    ),
)
QUESTIONS = {
    game: {question.id: question for question in (*own, *_SHARED)}
    for game, own in (("beyond", _BEYOND), ("through", _THROUGH))
}
