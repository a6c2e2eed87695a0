"""What one seat's page shows, sorted into the places where it goes."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from veil.adventure.automatic.bots import is_bold
from veil.adventure.automatic.pauses import WAY_ON
from veil.adventure.play import is_bot
from veil.adventure.referee import StoryView
from veil.core.offers import ANSWER_FOR, READY_MADE, Option, Prompt
from veil.tables.sitting import SeatView, Sitting


class Opener(Struct, frozen=True):
    """The button that opens a form. Its fields, which can be many, are fetched on the tap."""

    id: str
    title: str
    group: str
    about: str
    weight: str


Offer = Option | Opener
Groups = list[tuple[str, list[Offer]]]
Place = Literal[
    "actions",
    "menu",
    "undo",
    "welcome",
    "standing-in",
    "way-on",
    "chat",
    "shop",
    "again",
    "instead",
]

_IN_THE_MENU = ("Talk", "Story", "Party", "Table", "Seats")
_ON_A_TURN = ("Another target", "Spells", "Flask", "Abilities", "Items", "Instead", "Fight")
_BETWEEN_TIMES = ("Adventure", "Party", "Give and take", "Grafts and friends", "Shop", "Session")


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
        self.home = f"{sitting.prefix}/"
        self.here = f"{sitting.prefix}/t/{sitting.table_id}/{sitting.seat.id}"
        self.files = f"{sitting.prefix}/files/{sitting.table_id}"

    @cached_property
    def story(self) -> StoryView | None:
        return self._sitting.story

    @cached_property
    def prompt(self) -> Prompt | None:
        return self._sitting.prompt

    @cached_property
    def seats(self) -> list[SeatView]:
        return self._sitting.seats

    @cached_property
    def view(self) -> Any:
        return self._sitting.game

    @cached_property
    def characters(self) -> list[Any]:
        """The seat's own come first."""
        return sorted(self.view.characters, key=lambda each: each.seat != self.seat.id)

    @cached_property
    def playing(self) -> list[Any]:
        """The seat's own characters who are still in the game."""
        party = self._sitting.referee.party(self._sitting.state)
        names = {each.name for each in party if each.seat == self.seat.id and not each.gone}
        return [each for each in self.characters if each.name in names]

    @cached_property
    def acting(self) -> set[str]:
        """Those of them whom the owed decision is about or, failing that, who are waited for."""
        options = self.prompt.options if self.prompt else ()
        named = {getattr(each.command, "character", "") for each in options}
        asked = {each.name for each in self.playing if each.name in named}
        return asked or {each.name for each in self.playing if each.waited_for}

    @cached_property
    def is_newcomer(self) -> bool:
        # The last words over a character come before the choice of the next.
        owing = self.prompt is not None and not self.choosing_character
        return self.seat.role == "player" and not (self.playing or owing)

    @cached_property
    def is_gathering(self) -> bool:
        """Whether this seat hosts a table with no GM that has yet to set out."""
        waits = self._sitting.automatic and self.seat.host and self.story is None
        return waits and not self.is_newcomer

    @cached_property
    def waiting(self) -> list[str]:
        away = {name: s.name for s in self.seats if not s.connected for name in s.characters}
        names = self._sitting.waiting
        return [f"{name} ({away[name]} is away)" if name in away else name for name in names]

    def player(self, seat: str, character: str) -> str:
        if character in self._sitting.stand_ins:
            return "a bot, standing in"
        if is_bot(seat):
            return "a bold bot" if is_bold(seat) else "a cautious bot"
        return next((each.name for each in self.seats if each.id == seat), "no player")

    @cached_property
    def _offers(self) -> dict[tuple[str, Place | None], list[Offer]]:
        found: dict[tuple[str, Place | None], list[Offer]] = {}
        openers = [Opener(f.id, f.title, f.group, f.about, f.weight) for f in self._sitting.forms]
        offers: list[Offer] = [*self._sitting.options, *openers]
        if self.prompt and self.choosing_character:
            offers[:0] = self.prompt.options
        for offer in offers:
            place = None if offer.about else self._place(offer)
            found.setdefault((offer.about, place), []).append(offer)
        return found

    @cached_property
    def choosing_character(self) -> bool:
        """This prompt needs the whole page, so the welcome asks it and the tray does not."""
        return self.prompt is not None and self.prompt.options[0].group == READY_MADE

    @cached_property
    def _fighting(self) -> bool:
        return self._sitting.referee.game.fighting(self._sitting.state.play)

    def _place(self, offer: Offer) -> Place:
        group, id = offer.group, offer.id if isinstance(offer, Opener) else ""
        if self.is_newcomer and (group == READY_MADE or id in ("create-character", "upload-sheet")):
            return "welcome"
        if id == "add-bot" and self.is_gathering:
            return "welcome"
        if id == "say":
            return "chat"
        on_a_turn = group in _ON_A_TURN and self._fighting
        if self.prompt and (on_a_turn or group == "Discard another card"):
            return "instead"
        if group == "Shop" and not self.seat.is_gm:
            return "shop"
        if group == "Adventure" and isinstance(offer, Option) and self.story and self.story.ending:
            return "again"
        if group == WAY_ON:
            return "way-on"
        if group == "Undo":
            return "undo"
        if group.startswith(ANSWER_FOR):
            return "standing-in"
        # A GM reaches for the party's offers all evening, and a lone player for the story's.
        at_hand = "Party" if self.seat.is_gm else "Story" if self._sitting.automatic else ""
        tucked = group in _IN_THE_MENU and group != at_hand and offer.weight != "main"
        return "menu" if tucked else "actions"

    def at(self, place: Place) -> list[Offer]:
        return self._offers.get(("", place), [])

    def groups(self, place: Place) -> Groups:
        """Those that hold a main offer come first, and a GM's between-times business last."""
        later = _BETWEEN_TIMES if self.seat.is_gm else ()

        def rank(group: tuple[str, list[Offer]]) -> int:
            title, offers = group
            if title in later:
                return 2 + later.index(title)
            return all(each.weight != "main" for each in offers)

        return sorted(_grouped(self.at(place)), key=rank)

    def about(self, subject: str) -> Groups:
        return _grouped(self._offers.get((subject, None), ()))
