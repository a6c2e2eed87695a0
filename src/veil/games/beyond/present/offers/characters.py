"""How a character is offered: ready-made, or to be made step by step."""

from collections.abc import Iterator

import msgspec

from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option
from veil.core.words import listed, signed
from veil.games.beyond.model.attributes import ATTRIBUTES, USES, with_suit
from veil.games.beyond.model.content import (
    Class,
    Library,
    Scores,
    can_be_met,
)
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import (
    Play,
)
from veil.games.beyond.party.characters import TakeReadyMade
from veil.kit import creation


def ready_made_options(play: Play) -> Iterator[Option]:
    for id, sheet in play.library.characters.items():
        if play.allows(command := TakeReadyMade(id)):
            class_ = play.library.classes.get(sheet.class_)
            hint = (
                f"{class_.name} ({with_suit(class_.aspect)}). {sheet.text}".strip()
                if class_
                else sheet.text
            )
            emblem = (class_.emblem or None) if class_ else None
            yield creation.ready_made_option(sheet.name, command, hint, emblem)


def _class_choice(id: str, class_: Class, rules: Rules) -> Choice:
    floors: dict[str, int] = {a: n for a, n in class_.requires.items() if n > rules.lowest}
    needs = listed(f"{attribute.title()} {signed(least)}" for attribute, least in floors.items())
    hint = f"{class_.text} Needs at least {needs}.".strip() if floors else class_.text
    label = f"{class_.name} ({with_suit(class_.aspect)})"
    return Choice(label, {"class": id}, hint, floors, emblem=class_.emblem or "wanderer")


@by_identity
def creation_form(library: Library, rules: Rules, first: bool) -> Form:
    possible = {id: each for id, each in library.classes.items() if can_be_met(each, rules)}
    classes = [_class_choice(id, each, rules) for id, each in possible.items()]
    classes += [Choice(f"No class ({with_suit(a)})", {"aspect": a}, USES[a]) for a in ATTRIBUTES]
    span = f"from {rules.lowest} to {rules.highest}".replace("-", "−")
    even = {a: (rules.points + place) // 4 for place, a in enumerate(reversed(ATTRIBUTES))}
    fields = (
        Field(
            "sheet",
            "Choose a class",
            "choice",
            hint="It sets your Aspect, the Attribute that you attack with.",
            choices=tuple(classes),
        ),
        Field(
            "sheet.attributes",
            f"Spend {rules.points} points",
            "spread",
            msgspec.to_builtins(Scores(**even)),
            f"Each runs {span}. Going below 0 in one pays for more in another.",
            choices=tuple(Choice(with_suit(each), each, USES[each]) for each in ATTRIBUTES),
            low=rules.lowest,
            high=rules.highest,
            total=rules.points,
        ),
    )
    return creation.new_character_form("beyond", fields, first)
