"""The plain duel of Through the Veil: solved exactly, or played many times on the real engine."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import structs

from veil.core.chance import Chance
from veil.core.content.rules import read_rules
from veil.core.refusal import Refusal
from veil.games.through.death.death import Died, DiedForGood, FoeFell
from veil.games.through.fight import duel
from veil.games.through.fight.attacks.exchange import Exchanged
from veil.games.through.fight.duel import FIRST, SECOND, Fighter
from veil.games.through.fight.rounds import RoundBegan
from veil.games.through.lab.exchanges import UNHURT, harms, side
from veil.games.through.lab.fighters import read_fighter, spelt
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import State, get
from veil.lab.answers import Answer, chance_row, chances
from veil.lab.exact import attrition
from veil.lab.exact.attrition import Branch, Ends, Step
from veil.lab.figures import exact
from veil.lab.simulation.simulator import Seed, Trial
from veil.lab.simulation.summaries import summarise
from veil.lab.simulation.tally import ROUNDS, Tally

MAX_ROUNDS = duel.MAX_ROUNDS // 20
"""On average. So far below the engine's own limit that no run is ever broken off."""
ENDS = {"first": "The first wins", "second": "The second wins", "both": "Both fall"}
Schedule = tuple[list[Step], list[Step], int]
"""The opening, the cycle that follows it for ever, and the rounds in that cycle."""


class Duel(Trial, frozen=True):
    first: Fighter
    second: Fighter
    rules: Rules

    @property
    def chunk(self) -> int:
        return max(int(4_000 / (1 + _expected_rounds(self))), 1)

    def __post_init__(self) -> None:
        if self.rules.sets:
            raise Refusal("A plain duel cannot count a house rule's triggers; simulate a fight.")

    def odds(self) -> Ends:
        opening, cycle, _ = _schedule(self)
        ends = attrition.solve(_hit_points(self), opening, cycle)
        if (left := 1 - sum(structs.astuple(ends))) > 0:
            endless = "can never end:" if left == 1 else "may never end: in time"
            raise Refusal(f"This duel {endless} neither fighter can hurt the other.")
        return ends

    def answer(self) -> Answer:
        ends = structs.asdict(self.odds())
        rows = [chance_row(ENDS[end], chance) for end, chance in ends.items()]
        data = {end: exact(chance) for end, chance in ends.items()}
        return chances("A plain duel", "Result", rows, data, *self._sides())

    def bounded(self) -> "Duel":
        """Itself, unless a run could go on too long to wait for."""
        if not (rounds := _expected_rounds(self)):
            self.odds()
        if rounds > MAX_ROUNDS:
            raise Refusal(f"This duel would last longer than the limit of {MAX_ROUNDS:,} rounds.")
        return self

    def play(self, seed: str, tally: Tally) -> str:
        outcome = duel.fight(_start(self), Chance(seed))
        tally.note(ROUNDS, [*map(type, outcome.events)].count(RoundBegan))
        return duel.winner(outcome.state)

    def log(self, seed: str) -> list[str]:
        state, lines = _start(self), []
        outcome = duel.fight(state, Chance(seed))
        for event in outcome.events:
            if isinstance(event, Died | DiedForGood | FoeFell):
                break
            lines += [line.text] if (line := event.tell(state)) else []
            state = event.apply(state)
        return [*lines, f"{ENDS[duel.winner(outcome.state)]}."]

    def summary(self, tally: Tally, seed: Seed) -> Answer:
        answer = summarise("A plain duel", tally, seed, ENDS, self._sides())
        assert isinstance(answer.data, dict)
        counts = answer.data.pop("results")
        return structs.replace(answer, data=counts | answer.data)

    def _sides(self) -> list[str]:
        return [f"First: {spelt(self.first)}", f"Second: {spelt(self.second)}"]


def read_duel(first: str, second: str, rules: Mapping[str, object] | None = None) -> Duel:
    fighters = read_fighter(first, "first"), read_fighter(second, "second")
    return Duel(*fighters, read_rules(Rules(), rules or {}))


@lru_cache(maxsize=16)
def _start(bout: Duel) -> State:
    return duel.set_up(bout.first, bout.second, bout.rules)


def _hit_points(bout: Duel) -> tuple[int, int]:
    return get(_start(bout), FIRST).hp, get(_start(bout), SECOND).hp


def _expected_rounds(bout: Duel) -> Fraction:
    """Roughly. 0 if the duel's cycle hurts nobody."""
    _, cycle, rounds = _schedule(bout)
    paces = [attrition.pace(step, _hit_points(bout)) for step in cycle]
    harm = [sum(pace[n] for pace in paces) for n in (0, 1)]
    lasts = [hp * rounds / h for hp, h in zip(_hit_points(bout), harm, strict=True) if h]
    return min(lasts, default=Fraction())


@lru_cache(maxsize=16)
def _schedule(bout: Duel) -> Schedule:
    """Who rolls how many dice, and when, until the two pools of stamina repeat themselves.

    No roll of a plain duel changes that, so it is read off the engine in a harmless rehearsal.
    """
    harmless = structs.replace(bout.rules, clash_damage=0, damage_bonus=0, bleed=0, unarmed=False)
    sparring = [structs.replace(fighter, damage="0") for fighter in (bout.first, bout.second)]
    rounds = 4
    while not (found := _repeating(bout, duel.set_up(sparring[0], sparring[1], harmless, rounds))):
        rounds *= 4
    return found


def _repeating(bout: Duel, state: State) -> Schedule | None:
    steps: list[Step] = []
    seen: dict[tuple[int, int], tuple[int, int]] = {}
    bleed = [{get(_start(bout), name).profile.rules.bleed: 1} for name in (FIRST, SECOND)]
    for event in duel.fight(state, Chance(0)).events:
        if isinstance(event, RoundBegan):
            pools = get(state, FIRST).stamina, get(state, SECOND).stamina
            if pools in seen:
                step, round = seen[pools]
                return steps[:step], steps[step:], len(seen) - round
            seen[pools] = len(steps), len(seen)
            if bleed != [UNHURT, UNHURT]:
                steps.append([Branch(Fraction(1), *bleed)])
        elif isinstance(event, Exchanged):
            steps.append(_step(_start(bout), event))
        state = event.apply(state)
    return None


def _step(start: State, event: Exchanged) -> Step:
    attacker = side(start, event.attacker, len(event.attack))
    step = harms(attacker, side(start, event.defender, len(event.contest)))
    return step if event.attacker == FIRST else [Branch(b.chance, b.second, b.first) for b in step]
