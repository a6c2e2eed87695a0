"""What the Lab page can ask about this game alone."""

from collections.abc import Sequence

from veil.games.beyond.lab import exact_odds
from veil.lab.questions import Ask, Question

_WITHOUT = Ask("without", "Cards missing from the deck", hint="Such as AS KH RJ. Optional.")
QUESTIONS: Sequence[Question] = (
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
