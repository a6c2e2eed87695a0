"""The pages that close an adventure and a session, which every seat is shown."""

from collections.abc import Iterator

from markupsafe import Markup

from veil.adventure.referee import StoryView
from veil.screens.rendering import Piece, html_of, macros
from veil.screens.screen import Screen
from veil.screens.stage import journey

_PARTS = macros("closing.html")


def ending(screen: Screen, story: StoryView) -> Piece:
    return _PARTS.ending, story, Markup(html_of(_ending_sections(screen, story)))


def _ending_sections(screen: Screen, story: StoryView) -> Iterator[Piece]:
    """What follows the last passage, in order. Each is a `<section>` under a caption."""
    yield _company(screen)
    yield _PARTS.deeds, f"{screen.here}/deeds", story.scene
    if story.journey:
        yield from journey.run(story.journey)
        yield journey.keepsake(screen, story, story.journey)


def session_end(screen: Screen) -> Piece:
    number, here = screen.ended_session, screen.here
    sections = _company(screen), (_PARTS.deeds, f"{here}/deeds?session={number}", number)
    next_one = screen.offers.at("next-session")
    return _PARTS.session_end, screen.table_name, number, Markup(html_of(sections)), next_one, here


def _company(screen: Screen) -> Piece:
    parting = screen.game_regions.parting
    party = [(c.name, c.emblem, c.class_name, c.level, parting(c)) for c in screen.view.characters]
    return _PARTS.company, party
