"""G3: the moments that a trigger can wait for, and the terms that a formula can use."""

from collections.abc import Iterable

from veil.core.language.vocabulary import Moment, Term
from veil.games.through.model.rules import STATS


def _own(id: str, words: str, text: str = "") -> Term:
    return Term(id, words, personal=True, text=text)


def _truth(id: str, words: str, denied: str) -> Term:
    return Term(id, words, "truth", denied=denied)


TERMS = {
    term.id: term
    for term in (
        _own("hp", "HP"),
        _own("most-hp", "full HP"),
        _own("missing-hp", "missing HP"),
        _own("stamina", "Stamina"),
        _own("most-stamina", "full Stamina"),
        _own("magic", "Magic"),
        _own("most-magic", "full Magic"),
        _own("sips", "sips of Estus"),
        _own("most-sips", "full flask"),
        _own("armour", "armour"),
        *(_own(stat, stat.title()) for stat in STATS),
        _own("level", "level"),
        _own("coin", "coin"),
        _own("humanity", "Humanity"),
        _own("lost-memories", "count of lost memories"),
        _own("deaths", "count of deaths"),
        _own("compulsions", "count of compulsions"),
        _own("dooms", "count of dooms"),
        _own("statuses", "count of statuses"),
        _own("items", "count of items"),
        _own("friends", "count of friends", "Others who stand on the same side."),
        _own("enemies", "count of enemies"),
        _own("engaged-enemies", "count of enemies in melee"),
        Term("round", "the round", text="0 outside a fight."),
        Term("session", "the session"),
    )
}
STATES = ("kneeling", "engaged", "mighty", "hurt", "bloodied", "hollow", "alone", "fighting")
"""What can follow “I am”, besides a status."""

DICE = Term("dice", "the number of dice")
SUM = Term("sum", "the sum")
_FACES = (
    DICE,
    SUM,
    Term("lowest", "the lowest die"),
    Term("highest", "the highest die"),
    _truth("doubles", "two dice match", "no dice match"),
)
_MARGIN = Term("margin", "the margin", text="How far the best die was from the other result.")
_PASSED = _truth("passed", "the roll passed", "the roll failed")
_CHECK = (
    *_FACES,
    _MARGIN,
    Term("stat", "the stat", "word", choices=STATS),
    _truth("difficult", "it was difficult", "it was not difficult"),
)
_EXCHANGE = (
    *_FACES,
    _MARGIN,
    _PASSED,
    _truth("attacking", "it is in attack", "it is in defence"),
    _truth("ranged", "it is a shot", "it is in melee"),
    _truth("contested", "the attack is contested", "the attack is uncontested"),
)
_DAMAGE = Term("damage", "the damage")
_AMOUNT = Term("amount", "the amount")
_DOOM = _truth("doom", "it is a doom", "it is no doom")

IN_THE_BLOW = ("hit", "struck")
"""The moments at which a `damage` effect changes the blow in hand."""
WITH_ANOTHER = frozenset(
    (
        *("attack", "attacked", "contest", "miss", "clash", "tie", *IN_THE_BLOW, "hurt", "harm"),
        *("healed", "maneuver", "outmaneuvered", "cast", "use", "slay", "fall", "cover"),
    )
)
"""The moments that can have someone else in them."""
OF_THE_FIGHT = frozenset(("fight-begins", "round-begins", "round-ends", "fight-ends"))
"""They pass by whoever is not in it."""


def moments(
    spells: Iterable[str],
    items: Iterable[str],
    statuses: Iterable[str],
    maneuvers: Iterable[str],
    memories: Iterable[str],
) -> dict[str, Moment]:
    """Some terms are words, which name a library's own entries."""

    def word(id: str, choices: Iterable[str]) -> Term:
        return Term(id, f"the {id}", "word", choices=tuple(choices) or ("none",))

    spell, maneuver = word("spell", spells), word("maneuver", maneuvers)
    every = (
        Moment("check", "make a check", "makes a check", (*_CHECK, _PASSED)),
        Moment("pass", "pass a check", "passes a check", _CHECK),
        Moment("fail", "fail a check", "fails a check", _CHECK),
        Moment("attack", "attack", "attacks", _EXCHANGE),
        Moment("attacked", "are attacked", "is attacked", _EXCHANGE),
        Moment("contest", "contest an attack", "contests an attack", _EXCHANGE),
        Moment("miss", "miss with an attack", "misses with an attack", _EXCHANGE),
        Moment("clash", "clash", "clashes", _EXCHANGE),
        Moment("tie", "pass along with an enemy", "passes along with an enemy", _EXCHANGE),
        Moment("hit", "land a blow", "lands a blow", (*_EXCHANGE, _DAMAGE)),
        Moment("struck", "are struck by a blow", "is struck by a blow", (*_EXCHANGE, _DAMAGE)),
        Moment("harm", "do someone harm", "does someone harm", (_DAMAGE,)),
        Moment("hurt", "are hurt", "is hurt", (_DAMAGE,)),
        Moment("healed", "are healed", "is healed", (_AMOUNT,)),
        Moment("maneuver", "make a maneuver", "makes a maneuver", (maneuver,)),
        Moment("outmaneuvered", "suffer a maneuver", "suffers a maneuver", (maneuver,)),
        Moment("spend", "spend Stamina", "spends Stamina", (_AMOUNT,)),
        Moment("exhausted", "run out of Stamina", "runs out of Stamina"),
        Moment("dodge", "try to roll clear", "tries to roll clear", (*_FACES, _PASSED)),
        Moment("cover", "cover a friend", "covers a friend"),
        Moment("wait", "wait for a round", "waits for a round"),
        Moment("flee", "flee", "flees"),
        Moment("cast", "cast a spell", "casts a spell", (*_FACES, spell)),
        Moment("mishap", "suffer a mishap", "suffers a mishap", (*_FACES, spell, _DOOM)),
        Moment("drink", "drink from the flask", "drinks from the flask", (_AMOUNT,)),
        Moment("use", "use up an item", "uses up an item", (word("item", items),)),
        Moment("status", "gain a status", "gains a status", (word("status", statuses),)),
        Moment("slay", "slay an enemy", "slays an enemy"),
        Moment("fall", "fall", "falls", parting=True),
        Moment("forget", "lose a memory", "loses a memory", (word("memory", memories),), True),
        Moment("wake", "wake from death", "wakes from death"),
        Moment("level", "gain a level", "gains a level"),
        Moment("fight-begins", "", "a fight begins"),
        Moment("round-begins", "", "a round begins"),
        Moment("round-ends", "", "a round ends"),
        Moment("fight-ends", "", "a fight ends", (_truth("won", "it is won", "it is not won"),)),
        Moment("rest", "", "the party rests at a bonfire"),
        Moment("arrive", "", "the party arrives somewhere"),
        Moment("meet", "", "the party meets someone new"),
        Moment("session-begins", "", "a session begins"),
    )
    return {moment.id: moment for moment in every}
