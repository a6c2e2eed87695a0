"""Bots: seats that choose from their options, and see only their own view."""

from collections.abc import Callable, Iterator
from typing import Any

from veil.adventure.play import AUTOMATIC_GM, AdventureCommand, AdventurePlay, is_bot
from veil.core.chance import Chance
from veil.core.game import AdventureGame, Member
from veil.core.offers import Choice, Field, Form, Option
from veil.core.play import Command, Seat
from veil.core.refusal import Refusal
from veil.core.words import Name, find, slug
from veil.games import part_of
from veil.kit.party import require_room, with_character

MAX_BOTS = 8


def bot_seat(bold: bool, character: str) -> str:
    return f"bot:{'bold' if bold else 'cautious'}:{slug(character)}"


def is_bold(seat: str) -> bool:
    return seat.startswith("bot:bold:")


def bot_choice(
    game: AdventureGame[Any, Any], state: Any, seat: Seat, bold: bool, chance: Chance
) -> Option | None:
    """What a bot in this seat does next in the game itself, if anything."""
    prompt = game.prompt(state, seat)
    if prompt is None and game.busy(state):
        return None
    choose: Callable[..., Option | None] = part_of(game.about.id, "bot.tactics").choose
    return choose(game.view(state, seat), seat.id, prompt, game.options(state, seat), bold, chance)


def next_bot_move(play: AdventurePlay, member: Member) -> tuple[Seat, Command[Any]] | None:
    """The next move of a character whom a bot plays, and the seat from which it comes."""
    game, state, seat = play.game, play.state.play, Seat(member.seat, member.name)
    if is_bot(member.seat):
        option = bot_choice(game, state, seat, is_bold(member.seat), play.chance)
        return (seat, option.command) if option else None
    # A stand-in plays one character of the seat, and only when asked: it never goes shopping.
    own = Seat(bot_seat(False, member.name), member.name)
    apart = with_character(state, member.name, seat=own.id)
    if (owed := game.prompt(apart, own)) is None:
        return None
    option = bot_choice(game, apart, own, False, play.chance)
    # It may not do for the seat's other characters what only another player can.
    if option is None or not game.asking(state, seat).allows(option.command):
        option = owed.options[0]
    return seat, option.command


class AddBot(AdventureCommand, frozen=True):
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
    character: Name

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
        yield Form("add-bot", "Add a bot companion", {"type": "add_bot"}, fields, "Add", "Party")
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
            )
