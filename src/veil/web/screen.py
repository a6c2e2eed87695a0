"""What one seat's page shows, sorted into the places where it goes."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from veil.adventure.bots import is_bold, is_bot
from veil.core.offers import Form, Option
from veil.tables.sitting import Sitting

Offer = Option | Form
Groups = list[tuple[str, list[Offer]]]

_UNDO = "Undo"
_IN_THE_MENU = ("Talk", "Story", "Party", "Table", "Seats")


def _grouped(offers: Iterable[Offer]) -> Groups:
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(offer.group, []).append(offer)
    return list(groups.items())


class Screen:
    """Templates reach a table only through this, and it holds nothing that the seat may not see."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self.seat = sitting.seat
        self.table_id = sitting.table_id
        self.table_name = sitting.name
        self.about_game = sitting.about
        self.here = f"{sitting.prefix}/t/{sitting.table_id}/{sitting.seat.id}"

    def __getattr__(self, name: str) -> Any:
        if name not in ("story", "prompt", "waiting", "seats"):
            raise AttributeError(name)
        return getattr(self._sitting, name)

    @property
    def view(self) -> Any:
        return self._sitting.game

    @property
    def characters(self) -> list[Any]:
        """The seat's own come first."""
        return sorted(self.view.characters, key=lambda each: each.seat != self.seat.id)

    def player(self, seat: str) -> str:
        if is_bot(seat):
            return "a bold bot" if is_bold(seat) else "a cautious bot"
        return next((each.name for each in self.seats if each.id == seat), "no player")

    @cached_property
    def _by_subject(self) -> dict[str, list[Offer]]:
        found: dict[str, list[Offer]] = {}
        offers: list[Offer] = [*self._sitting.options, *self._sitting.forms]
        for offer in offers:
            found.setdefault(offer.about, []).append(offer)
        return found

    def about(self, subject: str) -> Groups:
        return _grouped(self._by_subject.get(subject, ()))

    @property
    def undo(self) -> list[Offer]:
        return dict(self.about("")).get(_UNDO, [])

    def _is_in_menu(self, offer: Offer) -> bool:
        # A GM reaches for the party's offers all evening, and a lone player for the story's.
        at_hand = "Party" if self.seat.is_gm else "Story" if self._sitting.automatic else ""
        return offer.group in _IN_THE_MENU and offer.group != at_hand and offer.weight != "main"

    def menu(self) -> Groups:
        return _grouped(filter(self._is_in_menu, self._by_subject.get("", ())))

    def actions(self) -> Groups:
        offers = self._by_subject.get("", ())
        return _grouped(o for o in offers if o.group != _UNDO and not self._is_in_menu(o))

    def download(self, what: str, **query: object) -> str:
        folder = "api/tables" if what == "export" else "files"
        asked = urlencode({"seat": self.seat.id, **query})
        return f"{self._sitting.prefix}/{folder}/{self.table_id}/{what}?{asked}"
