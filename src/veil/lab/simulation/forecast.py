"""How a fight that the GM is about to begin would go, if bots played it from the table as it is."""

from msgspec import structs

from veil.adventure.referee import Referee
from veil.adventure.state import AdventureState, GameState
from veil.core.chance import Chance
from veil.core.content.packs import Pack
from veil.core.play import AnyCommand, Seat
from veil.core.refusal import Refusal
from veil.core.words import counted
from veil.games import find_game, measures_of
from veil.lab.figures import party_wins, percent, quantile
from veil.lab.simulation import measures
from veil.lab.simulation.bot_table import UNFINISHED, BotTable
from veil.lab.simulation.simulator import Trial, play_runs
from veil.lab.simulation.tally import RESULT, ROUNDS, Tally

RUNS = 300
SECONDS = 2


class _ComingFight(Trial, frozen=True):
    referee: Referee
    state: AdventureState[GameState]
    seat: Seat
    command: AnyCommand

    def play(self, seed: str, tally: Tally) -> str:
        chance = Chance(seed)
        opening = self.referee.decide(self.state, self.seat, self.command, chance)
        table = BotTable(self.referee.game, opening.state.play, chance)
        # A table of bots plays on by itself, so the opening may hold the whole fight and more.
        for event in opening.events:
            table.events.append(event)
            if event.verdict():
                break
        else:
            if not table.game.busy(table.state):
                raise Refusal("That would begin no fight, so there is nothing to forecast.")
        result = table.finish()
        measures_of(table.game.about.id)(table.events, tally)
        return result


def forecast(
    library: Pack, state: AdventureState[GameState], seat: Seat, command: AnyCommand
) -> list[str]:
    """The table's own chance is never touched, so a forecast foretells no card or die."""
    if getattr(command, "prepare", False):
        command = structs.replace(command, prepare=False)
    referee = Referee(find_game(library.game)(library))
    tally = play_runs(_ComingFight(referee, state, seat, command), "forecast", range(RUNS), SECONDS)
    won, rounds, fallen = tally.share("won"), tally[ROUNDS], tally[measures.FALLEN]
    shortest, usual, longest = (quantile(rounds, part) for part in (0.1, 0.5, 0.9))
    spread = f", and seldom under {shortest} or over {longest}" if shortest < longest else ""
    falls = percent(measures.falls(tally).value)
    sentences = [
        party_wins(won),
        f"The fight usually takes {counted(usual, 'round')}{spread}.",
        f"Someone falls in {falls} of fights." if fallen[0] < tally.runs else "Nobody fell.",
    ]
    if unfinished := tally[RESULT][UNFINISHED]:
        sentences.append(f"{percent(unfinished / tally.runs)} of fights did not come to an end.")
    method = f"Cautious bots played it {counted(tally.runs, 'time')}, with the party as it is now."
    return [*sentences, method]
