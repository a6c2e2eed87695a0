"""A seat's offers, sorted into places by what each is for. Their words are only shown."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from veil.core.offers import Form, Option
from veil.core.purposes import Purpose, Subject


class Opener(Struct, frozen=True):
    """The button that opens a form. Its fields, which can be many, are fetched on the tap."""

    id: str
    title: str
    group: str
    about: str
    weight: str
    purpose: Purpose
    subject: Subject
    for_absent: bool
    asks: bool
    deed: str
    """The tag of its command."""


def opener(form: Form) -> Opener:
    return Opener(
        id=form.id,
        title=form.title,
        group=form.group,
        about=form.about,
        weight=form.weight,
        purpose=form.purpose,
        subject=form.subject,
        for_absent=form.for_absent,
        asks=bool(form.fields),
        deed=form.command["type"],
    )


Offer = Option | Opener
Groups = list[tuple[str, list[Offer]]]
Place = Literal[
    "card",  # of the character or foe that it is `about`
    "actions",
    "menu",
    "seats",
    "undo",
    "welcome",
    "standing-in",
    "way-on",
    "chat",
    "shop",
    "nudges",  # speaking to another player's character
    "next-session",
    "again",
    "instead",
]


class Circumstances(Struct, frozen=True):
    """All that decides where an offer goes, besides the offer."""

    gm: bool
    automatic: bool
    newcomer: bool
    gathering: bool
    owing: bool
    fighting: bool
    ended: bool
    between_sessions: bool


_ALWAYS: dict[Purpose | None, Place] = {
    "say": "chat",
    "undo": "undo",
    "unattended": "way-on",
    "stand-in": "way-on",
    "talk": "menu",
    "settings": "menu",
    "seats": "menu",
}
_ON_A_TURN = ("attack", "cast", "ability", "use", "equip", "act")
_STORY = ("oracle", "journal")
_PARTY = ("create", "recruit", "rest", "remind")
_BETWEEN_TIMES: tuple[Purpose, ...] = (
    *("begin", "direct", "rest", "recruit", "create"),
    *("overrule", "award", "shop", "session"),
)


def deed_of(offer: Offer) -> str:
    return offer.deed if isinstance(offer, Opener) else str(offer.command.__struct_config__.tag)


def place_of(offer: Offer, now: Circumstances) -> Place:
    purpose = offer.purpose
    if offer.for_absent:
        return "standing-in"
    if purpose in ("buy", "sell") and not now.gm:
        return "shop"
    if purpose == "remind" and not now.gm:
        return "nudges"
    if purpose == "session" and now.between_sessions:
        return "next-session"
    if offer.about:
        return "seats" if purpose == "seats" else "card"
    if purpose in _ALWAYS:
        return _ALWAYS[purpose]
    if now.newcomer and purpose in ("ready-made", "create"):
        return "welcome"
    if now.gathering and purpose == "recruit":
        return "welcome"
    if now.owing and (purpose == "keep" or (now.fighting and purpose in _ON_A_TURN)):
        return "instead"
    if purpose == "check" and now.fighting and not now.gm:
        return "menu"
    if purpose == "begin" and isinstance(offer, Opener):
        return "menu"
    if purpose == "begin" and now.ended:
        return "again"
    return "menu" if _is_tucked_away(offer, now) else "actions"


def _is_tucked_away(offer: Offer, now: Circumstances) -> bool:
    """A GM reaches for the party's offers all evening, and a lone player for the story's."""
    if offer.weight == "main":
        return False
    if now.newcomer and not now.gm:
        return True
    if offer.purpose in _STORY:
        return now.gm or now.fighting or not now.automatic
    if offer.purpose in _PARTY:
        return not now.gm
    if isinstance(offer, Opener):
        # With nothing to choose, it sets the adventure aside.
        return offer.purpose == "direct" and not offer.asks
    # A ruling on the table as a whole, such as a shuffle, is rare.
    return offer.purpose == "overrule" and offer.subject == Subject()


def grouped(offers: Iterable[Offer]) -> Groups:
    """Neighbours under their shared heading."""
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(offer.group, []).append(offer)
    return list(groups.items())


def is_folded(group: Sequence[Offer], in_the_way: bool) -> bool:
    """Nobody meets a wall of forms, or only risks, unless they ask."""
    weights = {each.weight for each in group}
    forms_only = all(isinstance(each, Opener) and each.purpose not in _PARTY for each in group)
    wall = len(group) > 3 and forms_only
    return weights == {"risky"} or ((in_the_way or wall) and "main" not in weights)


def _rank(group: Sequence[Offer], gm: bool) -> int:
    """Those that hold a main offer come first, and a GM's between-times business last."""
    purposes = {each.purpose for each in group}
    for place, purpose in enumerate(_BETWEEN_TIMES if gm else ()):
        if purpose in purposes:
            return 2 + place
    return 0 if any(each.weight == "main" for each in group) else 1


class Placed:
    """Offers by place, and by card. They have no odds yet: `Screen.priced` adds those."""

    def __init__(self, offers: Iterable[Offer], now: Circumstances) -> None:
        self._gm = now.gm
        self._groups: dict[Place, Groups] = {}
        self._at: dict[Place, list[Offer]] = {}
        for offer in offers:
            self._at.setdefault(place_of(offer, now), []).append(offer)

    def at(self, place: Place) -> list[Offer]:
        return self._at.get(place, [])

    def groups(self, place: Place) -> Groups:
        if place not in self._groups:
            groups = grouped(self.at(place))
            self._groups[place] = sorted(groups, key=lambda group: _rank(group[1], self._gm))
        return self._groups[place]

    def about(self, name: str) -> list[Offer]:
        return [each for each in self.at("card") if each.about == name]

    def of_seat(self, seat: str) -> Groups:
        return grouped(each for each in self.at("seats") if each.subject.seat == seat)
