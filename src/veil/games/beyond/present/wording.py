"""Content and Checks in a few plain words."""

from itertools import groupby
from typing import assert_never

from veil.core.content.rules import Trait, Value, describe
from veil.core.memo import by_identity
from veil.core.pieces.poker import Hand
from veil.core.words import counted, listed, signed, titled
from veil.games.beyond.checks.judging import capital
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.content import Ability, Foe, FoeAttack, Item, Library, Status
from veil.games.beyond.model.effects import (
    AnyEffect,
    Coin,
    Cure,
    Draw,
    GiveItem,
    GiveStatus,
    Harm,
    Heal,
    Level,
    NewSession,
    Restack,
    SpendHand,
    Stagger,
    TakeItem,
    Wound,
)
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import Trial

_SHORT: dict[str, str] = {
    **{attribute: attribute.title() for attribute in ATTRIBUTES},
    "grit": "Grit",
    "armour": "armour",
    "target": "to the target number",
    "extra_wounds": "to wounds dealt",
    "extra_harm": "Harm from foes",
    "baize_size": "Baize size",
    "suit_worth": "to the suit bonus",
    "hands_per_turn": "to the hands played in a turn",
    "stacks": "Stack the Deck each session",
    "recovery": "to Grit regained after a conflict",
    "session_cards": "to the cards dealt each session",
}
_SWITCHES: dict[tuple[str, Value], str] = {
    ("may_push", False): "no pushing your luck",
    ("hit_keeps_card", False): "no spare card from a hit",
    ("jokers_pass", False): "Jokers do not pass",
}
_WHOM = {
    "self": "",
    "ally": "one character: ",
    "party": "everyone: ",
    "foe": "one foe: ",
    "foes": "every foe: ",
}
_UNTIL = {
    "conflict": "until a conflict ends",
    "rest": "until a rest",
    "session": "for this session",
    "forever": "until it is lifted",
}


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."


def a_hand(hand: Hand) -> str:
    words = hand.replace("-", " ")
    return words if hand == "two-pair" or hand.endswith("kind") else f"a {words}"


def because(causes: tuple[str, ...]) -> str:
    return f" ({listed(causes)})" if causes else ""


def high_risk(what: str, red_black: bool) -> str:
    return f"Red/Black {what}" if red_black else what


def title_of(trial: Trial) -> str:
    """Such as "Red/Black Health Check" or "Attack on Ghoul"."""
    return capital(in_a_sentence(trial))


def in_a_sentence(trial: Trial) -> str:
    if trial.purpose == "attack":
        return f"{'pushed attack' if trial.pushed else 'attack'} on {trial.foe}"
    tested = trial.attribute.title()
    if trial.purpose == "defence":
        defence = f"{tested} defence against {trial.foe}"
        return f"pushed {defence}" if trial.pushed else high_risk(defence, trial.red_black)
    name = f"Aspect Check ({tested})" if trial.aspect else f"{tested} Check"
    return high_risk(name, trial.red_black)


def at_stake(trial: Trial) -> str:
    """A sentence to follow another, or nothing."""
    lead = "The aim" if trial.purpose == "story" else "At stake"
    return f" {lead}: {sentence(trial.stakes)}" if trial.stakes else ""


def lasting(status: Status, left: int) -> str:
    if status.lasts == "check":
        return "for the next Check" if left == 1 else f"for {left} Checks"
    if status.lasts == "round":
        return f"for {counted(left, 'round')}"
    return _UNTIL[status.lasts]


def modifiers(trait: Trait) -> list[str]:
    added = [
        f"{signed(step)} {_SHORT.get(name) or 'to ' + _label(name)}"
        for name, step in trait.add.items()
    ]
    return [*(_setting(name, value) for name, value in trait.set.items()), *added]


def status_words(status: Status) -> str:
    return f"{status.name} {lasting(status, status.times)}{because(tuple(modifiers(status)))}"


def _label(name: str) -> str:
    label = describe(Rules)[name].label
    return label if name.endswith("_slots") else label[0].lower() + label[1:]


def _setting(name: str, value: Value) -> str:
    if name == "weapon_wounds":
        return f"deals {counted(int(value), 'wound')}"
    if name == "target":
        return f"Checks need {value}"
    plainly = _SWITCHES.get((name, value))
    return plainly or f"{_label(name)}: {describe(Rules)[name].words(value)}"


@by_identity
def does(trait: Trait, library: Library) -> str:
    effects = trait.effects if isinstance(trait, Ability | Item) else ()
    bends = "; ".join(modifiers(trait))
    if isinstance(trait, Foe) and bends:
        return f"Against it: {bends}"
    parts = [
        _WHOM[whom] + ", ".join(_effect(each, library) for each in alike)
        for whom, alike in groupby(effects, lambda each: getattr(each, "to", "self"))
    ]
    return ". ".join(map(capital, filter(None, [*parts, bends])))


def _effect(effect: AnyEffect, library: Library) -> str:
    match effect:
        case Wound():
            return counted(effect.amount, "wound")
        case Stagger():
            return f"{counted(effect.attacks, 'attack')} lost"
        case Harm() | Heal():
            return f"{'lose' if isinstance(effect, Harm) else 'regain'} {effect.amount} Grit"
        case GiveStatus() if status := library.statuses.get(effect.status):
            return status_words(status)
        case GiveStatus():
            return titled(effect.status)
        case Cure():
            return f"end {titled(effect.status) or 'harmful statuses'}"
        case Draw():
            return f"draw {counted(effect.cards, 'card')} to the Baize"
        case Restack():
            return "regain Stack the Deck"
        case GiveItem() | TakeItem():
            verb = "gain" if isinstance(effect, GiveItem) else "lose"
            return f"{verb} {titled(effect.item).lower()}"
        case Coin():
            return f"{signed(effect.amount)} coin"
        case SpendHand():
            return f"spend {a_hand(effect.hand)}"
        case Level() | NewSession():
            return "gain a level" if isinstance(effect, Level) else "a new session begins"
        case _:
            assert_never(effect)


def attack_words(attack: FoeAttack) -> str:
    resisted = high_risk(attack.resisted_by.title(), attack.red_black)
    brings = f", brings {titled(attack.status)}" if attack.status else ""
    return f"{capital(attack.name)} ({resisted}{brings})"


def foe_numbers(foe: Foe) -> str:
    more = f" (+{foe.wounds_each} per extra character)" if foe.wounds_each else ""
    return f"{foe.rank.title()}: {counted(foe.wounds, 'Wound')}{more}, Harm {foe.harm}"
