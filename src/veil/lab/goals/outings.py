"""One bot's runs of one adventure or fight, with all that goals and findings ask of them."""

import random
from collections import Counter

import msgspec
from msgspec import Struct

from veil.adventure.automatic.runs import PLAYER, Run, next_move, play_out, ready_party
from veil.adventure.referee import Referee
from veil.adventure.state import AdventureState, GameState
from veil.core.chance import Chance
from veil.core.content.stories.goals import Bot
from veil.core.play import AnyCommand
from veil.core.refusal import Refusal
from veil.games import instinct_of, measures_of
from veil.lab.simulation.bot_table import UNFINISHED, BotTable
from veil.lab.simulation.simulator import Trial
from veil.lab.simulation.tally import Tally
from veil.lab.variant import Variant

WON, LOST = "won", "lost"
WON_THROUGH = "Won"
"""In place of where a journey was lost."""
CLASS, ROUTE, END, AGREED = "class", "route", "end", "agreed"
TAKEN, WITH, WITHOUT = "taken", "with", "without"
"""Each begins a measure that goes on with the kind and the name of a thing on offer."""
REWARD, DEED = "reward", "deed"
_DEEDS = ("ability", "cast", "maneuver")
_FIGHT, _ADVENTURE, _JOURNEY, _THOUGHT = 1, 10, 30, 40
"""What a run costs for each character, in habitual fights, and how many times more by thought."""


def measure(*parts: str) -> str:
    return ": ".join(parts)


class Setting(Struct, frozen=True, order=True):
    """Who plays what. Goals with the same setting share their runs."""

    adventure: str
    foes: tuple[str, ...] = ()
    bot: Bot = "cautious"
    size: int = 1
    difficulty: int = 1
    trying: bool = False
    """In each run, each ability, spell or maneuver is always used, never used, or left to habit."""


class Outing(Trial, frozen=True):
    variant: Variant
    setting: Setting

    @property
    def chunk(self) -> int:
        return max(60 // self.cost, 1)

    @property
    def cost(self) -> int:
        setting, journeys = self.setting, self.variant.open().library.journeys
        run = _JOURNEY if setting.adventure in journeys else _FIGHT if setting.foes else _ADVENTURE
        return run * setting.size * (_THOUGHT if setting.bot == "planner" else 1)

    def play(self, seed: str, tally: Tally) -> str:
        game, setting = self.variant.open(), self.setting
        party = ready_party(game, min(setting.size, len(game.library.characters)), seed)
        result = self._fight(party, seed, tally) if setting.foes else self._go(party, seed, tally)
        if len(party) == 1:
            written = msgspec.to_builtins(game.library.characters[party[0]])
            if class_ := game.library.classes.get(written.get("class", "")):
                tally.note(measure(CLASS, class_.name), result)
        return result

    def _fight(self, party: list[str], seed: str, tally: Tally) -> str:
        table = BotTable(self.variant.open(), self.variant.start(), Chance(seed), self.setting.bot)
        for id in party:
            table.admit(id)
        result = table.fight(self.setting.foes)
        measures_of(self.variant.game)(table.events, tally)
        return result

    def _go(self, party: list[str], seed: str, tally: Tally) -> str:
        game, setting, rules = self.variant.open(), self.setting, dict(self.variant.settings)
        watcher = _Watcher(seed, setting.trying)
        try:
            run = play_out(
                game,
                setting.adventure,
                party,
                setting.bot,
                seed,
                rules,
                log=False,
                difficulty=setting.difficulty,
                lead=watcher.move,
            )
        except Refusal:  # A dead end or an endless fight, which `veil sim adventure` can replay.
            tally.note(END, "Unfinished")
            return UNFINISHED
        result = WON if run.won else LOST
        measures_of(self.variant.game)(run.events, tally)
        watcher.note(tally, result)
        if run.route:
            tally.note(ROUTE, " ".join((seed, *run.route)))
            tally.note(END, _place(run))
        return result


def _place(run: Run) -> str:
    trail = run.state.progress.journey if run.state.progress else None
    if run.won or trail is None:
        return WON_THROUGH
    last = trail.met[-1]
    return f"Act {last.act}: {last.name if last.kind == 'boss' else 'on the way'}"


class _Watcher:
    """Makes the leading seat's moves, and keeps count of what it was offered and took."""

    def __init__(self, seed: str, trying: bool) -> None:
        self._seed, self._trying = seed, trying
        self._offered, self._taken = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self._had: dict[tuple[str, str], bool] = {}
        """For what chance gave or withheld: which it did, when first on offer."""
        self._agreed: list[bool] = []

    def move(
        self, referee: Referee, state: AdventureState[GameState], bot: Bot, chance: Chance
    ) -> AnyCommand:
        move = next_move(referee, state, bot, chance)
        if move.purpose() == "reward":
            self._see_reward(referee, state, bot, move)
        elif referee.game.fighting(state.play):
            options = list(instinct_of(referee.game).shortlist(state.play, PLAYER))
            move = self._as_tried(move, options) if self._trying else move
            # A question with no other answer, such as the dice of a spell, is no offer.
            if len(deeds := {_deed(each) for each in options}) > 1:
                self._offered.update((DEED, name) for name in deeds if name)
                self._taken[DEED, _deed(move)] += 1
        return move

    def _see_reward(
        self, referee: Referee, state: AdventureState[GameState], bot: Bot, move: AnyCommand
    ) -> None:
        chosen = move.subject().using
        self._taken[REWARD, chosen] += 1
        for id in filter(None, (m.subject().using for m in referee.story_moves(state, PLAYER))):
            self._offered[REWARD, id] += 1
            if bot == "cautious":  # It chooses by lot, which makes a fair trial.
                self._had.setdefault((REWARD, id), id == chosen)
        if bot == "planner" and random.Random(f"{self._seed}/{state.step}").random() < 0.2:
            self._agreed.append(next_move(referee, state, bot, Chance(0), "second") == move)

    def _as_tried(self, habit: AnyCommand, options: list[AnyCommand]) -> AnyCommand:
        names = sorted({_deed(each) for each in options} - {""})
        lots = {n: random.Random(f"{self._seed}/{n}").choice((True, False, None)) for n in names}
        self._had.update({(DEED, name): lot for name, lot in lots.items() if lot is not None})
        if lots.get(_deed(habit)):
            return habit
        wanted = [each for each in options if lots.get(_deed(each))]
        allowed = [each for each in (habit, *options) if lots.get(_deed(each)) is not False]
        return (*wanted, *allowed, habit)[0]

    def note(self, tally: Tally, result: str) -> None:
        """One figure of each kind for a run, since choices within a run are not independent."""
        for thing, times in self._offered.items():
            tally.note(measure(TAKEN, *thing), round(100 * self._taken[thing] / times))
        for thing, had in self._had.items():
            tally.note(measure(WITH if had else WITHOUT, *thing), result)
        if self._agreed:
            tally.note(AGREED, round(100 * sum(self._agreed) / len(self._agreed)))


def _deed(move: AnyCommand) -> str:
    return move.subject().using if move.purpose() in _DEEDS else ""


def by_name(tally: Tally, *kind: str) -> dict[str, str]:
    """The measures of one kind, by the name that ends each."""
    opening = measure(*kind, "")
    return {m.removeprefix(opening): m for m in sorted(tally.counts) if m.startswith(opening)}
