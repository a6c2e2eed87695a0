"""What the Lab page can ask about this game alone."""

from collections.abc import Sequence

from veil.games.through.lab import exact_odds
from veil.games.through.lab.duels import read_duel
from veil.lab.answers import Answer
from veil.lab.exact import rolls
from veil.lab.questions import Ask, LabQuery, Question, under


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
        " ".join(f"{name}={value}" for name, value in under(f"{which}.", asked.typed).items())
        for which in ("first", "second")
    )
    return read_duel(first, second, asked.rules).answer()


QUESTIONS: Sequence[Question] = (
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
        lambda a: exact_odds.exchange(a["attack"], a["stat"], a["contest"], a["against"], a.rules),
    ),
    Question(
        "cast",
        "A cast",
        "The chances of a mishap and a doom.",
        (Ask("dice", "Magic dice", "3"),),
        lambda a: exact_odds.cast(a["dice"], a.rules),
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
