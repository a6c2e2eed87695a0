"""A table with nobody at it but bots and the automatic GM."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from veil.adventure.automatic.bots import bot_move
from veil.adventure.automatic.runs import public_lines
from veil.adventure.play import AUTOMATIC_GM
from veil.adventure.state import GameState
from veil.core.chance import Chance
from veil.core.content.stories.goals import Bot
from veil.core.game import AnyGame
from veil.core.play import AnyCommand, AnyEvent, Play, Seat

S = TypeVar("S")

MAX_MOVES = 400
"""For each character. A fight that is still going by then is counted as unfinished."""
UNFINISHED = "unfinished"
RESULTS = ("won", "lost", "fled", UNFINISHED)


class BotTable:
    def __init__(
        self, game: AnyGame, state: GameState, chance: Chance, bot: Bot = "cautious"
    ) -> None:
        self.game, self.start, self.chance, self.bot = game, state, chance, bot
        self.play = Play(state, AUTOMATIC_GM, game.library, chance)

    @property
    def state(self) -> GameState:
        return self.play.state

    def state_as(self, kind: type[S]) -> S:
        """For a game's own studies, which know whose state it is."""
        assert isinstance(self.state, kind)
        return self.state

    @property
    def events(self) -> list[AnyEvent]:
        return self.play.events

    def move(self, command: AnyCommand, seat: Seat = AUTOMATIC_GM) -> None:
        outcome = self.game.decide(self.state, seat, command, self.chance)
        self.play.state = outcome.state
        self.play.events += outcome.events

    def admit(self, character: str | Mapping[str, object]) -> None:
        """A ready-made character by its id, or one from a sheet."""
        seat = f"bot-{len(self.game.party(self.state))}"
        if isinstance(character, str):
            self.game.cue_character(self.play, character, seat)
        else:
            creation = self.game.read_command({"type": "create_character", "sheet": character})
            self.move(creation, Seat(seat, seat))

    def fight(self, foes: Sequence[str]) -> str:
        since = len(self.events)
        self.game.cue_fight(self.play, foes, "nobody")
        return self.finish(since)

    def finish(self, since: int = 0) -> str:
        """Plays until some event from `since` on ends a fight, and says how it ended."""
        for _ in range(MAX_MOVES * len(self.game.party(self.state)) + 1):
            for event in self.events[since:]:
                if (verdict := event.verdict()) and verdict.result in RESULTS:
                    return verdict.result
            since = len(self.events)
            if not self.step():
                break
        return UNFINISHED

    def step(self) -> bool:
        """Makes one move for whoever has one, and says whether anyone had."""
        for member in self.game.party(self.state):
            seat = Seat(member.seat, member.name)
            if move := bot_move(self.game, self.state, seat, self.bot):
                self.move(move, seat)
                return True
        if answer := self.game.suggestion(self.state, AUTOMATIC_GM):
            self.move(answer)
        return answer is not None

    def log(self) -> list[str]:
        return [line.text for line in public_lines(self.game, self.start, self.events)]
