"""The GM's desk: the few offers that this moment needs, and those that concern one figure.

Everything is also in the palette, so a new offer is within reach as soon as the engine makes it.
To be on the desk it needs a purpose that `_WANTED` lists, or the weight "main".
"""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from veil.core.offers import Field, Form, Option, answered
from veil.core.purposes import Purpose, Subject
from veil.screens.offers import Groups, Offer, Opener, Place, grouped, opener
from veil.screens.rendering import Piece, macros
from veil.screens.screen import Screen

_PARTS, _OFFERS = macros("desk.html"), macros("offers.html")

Stretch = Literal["gathering", "between", "scene", "fight", "ruling", "over"]

_WANTED: dict[Stretch, tuple[Purpose, ...]] = {
    "gathering": ("begin", "recruit", "create"),
    "between": ("call", "muster", "begin", "rest", "shop", "session"),
    "scene": ("call", "muster", "direct"),
    "fight": ("muster", "call"),
    "ruling": ("call",),
    "over": ("session",),
}
_LISTED = {purpose for wanted in _WANTED.values() for purpose in wanted}
_ROOM: dict[Stretch, int] = {"between": 6, "ruling": 1}
_USUAL_ROOM = 3
_SELDOM_ON_A_CARD = ("describe", "dismiss", "grow", "award")
_IN_THE_PALETTE: tuple[Place, ...] = ("actions", "again", "next-session", "welcome", "way-on")


def _stretch(screen: Screen) -> Stretch:
    story, prompt = screen.story, screen.prompt
    if prompt and not any(each.purpose == "choose" for each in prompt.options):
        return "ruling"
    if screen.is_fighting:
        return "fight"
    if screen.ended_session or (story and story.ending):
        return "over"
    if story:
        return "scene"
    return "between" if screen.view.characters else "gathering"


def _at_hand(screen: Screen, stretch: Stretch) -> list[Offer]:
    """The first offer of each wanted purpose. Foes that lie ready and a way out count apart."""
    offered = [each for each in screen.offers.at("actions") if each.weight != "risky"]
    found = [each for each in offered if each.weight == "main" and each.purpose not in _LISTED]
    for purpose in _WANTED[stretch]:
        alike = [each for each in offered if each.purpose == purpose]
        if purpose == "muster":
            ready = [each for each in alike if isinstance(each, Option) and each.forecast]
            forms = [each for each in alike if isinstance(each, Opener)]
            ending = [each for each in forms if not each.forecast] if screen.is_fighting else []
            found += [*ready[:1], *[each for each in forms if each.forecast][:1], *ending[:1]]
        else:
            found += sorted(alike, key=lambda each: isinstance(each, Opener))[:1]
    return found[: _ROOM.get(stretch, _USUAL_ROOM)]


def desk(screen: Screen) -> Iterator[Piece]:
    stretch = _stretch(screen)
    offers = [replace(each, weight="plain") for each in _at_hand(screen, stretch)]
    # Otherwise the stage or the tray holds the one main button.
    if offers and stretch in ("between", "scene", "fight") and not screen.prompt:
        offers[0] = replace(offers[0], weight="main")
    yield _PARTS.desk, stretch, offers


def _naming(form: Form, name: str) -> Field | None:
    """The field in which a form of the GM's asks whom it is for, if it can be them."""
    if form.about or form.for_absent or form.purpose not in ("harm", "overrule", "award", "call"):
        return None
    asking = (field for field in form.fields if field.kind in ("choice", "choices"))
    field = next(asking, None)
    return field if field and any(each.value == name for each in field.choices) else None


def aimed(form: Form, name: str) -> Form | None:
    """The form, with its question of whom already answered."""
    whom = _naming(form, name)
    if whom is None:
        return None
    return replace(
        form,
        id=f"{form.id}@{name}",
        command=answered(form, {whom.name: [name] if whom.kind == "choices" else name}),
        fields=tuple(field for field in form.fields if field is not whom),
        about=name,
        weight="plain",
        subject=Subject(target=name),
    )


def aimed_by_id(forms: list[Form], id: str) -> Form | None:
    general, _, name = id.partition("@")
    return next((aimed(form, name) for form in forms if form.id == general), None)


def _aimed_forms(screen: Screen, name: str) -> list[Form]:
    return [found for form in screen.forms if (found := aimed(form, name))]


def _answers(screen: Screen, name: str) -> list[Offer]:
    return [each for each in screen.offers.at("standing-in") if each.subject.actor == name]


def _own_moves(screen: Screen, name: str) -> list[Offer]:
    """Of a character whom the GM plays."""
    return [each for each in screen.offers.at("actions") if each.subject.actor == name]


def card(screen: Screen, name: str) -> list[Piece]:
    """The offers about one character or foe. A GM's rarer ones are one tap further."""
    if not screen.seat.is_gm:
        return [(_OFFERS.groups, screen.about(name))]
    forms = _aimed_forms(screen, name)
    harms = [each for each in forms if each.purpose == "harm"]
    statuses = [each for each in forms if each.command["type"] == "give_status"]
    own = [each for each in screen.offers.about(name) if each.purpose not in _SELDOM_ON_A_CARD]
    offers = [*map(opener, (*harms, *statuses[:1])), *own, *_own_moves(screen, name)]
    offers.sort(key=lambda each: (each.purpose != "harm", each.weight == "risky"))
    groups = sorted(grouped(map(_loose, screen.priced(offers))), key=lambda group: bool(group[0]))
    return [(_PARTS.card, name, screen.priced(_answers(screen, name)), groups)]


def _loose(offer: Offer) -> Offer:
    """On a card, a form needs no heading: it is plain whom it concerns."""
    return replace(offer, group="") if isinstance(offer, Opener) else offer


def palette(screen: Screen, about: str) -> tuple[Groups, Groups]:
    """What is listed from the start, and what only a search brings up. The menu adds its own."""
    if about:
        own = [*screen.offers.about(about), *_own_moves(screen, about)]
        offers = [*own, *map(opener, _aimed_forms(screen, about)), *_answers(screen, about)]
        return _plain(screen, offers), []
    general = [each for place in _IN_THE_PALETTE for each in screen.offers.at(place)]
    rest: list[Offer] = [*screen.offers.at("standing-in"), *screen.offers.at("undo")]
    for name in dict.fromkeys(each.about for each in screen.offers.at("card")):
        offers = [*screen.offers.about(name), *map(opener, _aimed_forms(screen, name))]
        rest += (replace(each, group=name) for each in offers)
    return _plain(screen, general), _plain(screen, rest)


def _plain(screen: Screen, offers: list[Offer]) -> Groups:
    calm = (replace(each, weight="plain") if each.weight == "main" else each for each in offers)
    return grouped(screen.priced(calm))
