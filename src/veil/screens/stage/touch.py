"""Touching things on the stage narrows a seat's offers to one.

A thing is named by a facet of a subject, such as `target:Ghoul`. The stage marks its buttons with
these, the same for every seat. Each offer lists its own, and `touch.js` only compares the names.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from veil.core.offers import Option
from veil.screens.rendering import Piece, macros
from veil.screens.screen import Screen
from veil.screens.stage.offers import Offer, Place

_PARTS = macros("touch.html")
_WITHIN_REACH: tuple[Place, ...] = ("instead", "actions", "card")


def handle(screen: Screen, offer: Offer) -> str | None:
    """None for an ordinary button, "" if things on the stage lead to it, or its chip's label."""
    if not isinstance(offer, Option):
        return None
    reached_by, actor = screen.game_regions.handle(offer), offer.subject.actor
    # A GM who plays a foe has no hand to touch.
    if reached_by is None or (actor and all(each.name != actor for each in screen.playing)):
        return None
    return reached_by


def untouched(screen: Screen, offers: Iterable[Offer]) -> list[Offer]:
    """Those that stay ordinary buttons."""
    return [each for each in offers if handle(screen, each) is None]


def things_of(option: Option) -> Iterator[str]:
    subject = option.subject
    yield f"purpose:{option.purpose}"
    # Once the cards are down, the target is no longer a choice.
    if subject.target and option.purpose not in ("accept", "keep", "retry"):
        yield f"target:{subject.target}"
    if subject.using:
        yield f"using:{subject.actor}/{subject.using}"
    if subject.dice:
        yield f"dice:{subject.dice}"
    if subject.discard:
        yield f"discard:{subject.discard}"
    for card in subject.cards:
        yield f"card:{card}"


def reach(screen: Screen) -> Iterator[Piece]:
    """Every offer that touch can bring up, likeliest first, after the chips that some need."""
    asked = screen.prompt.options if screen.prompt else ()
    others = [each for place in _WITHIN_REACH for each in screen.offers.at(place)]
    others = [each for each in others if handle(screen, each) is not None]
    suggested = next((each for each in asked if each.weight == "main"), asked[0] if asked else None)
    # A touch on a foe means an attack, even while a hand is what is suggested.
    asked = tuple(sorted(asked, key=lambda each: each.purpose == "ability"))
    chips: dict[str, bool] = {}
    pieces: list[Piece] = []
    for option in (*asked, *(screen.priced(others) if others else ())):
        chip = handle(screen, option)
        if chip is None or not isinstance(option, Option):
            continue
        things = [*things_of(option), *([f"chip:{chip}"] if chip else ())]
        if chip:
            chips.setdefault(chip, option.weight == "risky")
        # The stage shows the cards and dice, and one button alone needs no rank among others.
        weight = "risky" if option.weight == "risky" else "main"
        shown = replace(option, cards=(), dice=(), weight=weight)
        pieces.append((_PARTS.reached, shown, things, option is suggested))
    if chips:
        yield _PARTS.chips, chips
    yield from pieces
