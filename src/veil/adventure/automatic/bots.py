"""Bots: seats that choose among their moves, by the tactics that each game gives them."""

from collections.abc import Iterator
from typing import Any

from veil.adventure.play import AUTOMATIC_GM, AdventureCommand, AdventurePlay, is_bot
from veil.core.game import AdventureGame, Member
from veil.core.offers import Choice, Field, Form
from veil.core.play import Command, Seat
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, find, slug
from veil.games import bot_of
from veil.kit.party import require_room, with_character

MAX_BOTS = 8


def bot_seat(bold: bool, character: str) -> str:
    return f"bot:{'bold' if bold else 'cautious'}:{slug(character)}"


def is_bold(seat: str) -> bool:
    return seat.startswith("bot:bold:")


def bot_move(
    game: AdventureGame[Any, Any], state: Any, seat: Seat, bold: bool
) -> Command[Any] | None:
    """What a bot in this seat does next in the game itself, if anything."""
    if game.busy(state) and not game.owes(state, seat):
        return None
    return bot_of(game.about.id)(game.asking(state, seat), bold)


def next_bot_move(play: AdventurePlay, member: Member) -> tuple[Seat, Command[Any]] | None:
    """The next move of a character whom a bot plays, and the seat from which it comes."""
    game, state, seat = play.game, play.state.play, Seat(member.seat, member.name)
    if is_bot(member.seat):
        move = bot_move(game, state, seat, is_bold(member.seat))
        return (seat, move) if move else None
    # A stand-in plays one character of the seat, and only when asked: it never goes shopping.
    own = Seat(bot_seat(False, member.name), member.name)
    apart = with_character(state, member.name, seat=own.id)
    if not game.owes(apart, own):
        return None
    move = bot_move(game, apart, own, False)
    # It may not do for the seat's other characters what only another player can.
    if move is None or not game.asking(state, seat).allows(move):
        move = game.moves(apart, own)[0]
    return seat, move


class AddBot(AdventureCommand, frozen=True):
    PURPOSE = "recruit"

    character: Name
    """The id of a ready-made character."""
    bold: bool = False

    def check(self, play: AdventurePlay) -> None:
        play.require_host("add a bot")
        sheet = find(play.library.characters, self.character, "ready-made character", "character")
        require_room((m.name for m in play.game.party(play.state.play)), sheet.name, "character")
        if sum(is_bot(member.seat) for member in play.party) >= MAX_BOTS:
            raise Refusal(f"A table holds at most {MAX_BOTS} bots.")
        if play.busy:
            raise Refusal("A bot can join once the fight or decision in hand is over.")

    def perform(self, play: AdventurePlay) -> None:
        with play.cue() as cue:
            play.game.cue_character(cue, slug(self.character), bot_seat(self.bold, self.character))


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
        Choice("Cautious", False, "Keeps something in reserve, and heals early."),
        Choice("Bold", True, "Spends everything, and takes the long odds."),
    )
    if free:
        fields = (
            Field("character", "Who comes along?", "choice", free[0].value, choices=free),
            Field("bold", "How do they play?", "choice", False, choices=tempers),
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
