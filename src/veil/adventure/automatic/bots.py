"""Bots: seats that choose among their moves, by thought, by habit or as they are told."""

from collections.abc import Callable, Iterator, Sequence
from typing import get_args

from veil.adventure.planner.choosing import planned_move
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.planner.roads import Road, open_road, road_of
from veil.adventure.planner.spoils import reward_move
from veil.adventure.play import AUTOMATIC_GM, AdventureCommand, AdventurePlay, is_bot
from veil.adventure.state import GameState
from veil.core.content.stories.goals import Bot
from veil.core.game import AnyGame, Member
from veil.core.offers import Choice, Field, Form
from veil.core.play import AnyCommand, Seat
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, find, slug, spelling_of
from veil.games import bot_of, instinct_of
from veil.kit.party import require_room, with_character

BOTS: dict[str, Bot] = {bot: bot for bot in get_args(Bot)}
MAX_BOTS = 8
PATIENCE = 16
"""After this many slices in a row, planners go by habit, so that nobody waits on them for long."""


def read_bot(typed: str | None, bold: bool = False) -> Bot:
    """From `--bot` and `--bold`. With neither, it is the cautious one."""
    if typed is None:
        return "bold" if bold else "cautious"
    bot = find(BOTS, typed, "bot", "bot")
    if bold and bot != "bold":
        raise Refusal(f"Ask for bold bots or for the {bot} bot, but not for both.", "bot")
    return bot


def bot_seat(bot: Bot, character: str) -> str:
    return f"bot:{bot}:{slug(character)}"


def bot_in(seat: str) -> Bot:
    """A person's seat has the planner to stand in."""
    return BOTS.get(seat.split(":")[1], "cautious") if is_bot(seat) else "planner"


def bot_move(
    game: AnyGame,
    state: GameState,
    seat: Seat,
    bot: Bot,
    road: Callable[[], Road] | None = None,
    rehearsal: Rehearsal | None = None,
) -> AnyCommand | None:
    """What a bot in this seat does next in the game itself, if anything."""
    if game.busy(state) and not game.owes(state, seat):
        return None
    if bot == "suggested":
        return game.suggestion(state, seat)
    if bot == "planner":
        rehearsal = rehearsal or Rehearsal(instinct_of(game))
        return planned_move(rehearsal, state, seat, road or (lambda: open_road(game.library)))
    return bot_of(game.about.id)(game.asking(state, seat), bot == "bold")


def reward_for(
    play: AdventurePlay, bot: Bot, moves: Sequence[AnyCommand], rehearsal: Rehearsal
) -> AnyCommand:
    """`moves` ends with passing. Habit cannot tell one reward from another."""
    if bot == "planner":
        return reward_move(rehearsal, play, moves)
    return moves[0] if bot == "suggested" else play.chance.pick(moves[:-1] or moves)


def next_bot_move(
    play: AdventurePlay, member: Member, rehearsal: Rehearsal
) -> tuple[Seat, AnyCommand] | None:
    """The next move of a character whom a bot plays, and the seat from which it comes."""
    game, state, seat = play.game, play.state.play, Seat(member.seat, member.name)
    bot = bot_in(member.seat)
    if bot == "planner" and play.state.slices >= PATIENCE:
        bot = "cautious"
    if is_bot(member.seat):
        move = bot_move(game, state, seat, bot, lambda: road_of(play), rehearsal)
        return (seat, move) if move else None
    # A stand-in plays one character of the seat, and only when asked: it never goes shopping.
    own = Seat(bot_seat(bot, member.name), member.name)
    apart = with_character(state, member.name, seat=own.id)
    if not game.owes(apart, own):
        return None
    move = bot_move(game, apart, own, bot, lambda: road_of(play), rehearsal)
    # It may not do for the seat's other characters what only another player can.
    # Nor does it use up what its player may be saving.
    if move is None or move.uses_up_an_item() or not game.asking(state, seat).allows(move):
        move = next(each for each in game.moves(apart, own) if not each.uses_up_an_item())
    return seat, move


class AddBot(AdventureCommand, frozen=True):
    PURPOSE = "recruit"

    character: Name
    """The id of a ready-made character."""
    bold: bool = False
    bot: Bot | None = None
    """The planner, unless this or `bold` says otherwise."""

    @property
    def kind(self) -> Bot:
        return read_bot(self.bot, self.bold) if self.bot or self.bold else "planner"

    def check(self, play: AdventurePlay) -> None:
        play.require_host("add a bot")
        sheet = find(play.library.characters, self.character, "ready-made character", "character")
        require_room((m.name for m in play.game.party(play.state.play)), sheet.name, "character")
        if sum(is_bot(member.seat) for member in play.party) >= MAX_BOTS:
            raise Refusal(f"A table holds at most {MAX_BOTS} bots.")
        read_bot(self.bot, self.bold)
        if play.busy:
            raise Refusal("A bot can join once the fight or decision in hand is over.")

    def perform(self, play: AdventurePlay) -> None:
        id = spelling_of(play.library.characters, self.character, "ready-made character")
        with play.cue() as cue:
            play.game.cue_character(cue, id, bot_seat(self.kind, id))


class DismissBot(AdventureCommand, frozen=True):
    PURPOSE = "dismiss"

    character: Name

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def check(self, play: AdventurePlay) -> None:
        play.require_host("dismiss a bot")
        bots = {m.name: m for m in play.game.party(play.state.play) if is_bot(m.seat)}
        find(bots, self.character, "bot", "character")

    def perform(self, play: AdventurePlay) -> None:
        removal = play.game.read_command({"type": "remove_character", "character": self.character})
        play.move(AUTOMATIC_GM, removal)


def bot_forms(play: AdventurePlay) -> Iterator[Form]:
    if not (play.seat.host or play.seat.is_gm):
        return
    free = tuple(
        Choice(sheet.name, id, sheet.text)
        for id, sheet in play.library.characters.items()
        if play.allows(AddBot(id))
    )
    tempers = (
        Choice("Thoughtful", "planner", "Thinks each move through, knowing what you know."),
        Choice("Cautious", "cautious", "Keeps something in reserve, and heals early."),
        Choice("Bold", "bold", "Spends everything, and takes the long odds."),
    )
    if free:
        fields = (
            Field("character", "Who comes along?", "choice", free[0].value, choices=free),
            Field("bot", "How do they play?", "choice", "planner", choices=tempers),
        )
        yield Form(
            "add-bot",
            "Add a bot companion",
            {"type": "add_bot"},
            fields,
            "Add",
            "Party",
            purpose="recruit",
        )
    for member in play.party:
        if is_bot(member.seat) and not play.seat.is_gm:
            yield Form(
                f"dismiss-{slug(member.name)}",
                "Dismiss",
                {"type": "dismiss_bot", "character": member.name},
                (),
                f"Dismiss {member.name}",
                about=member.name,
                weight="risky",
                purpose="dismiss",
                subject=Subject(target=member.name),
            )
