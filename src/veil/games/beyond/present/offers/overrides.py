"""The forms and options with which the GM overrules play."""

from collections.abc import Iterator

from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option, choices_of
from veil.core.purposes import Subject
from veil.core.words import slug
from veil.games.beyond.gm.overrides import COMMANDS, BendRule, RuleResult, TakeStatus
from veil.games.beyond.model.attributes import ATTRIBUTES, with_suit
from veil.games.beyond.model.content import MAX_COIN, MAX_LEVEL, Library
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import Character, State
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.statuses import statuses_of
from veil.games.beyond.present.offers.gear import item_choices, item_field
from veil.games.beyond.present.wording import does
from veil.kit.creation import removal_form
from veil.kit.rulings import bending_fields

_PURPOSES = {each.__struct_config__.tag: each.PURPOSE for each in COMMANDS}


_BEND = bending_fields(Rules, "target")


@by_identity
def _gifts(library: Library) -> tuple[Field, Field]:
    statuses = tuple(Choice(s.name, id, does(s, library)) for id, s in library.statuses.items())
    item = Field("item", "Item", "choice", choices=item_choices(library))
    return item, Field("status", "Status", "choice", choices=statuses)


def gift_forms(state: State, library: Library) -> Iterator[Form]:
    item, status = _gifts(library)
    party = choices_of(state.characters)
    foes = choices_of(state.conflict.foes if state.conflict else ())
    who = Field("character", "For", "choice", party[0].value, choices=party)
    bearer = Field("bearer", "For", "choice", party[0].value, choices=party + foes)
    everyone = Field("characters", "For", "choices", list(state.characters), choices=party)
    hint = "Such as 8H or red joker. Leave it empty to deal one."
    cards = Field("cards", "Cards", hint=hint, required=False)
    for id, title, kind, fields in (
        ("award-level", "Award a level", "award_level", (everyone,)),
        ("give-item", "Give an item", "give_item", (who, item)),
        ("give-status", "Give a status", "give_status", (bearer, status)),
        ("give-cards", "Give cards", "give_cards", (who, cards)),
        ("bend-rule", "Bend a rule for one character", "bend_rule", (who, *_BEND)),
    ):
        if all(field.choices for field in fields if field.kind == "choice"):
            yield Form(id, title, {"type": kind}, fields, group="Party", purpose=_PURPOSES[kind])


def character_forms(state: State, character: Character) -> Iterator[Form]:
    name, rules = character.name, rules_for(state, character)
    stacks = max(rules.stacks - character.stacked, 0)
    numbers = (
        Field("grit", "Grit", "number", character.grit, high=999),
        Field("coin", "Coin", "number", character.coin, high=MAX_COIN),
        Field("stacks_left", "Stack the Deck", "number", stacks, "Uses left", high=9),
        Field("level", "Level", "number", character.level, low=1, high=MAX_LEVEL, rare=True),
        Field("max_grit", "Grit when unhurt", "number", rules.grit, low=1, high=999, rare=True),
        *(
            Field(a, with_suit(a), "number", getattr(rules, a), low=-30, high=30, rare=True)
            for a in ATTRIBUTES
        ),
    )
    held = tuple(Choice(card.label, card) for card in character.baize)
    forms: list[tuple[str, str, tuple[Field, ...]]] = [("overrule", "Change numbers", numbers)]
    if character.grit:
        amount = Field(
            "amount", "Grit lost", "number", 1, "Armour does not count.", low=1, high=999
        )
        forms.insert(0, ("damage", "Deal damage", (amount,)))
    if character.items:
        forms.append(("take_item", "Take an item", (item_field(character),)))
    if held:
        forms.append(
            ("take_cards", "Take a card", (Field("cards", "Card", "choice", choices=held),))
        )
    for kind, title, fields in forms:
        command = {"type": kind, "character": name}
        id = f"{slug(kind)}-{slug(name)}"
        yield Form(
            id,
            title,
            command,
            fields,
            about=name,
            edits=fields is numbers,
            purpose=_PURPOSES[kind],
            subject=Subject(target=name),
        )
    yield removal_form(name, "Their sheet and gear go too, and their cards are discarded.")


def override_options(character: Character) -> Iterator[Option]:
    name = character.name
    if draw := character.draw:
        for passed, result in ((True, "pass"), (False, "failure")):
            command = RuleResult(name, passed, question=draw.question)
            yield Option(f"Rule {name}'s draw a {result}", command, about=name)
    if character.ruling:
        yield Option(f"Lift the rulings on {name}", BendRule(name), about=name)


def status_options(state: State, bearer: str) -> Iterator[Option]:
    for each in statuses_of(state, bearer):
        command = TakeStatus(bearer, each.status.name)
        yield Option(f"End {each.status.name} for {bearer}", command, about=bearer)
