"""The GM's desk: the few offers that this moment needs, and those that concern one figure.

Everything is also in the palette, so a new offer is within reach as soon as the engine makes it.
To be on the desk it needs a purpose that `_WANTED` lists, or the weight "main".
"""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from veil.core.offers import Field, Form, Option, answered
from veil.core.purposes import Purpose, Subject
from veil.screens.rendering import Piece, macros
from veil.screens.screen import Screen
from veil.screens.stage.offers import Groups, Offer, Opener, Place, deed_of, grouped, opener

_PARTS, _OFFERS = macros("desk.html"), macros("offers.html")

Stretch = Literal["gathering", "between", "scene", "fight", "ruling", "over"]

_WANTED: dict[Stretch, tuple[Purpose, ...]] = {
    "gathering": ("begin", "recruit"),
    "between": ("call", "muster", "award", "begin", "rest", "shop", "session"),
    "scene": ("call", "muster", "direct"),
    "fight": ("call", "muster"),
    "ruling": (),
    "over": ("session",),
}
_LISTED = list(dict.fromkeys(_WANTED["between"] + _WANTED["scene"] + _WANTED["gathering"]))
_ROOM, _ROOM_BETWEEN = 4, 7
_SPARED_FIRST = ("shop", "award", "begin", "rest", "muster", "direct")
_ROOM_ON_A_CARD = 4
_FIRST_ON_A_CARD = ("damage", "wound_foe", "heal", "give_status", "overrule", "overrule_foe")
_ENDINGS = ("end_conflict", "end_fight", "end_session")
_SELDOM_ON_A_CARD = ("describe", "dismiss", "grow", "award")
_IN_THE_PALETTE: tuple[Place, ...] = ("actions", "again", "next-session", "welcome", "way-on")


def _stretch(screen: Screen) -> Stretch:
    story, prompt = screen.story, screen.prompt
    if prompt and not any(each.purpose in ("choose", "travel") for each in prompt.options):
        return "ruling"
    if screen.is_fighting:
        return "fight"
    if screen.ended_session or (story and story.ending):
        return "over"
    if story:
        return "scene"
    return "between" if screen.company else "gathering"


def _likeliest(alike: list[Offer], purpose: Purpose) -> list[Offer]:
    """One that needs no form comes first. Of foes, also a way to pick more and a way to stop."""
    endings = [each for each in alike if deed_of(each) in _ENDINGS]
    taps: list[Offer] = [each for each in alike if isinstance(each, Option)]
    forms = [each for each in alike if isinstance(each, Opener) and each not in endings]
    if purpose == "muster":
        return [*taps[:1], *forms[:1], *endings[:1]]
    if purpose == "award":
        return [each for each in forms if deed_of(each) == "give_item"]
    return [*endings, *taps, *forms][:1]


def _is_wanted(offer: Offer, prepared: bool) -> bool:
    if deed_of(offer) == "start_encounter":
        return offer.weight == "main"
    # A GM who has prepared encounters is running a story of their own.
    return offer.weight != "risky" and not (prepared and offer.purpose == "begin")


def _spare(offer: Offer) -> int:
    """Its turn to give way, here or on a crowded page (`calm.js`). With 0 it never does."""
    if offer.weight == "main" or deed_of(offer) in _ENDINGS or offer.purpose not in _SPARED_FIRST:
        return 0
    return 1 + _SPARED_FIRST.index(offer.purpose)


def _fitted(offers: list[Offer], room: int) -> list[Offer]:
    spared = sorted(filter(_spare, reversed(offers)), key=_spare)[: max(len(offers) - room, 0)]
    return [each for each in offers if each not in spared][:room]


