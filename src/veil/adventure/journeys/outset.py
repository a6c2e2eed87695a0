"""Setting out on a journey, and setting out again."""

from collections.abc import Iterator

from msgspec import Struct

from veil.adventure.journeys import difficulty
from veil.adventure.journeys.dealing import fresh_seed
from veil.adventure.journeys.events import JourneyBegun, PartyRestored
from veil.adventure.journeys.rewards import level_of
from veil.adventure.play import AUTOMATIC_GM, AdventurePlay
from veil.core.content.rules import to_save
from veil.core.content.stories.journeys import Journey
from veil.core.offers import Choice, Field, Form
from veil.core.play import Seat
from veil.core.purposes import Subject
from veil.core.words import slug


def set_out(play: AdventurePlay, seed: str, level: int) -> None:
    levels = {member.name: level_of(play, member.name) for member in play.party}
    play.emit(JourneyBegun(slug(seed) or fresh_seed(play.chance), level, levels))
    difficulty.impose(play)


def restore_party(play: AdventurePlay) -> None:
    """Those who set out are as they were then. A seat that has joined since keeps its character."""
    game, state = play.game, play.state.play
    rules = to_save(game.rules(state))
    then = [member.name for member in game.party(play.state.outset)]
    seats = {member.name: member.seat for member in game.party(state) if member.name in then}
    joined = [
        (Seat(member.seat, member.name), game.sheet(state, member.name))
        for member in play.party
        if member.seat not in seats.values()
    ]
    play.emit(PartyRestored(seats))
    difficulty.set_rules(play, rules)
    for name in then:
        if name not in seats:
            removal = game.read_command({"type": "remove_character", "character": name})
            play.move(AUTOMATIC_GM, removal)
    for seat, sheet in joined:
        play.move(seat, game.read_command({"type": "create_character", "sheet": sheet}))


def form(play: AdventurePlay, id: str, afresh: bool) -> Form:
    journey = play.library.journeys[id]
    hint = "The same seed deals the same maps and rewards. Leave it empty for a new one."
    fields = [Field("seed", "Seed", hint=hint, required=False)]
    if levels := tuple(_levels(play, journey)):
        hint = "Each adds its twist to those before it."
        fields.insert(0, Field("difficulty", "Difficulty", "choice", 1, hint, choices=levels))
    return Form(
        f"journey-{id}",
        f"{journey.name}: difficulty and seed",
        {"type": "begin_adventure", "adventure": id, "afresh": afresh},
        tuple(fields),
        "Set out",
        "Adventure",
        purpose="begin",
        subject=Subject(using=journey.name),
    )


def _levels(play: AdventurePlay, journey: Journey[Struct, str]) -> Iterator[Choice]:
    for level, id in enumerate(journey.difficulties, 1):
        twist = play.library.house_rules[id]
        yield Choice(f"{level}. {twist.name}", level, twist.text)
