"""A whole adventure, played by bots."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from veil.adventure.automatic.bots import AddBot, bot_move, reward_for
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.planner.roads import road_of
from veil.adventure.planner.story import Foresight
from veil.adventure.play import AdventurePlay
from veil.adventure.referee import Referee
from veil.adventure.scenes.beginnings import BeginAdventure
from veil.adventure.scenes.choices import ChooseInScene
from veil.adventure.state import AdventureState, GameState
from veil.core.chance import Chance
from veil.core.content.packs import Pack
from veil.core.content.stories.goals import Bot
from veil.core.game import AnyGame, Game
from veil.core.log import Line
from veil.core.play import AnyCommand, AnyEvent, Play, Seat
from veil.core.refusal import Refusal
from veil.core.words import spelling_of
from veil.games import instinct_of

PLAYER = Seat("player", "You", host=True)
MAX_MOVES = 5_000

S = TypeVar("S")

Lead = Callable[[Referee, AdventureState[GameState], Bot, Chance], AnyCommand]
"""Makes the moves of the leading seat."""


class Run(Struct, frozen=True):
    ending: str
    """The id of the last scene."""
    won: bool
    scenes: tuple[str, ...]
    events: Sequence[AnyEvent]
    state: AdventureState[GameState]
    log: Sequence[str]

    @property
    def route(self) -> tuple[str, ...] | None:
        """On a journey, the ids of the stops that were met, in order."""
        trail = self.state.progress.journey if self.state.progress else None
        return trail.route if trail else None


def play_out(
    game: AnyGame,
    adventure: str,
    party: Sequence[str],
    bot: Bot = "cautious",
    seed: int | str | None = 0,
    house_rules: Mapping[str, object] | None = None,
    log: bool = True,
    difficulty: int = 1,
    lead: Lead | None = None,
    scene: str | None = None,
) -> Run:
    """Plays `party`, the ids of ready-made characters, to an ending. One seed gives one run."""
    referee, chance = Referee(game, automatic=True), Chance(seed)
    start = referee.start(house_rules or {})
    leader = spelling_of(game.library.characters, party[0], "ready-made character")
    first = Play(start.play, PLAYER, game.library, chance)
    game.cue_character(first, leader, PLAYER.id)
    state, events = AdventureState(first.state), first.events
    opening: list[AnyCommand] = [AddBot(id, bot=bot) for id in party[1:]]
    dealt = str(seed) if seed is not None and adventure in game.library.journeys else ""
    opening.append(BeginAdventure(adventure, scene=scene, seed=dealt, difficulty=difficulty))
    for _ in range(MAX_MOVES):
        if (progress := state.progress) and progress.ending and not game.busy(state.play):
            lines = [line.text for line in public_lines(referee, start, events)] if log else []
            return Run(
                progress.scene, progress.ending == "won", progress.visited, events, state, lines
            )
        if state.pause and progress:
            raise Refusal(f"The adventure came to a fight that cannot end, at {progress.name}.")
        command = opening.pop(0) if opening else (lead or next_move)(referee, state, bot, chance)
        outcome = referee.decide(state, PLAYER, command, chance)
        state = outcome.state
        events += outcome.events
    raise Refusal(f"The adventure reached no ending in {MAX_MOVES:,} moves.")


def next_move(
    referee: Referee, state: AdventureState[GameState], bot: Bot, chance: Chance, opinion: str = ""
) -> AnyCommand:
    """A bot's move for the leading seat, which also makes the story's choices.

    With another `opinion`, the planner imagines other cards and dice.
    """
    game = referee.game
    play = AdventurePlay(state, PLAYER, chance, game, automatic=True)
    rehearsal = Rehearsal(instinct_of(game), opinion)
    if move := bot_move(game, state.play, PLAYER, bot, lambda: road_of(play), rehearsal):
        return move
    ways = referee.story_moves(state, PLAYER)
    if not ways:
        where = state.progress.name if state.progress else "its start"
        raise Refusal(f"The adventure came to a dead end at {where}.")
    if ways[0].purpose() == "reward":
        return reward_for(play, bot, ways, rehearsal)
    if bot == "suggested":
        return ways[0]
    usual = _by_habit(play, ways, bot == "bold", chance)
    if bot != "planner" or len(ways) == 1:
        return usual

    def habit(imagined: AdventureState[GameState], luck: Chance) -> AnyCommand | None:
        later = referee.story_moves(imagined, PLAYER)
        return _by_habit(referee.asking(imagined, PLAYER), later, False, luck) if later else None

    others = [way for way in ways if way != usual]
    return Foresight(rehearsal, referee, play, habit).best([usual, *others])


def _by_habit(
    play: AdventurePlay, ways: Sequence[AnyCommand], bold: bool, chance: Chance
) -> AnyCommand:
    """Every way is sometimes taken, so that many runs see the whole adventure."""
    return chance.pick([way for way in ways for _ in range(max(_appeal(play, way, bold), 1))])


def _appeal(play: AdventurePlay, way: AnyCommand, bold: bool) -> int:
    if bold:
        risky = isinstance(way, ChooseInScene) and play.scene.choices[way.choice - 1].risky
        return 12 if risky else 6
    odds = way.odds(play) if isinstance(way, ChooseInScene) else ()
    safety = Fraction(odds[0].chance) if odds else Fraction(3, 4)
    return round(12 * safety**2)


def public_lines(game: Game[S, Pack], state: S, events: Sequence[AnyEvent]) -> list[Line]:
    """What everyone at the table would have read, from `state` on."""
    lines = []
    for event in events:
        if (line := game.narrate(state, event)) and line.only is None:
            lines.append(line)
        state = game.evolve(state, event)
    return lines


def ready_party(game: AnyGame, size: int, seed: int | str | None) -> list[str]:
    """`size` different ready-made characters, chosen by the seed."""
    ids, chance = list(game.library.characters), Chance(None if seed is None else f"party {seed}")
    if size > len(ids):
        raise Refusal(f"{game.about.title} has only {len(ids)} ready-made characters.")
    return [ids.pop(chance.pick(range(len(ids)))) for _ in range(size)]
