"""A seat's view as JSON, for scripts."""

from typing import Any

from msgspec import Struct, structs

from veil.adventure.referee import StoryView
from veil.core.content.rules import Value, house_rules
from veil.core.memo import by_identity
from veil.core.offers import Form, Option, Prompt
from veil.tables.log.lines import Logged
from veil.tables.notebook.reader import PageView
from veil.tables.sitting import SeatView, Sitting

_house_rules = by_identity(house_rules)


class TableView(Struct, frozen=True):
    id: str
    name: str
    game: str
    gm: bool
    rules: dict[str, Value]
    odds: bool
    real_cards: bool


class View(Struct, frozen=True):
    """What every game's view holds. The game adds keys of its own, such as `deck`."""

    seq: int
    table: TableView
    seat: str
    seats: list[SeatView]
    story: StoryView | None
    waiting: list[str]
    characters: list[dict[str, Any]]
    prompt: Prompt | None
    options: list[Option]
    forms: list[Form]
    log: list[Logged]
    pages: list[PageView]
    portraits: dict[str, str]


def shared_parts(sitting: Sitting) -> dict[str, object]:
    """The keys that are alike for all seats of one role."""
    settings = sitting.settings
    about = sitting.table_id, sitting.name, sitting.about.id, not sitting.automatic
    table = TableView(*about, _house_rules(sitting.rules), settings.odds, settings.real_cards)
    own = {"story": sitting.story, "seats": sitting.seats, "waiting": sitting.waiting}
    game = sitting.game
    assert isinstance(game, Struct)
    return structs.asdict(game) | {"table": table, "portraits": sitting.portraits} | own


def view(sitting: Sitting) -> dict[str, object]:
    return shared_parts(sitting) | {
        "seq": sitting.seq,
        "seat": sitting.seat.id,
        "prompt": sitting.prompt,
        "options": sitting.options,
        "forms": sitting.forms,
        "log": sitting.log(),
        "pages": sitting.notebook.overview,
    }
