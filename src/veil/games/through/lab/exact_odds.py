"""Exact odds for Through the Veil's casts and exchanges, asked for as people type them."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from veil.core.content.reading import read
from veil.core.content.rules import read_rules
from veil.games.through.checks.rolls import WhoPassed
from veil.games.through.fight.duel import FIRST, SECOND, Fighter, set_up
from veil.games.through.lab.exchanges import results, side
from veil.games.through.lab.fighters import MAX_STAT
from veil.games.through.magic.magic_dice import require_castable
from veil.games.through.model.rules import MAX_POOL, Rules
from veil.games.through.moves.odds import cast_chances
from veil.games.through.present.wording import dice_words
from veil.lab.answers import Answer, chance_row, chances
from veil.lab.figures import exact

_RESULTS: dict[WhoPassed, str] = {
    "both": "Both pass",
    "attacker": "Only the attacker passes",
    "defender": "Only the defender passes",
    "clash": "Both fail: a clash",
}


def cast(dice: int | str, rules: Mapping[str, object] | None) -> Answer:
    table = read_rules(Rules(), rules or {})
    count: int = read(dice, int, name="dice")
    require_castable(count, table)
    mishap, doom = cast_chances(count, table)
    ends = {"No trouble": 1 - mishap - doom, "A mishap": mishap, "A doom": doom}
    rows = [chance_row(label, chance) for label, chance in ends.items()]
    data = {"mishap": exact(mishap), "doom": exact(doom)}
    return chances(f"A cast with {dice_words(count, 'Magic')}", "Result", rows, data)


def exchange(
    attack: str, stat: str, contest: str, against: str, rules: Mapping[str, object] | None
) -> Answer:
    dice = _whole(attack, "attack", 1, MAX_POOL), _whole(contest, "contest", 0, MAX_POOL)
    first = Fighter(stat=_whole(stat, "stat"))
    second = Fighter(stat=_whole(against, "against"))
    start = set_up(first, second, read_rules(Rules(), rules or {}))
    attacker, defender = side(start, FIRST, dice[0]), side(start, SECOND, dice[1])
    found = results(attacker, defender)
    rows = [chance_row(_RESULTS[result], chance) for result, chance in found.items()]
    answer = (
        f"{dice_words(defender.dice)} under {defender.number}" if defender.dice else "no contest"
    )
    title = f"An exchange: {dice_words(attacker.dice)} under {attacker.number}, against {answer}"
    return chances(title, "Result", rows, {result: exact(each) for result, each in found.items()})


def _whole(typed: str, name: str, low: int = 1, high: int = MAX_STAT) -> int:
    number: int = read(typed, Annotated[int, Meta(ge=low, le=high)], name=name)
    return number
