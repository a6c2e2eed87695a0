"""What is happening, and what can be done about it, for a seat that has nothing to decide."""

from collections.abc import Iterator

from veil.core.words import listed
from veil.screens.rendering import Piece, macros
from veil.screens.screen import Screen

_PARTS = macros("situation.html")


def greeting(screen: Screen) -> str:
    """For whoever must choose a character: the game, or what they are walking in on."""
    own = [each.name for each in screen.view.characters if each.seat == screen.seat.id]
    party = [each.name for each in screen.view.characters if each.name not in own]
    if own and screen.is_newcomer:
        return f"{own[-1]} is gone for good, but your seat is not. Choose who carries on."
    if not (party and screen.is_newcomer):
        return screen.about_game.pitch
    who = f"{listed(party)} {'is' if len(party) == 1 else 'are'}"
    if screen.is_fighting:
        return f"{who} in a fight. Choose a character to join them."
    if screen.story and not screen.story.ending:
        where = f"{screen.story.name}, in {screen.story.adventure}"
        return f"{who} at {where}. Choose a character to join them."
    return f"{who} here already. {screen.about_game.pitch}"


def gathered(screen: Screen) -> Piece:
    """For a stage with no story on it, and no hand below it."""
    return _PARTS.gathered, screen.company, screen.arriving


def news(screen: Screen) -> Iterator[Piece]:
    """What goes above the decision, whether or not one is owed."""
    if screen.oracle:
        yield _PARTS.oracle, screen.oracle
    if (nudges := screen.offers.at("nudges")) and not (screen.story and screen.story.ending):
        yield _PARTS.nudges, nudges


def meanwhile(screen: Screen, waiting: list[str]) -> Iterator[Piece]:
    plights = [screen.game_regions.plight(screen.view, each) for each in screen.playing]
    plight = " ".join(filter(None, plights))
    advice = "" if plight else _advice(screen)
    if plight or waiting or advice:
        yield _PARTS.meanwhile, plight, waiting, advice


def _advice(screen: Screen) -> str:
    """A fight and a closed session speak for themselves, and have no room to spare."""
    if not screen.playing or screen.is_fighting or screen.ended_session:
        return ""
    if screen.waiting:
        return "Meanwhile you can talk, or see to your gear under Party."
    if screen.has_gm:
        return (
            f"The GM has the floor. Say what {screen.playing[0].name} does, aloud or in the chat."
        )
    return ""
