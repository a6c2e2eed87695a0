"""The parts of the table page that a push can replace, as HTML."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from markupsafe import Markup

from veil.screens.rendering import game_macros, kept, macros
from veil.screens.screen import Screen
from veil.tables.log.lines import Logged
from veil.tables.sitting import Sitting

_REGIONS = ("bar", "stage", "board", "actions", "seats", "tray")
_SLOT = re.compile(r'id="([\w-]+)" data-slot>')


def regions(sitting: Sitting) -> dict[str, str]:
    """By the id of the element that each fills. A region comes before those in its slots."""

    def render() -> dict[str, str]:
        screen, game = Screen(sitting), game_macros(sitting.about.id)
        parts = macros("regions.html")
        found = {id: _plain(getattr(parts, id)(screen, game)) for id in _REGIONS}
        return found | dict(_party(sitting, screen, game))

    return sitting.remembered(("regions", sitting.seat.id, sitting.table.presence.seats), render)


def _party(sitting: Sitting, screen: Screen, game: Any) -> Iterator[tuple[str, str]]:
    """Each character has slots of their own, so that one's move does not resend every sheet."""
    parts, seat = macros("regions.html"), sitting.seat
    # A lone character's sheet lies open. A new id closes it when company comes.
    alone = len(screen.characters) == 1
    party = {each.name.encode().hex() + "-alone" * alone: each for each in screen.characters}
    tiles = [(id, alone and c.seat == seat.id, c.waited_for) for id, c in party.items()]
    yield "party", _plain(kept(parts.party, tiles))
    for id, character in party.items():
        alike = partial(_character, screen, game, character)
        summary, details = sitting.remembered(("tile", seat.role, id, sitting.stand_ins), alike)
        yield f"summary-{id}", summary
        yield f"details-{id}", details
        owned = character.name if seat.is_gm or character.seat == seat.id else ""
        links = screen.here, screen.files, seat.id
        offers = kept(parts.handling, screen.about(character.name), owned, *links)
        yield f"offers-{id}", _plain(offers)


def _character(screen: Screen, game: Any, character: Any) -> tuple[str, str]:
    summary = kept(game.character, character, screen.player(character.seat, character.name))
    return _plain(summary), _plain(kept(game.details, character))


def whole(sitting: Sitting) -> dict[str, Markup]:
    """The regions with their slots filled, for a page that is being loaded."""
    parts = regions(sitting)
    filled = _SLOT.sub(lambda slot: slot[0] + parts[slot[1]], parts["party"])
    return {id: Markup(html) for id, html in (parts | {"party": filled}).items()}


def log_html(sitting: Sitting, lines: Sequence[Logged]) -> str:
    return _plain(macros("pieces.html").lines(lines, Screen(sitting).here))


def _plain(html: str) -> str:
    """An exact `str`, which is all that the JSON encoder takes."""
    return str.__str__(html).strip()