def _at_hand(screen: Screen, stretch: Stretch) -> list[Offer]:
    actions = screen.offers.at("actions")
    prepared = any(deed_of(each) == "start_encounter" for each in actions)
    offered = [each for each in actions if _is_wanted(each, prepared)]
    pressing = [each for each in offered if each.weight == "main" and each.purpose not in _LISTED]
    # What a character does belongs on their card.
    found = [each for each in pressing if not each.subject.actor]
    for purpose in _WANTED[stretch]:
        found += _likeliest([each for each in offered if each.purpose == purpose], purpose)
    return _fitted(found, _ROOM_BETWEEN if stretch == "between" else _ROOM)


def desk(screen: Screen) -> Iterator[Piece]:
    stretch = _stretch(screen)
    offers = [replace(each, weight="plain") for each in _at_hand(screen, stretch)]
    asked = screen.prompt.options if screen.prompt else ()
    # There is one main button, and the stage or the tray may hold it already.
    led = stretch in ("gathering", "ruling") or any(each.weight == "main" for each in asked)
    if offers and not (led or screen.ended_session):
        offers[0] = replace(offers[0], weight="main")
    marked = [(each, deed_of(each) in _ENDINGS, _spare(each)) for each in offers]
    yield _PARTS.desk, stretch, marked, screen.here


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


def answers(screen: Screen) -> Iterator[Piece]:
    """For those who are waited for. A GM has the suggestion for each, and the rest a tap away."""
    for title, offers in screen.offers.groups("standing-in"):
        name = offers[0].subject.actor
        if screen.seat.is_gm and offers[1:] and offers == _answers(screen, name):
            yield _PARTS.answer, title, name, screen.priced(offers[:1])
        else:
            yield _PARTS.answer, title, "", screen.priced(offers)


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
    rulings = [*map(opener, (*harms, *statuses[:1])), *own]
    rulings.sort(key=lambda each: [*_FIRST_ON_A_CARD, deed_of(each)].index(deed_of(each)))
    calm = [each for each in rulings if each.weight != "risky"]
    offers = [*calm[:_ROOM_ON_A_CARD], *_own_moves(screen, name)]
    groups = sorted(grouped(map(_loose, screen.priced(offers))), key=lambda group: bool(group[0]))
    return [(_PARTS.card, name, groups)]


def _loose(offer: Offer) -> Offer:
    """On a card, a form needs no heading: it is plain whom it concerns."""
    return replace(offer, group="") if isinstance(offer, Opener) else offer


def palette(screen: Screen, about: str) -> tuple[Groups, Groups]:
    """What is listed from the start, and what only a search brings up. The menu adds its links."""
    if about:
        own = [*_answers(screen, about), *screen.offers.about(about), *_own_moves(screen, about)]
        offers = [*own, *map(opener, _aimed_forms(screen, about))]
        return _plain(screen, offers), []
    general = [each for place in _IN_THE_PALETTE for each in screen.offers.at(place)]
    general.sort(key=lambda each: [*_LISTED, each.purpose].index(each.purpose))
    general += screen.offers.at("menu")
    rest: list[Offer] = [*screen.offers.at("standing-in"), *screen.offers.at("undo")]
    for name in dict.fromkeys(each.about for each in screen.offers.at("card")):
        offers = [*screen.offers.about(name), *map(opener, _aimed_forms(screen, name))]
        rest += (replace(each, group=name) for each in offers)
    return _plain(screen, general), _plain(screen, rest)


def picks(form: Form) -> list[str]:
    """What the form leaves to be picked, such as foes or items, for a search to find by name."""
    for field in () if form.about or form.stepwise else form.fields:
        is_asked = not (field.default or field.rare) if field.required else len(form.fields) == 1
        is_open = field.choices and is_asked
        # Whom it is for is found already, as the form aimed at them.
        if is_open and field is not _naming(form, field.choices[0].value):
            return [each.label for each in field.choices if not each.when]
    return []


def _plain(screen: Screen, offers: list[Offer]) -> Groups:
    calm = (replace(each, weight="plain") if each.weight == "main" else each for each in offers)
    return grouped(screen.priced(calm))
