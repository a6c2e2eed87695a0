"""The parts of the table page that a push can replace, as HTML."""

from collections.abc import Sequence

from markupsafe import Markup

from veil.tables.log import Logged
from veil.tables.sitting import Sitting
from veil.web.rendering import game_macros, macros
from veil.web.screen import Screen

_REGIONS = ("bar", "stage", "board", "actions", "party", "seats", "tray")


def regions(sitting: Sitting) -> dict[str, str]:
    def render() -> dict[str, str]:
        screen, game = Screen(sitting), game_macros(sitting.about.id)
        parts = macros("regions.html")
        return {id: _plain(getattr(parts, id)(screen, game)) for id in _REGIONS}

    return sitting.remembered(("regions", sitting.seat.id, sitting.table.presence.seats), render)


def log_html(sitting: Sitting, lines: Sequence[Logged]) -> str:
    return _plain(macros("pieces.html").lines(lines, Screen(sitting).here))


def _plain(html: Markup) -> str:
    """An exact `str`, which is all that the JSON encoder takes."""
    return str.__str__(html).strip()
