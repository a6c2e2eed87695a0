"""Content and Checks in a few plain words."""

from veil.beyond.attributes import ATTRIBUTES
from veil.beyond.checks import capital
from veil.beyond.content import Ability, Foe, FoeAttack, Item, Library, Status
from veil.beyond.effects import (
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
from veil.beyond.rules import Rules
from veil.beyond.state import Trial
from veil.core.memo import by_identity
from veil.core.poker import Hand
from veil.core.rules import Trait, Value, describe
from veil.core.words import counted, listed, signed, titled

_SHORT: dict[str, str] = {
    **{attribute: attribute.title() for attribute in ATTRIBUTES},
    "grit": "Grit",
    "armour": "armour",
    "target": "to the target number",
    "extra_wounds": "to wounds dealt",
    "extra_harm": "Harm from foes",
    "baize_size": "Baize size",
    "suit_worth": "to the suit bonus",
    "stacks": "Stack the Deck each session",
    "recovery": "Grit after a conflict",
    "session_cards": "to the cards dealt each session",
}
_WHOM = {
    "self": "",
    "ally": " for anyone",
    "party": " for everyone",
    "foe": " for one foe",
    "foes": " for every foe",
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


def title_of(trial: Trial) -> str:
    """Such as "Red/Black Health Check" or "Attack on Ghoul"."""
    if trial.purpose == "attack":
        return f"{'Pushed attack' if trial.pushed else 'Attack'} on {trial.foe}"
    tested = trial.attribute.title()
    if trial.purpose == "defence":
        kind = "Pushed " if trial.pushed else "Red/Black " * trial.red_black
        return f"{kind}{tested} defence against {trial.foe}"
    name = f"Aspect Check ({tested})" if trial.aspect else f"{tested} Check"
    return "Red/Black " * trial.red_black + name


def in_a_sentence(trial: Trial) -> str:
    title = title_of(trial)
    return title[0].lower() + title[1:] if title.startswith(("Attack", "Pushed")) else title


def at_stake(trial: Trial) -> str:
    """A sentence to follow another, or nothing."""
    lead = "The aim" if trial.purpose == "story" else "At stake"
    return f" {lead}: {sentence(trial.stakes)}" if trial.stakes else ""


def lasting(status: Status, left: int) -> str:
    if status.lasts == "check":
        return "for the next Check" if left == 1 else f"for {left} Checks"
    if status.lasts == "round":
        return "for this round" if left == 1 else f"for {left} rounds"
    return _UNTIL[status.lasts]


def modifiers(trait: Trait) -> list[str]:
    added = [
        f"{signed(step)} {_SHORT.get(name) or 'to ' + _label(name)}"
        for name, step in trait.add.items()
    ]
    return [*(_setting(name, value) for name, value in trait.set.items()), *added]


def _label(name: str) -> str:
    label = describe(Rules)[name].label
    return label if name.endswith("_slots") else label[0].lower() + label[1:]


def _setting(name: str, value: Value) -> str:
    if name == "weapon_wounds":
        return f"deals {counted(int(value), 'wound')}"
    if name == "target":
        return f"Checks need {value}"
    return f"{_label(name)}: {describe(Rules)[name].words(value)}"


@by_identity
def does(trait: Trait, library: Library) -> str:
    effects = trait.effects if isinstance(trait, Ability | Item) else ()
    bends = "; ".join(modifiers(trait))
    if isinstance(trait, Foe) and bends:
        return f"Against it: {bends}"
    return capital("; ".join(filter(None, [*(_effect(each, library) for each in effects), bends])))


def _effect(effect: AnyEffect, library: Library) -> str:
    if isinstance(effect, NewSession):
        return "a new session begins"
    whom = _WHOM[effect.to]
    match effect:
        case Wound() | Stagger():
            foe = "one foe" if effect.to == "foe" else "every foe"
            if isinstance(effect, Wound):
                return f"{counted(effect.amount, 'wound')} to {foe}"
            return f"{foe} loses {counted(effect.attacks, 'attack')}"
        case Harm() | Heal():
            return f"{'lose' if isinstance(effect, Harm) else 'regain'} {effect.amount} Grit{whom}"
        case GiveStatus() if status := library.statuses.get(effect.status):
            bends = ", ".join([*modifiers(status), lasting(status, status.times)])
            return f"{status.name}{whom} ({bends})"
        case GiveStatus():
            return f"{titled(effect.status)}{whom}"
        case Cure():
            return f"end {titled(effect.status) or 'every harmful status'}{whom}"
        case Draw():
            return f"draw {counted(effect.cards, 'card')} to the Baize{whom}"
        case Restack():
            return f"regain Stack the Deck{whom}"
        case GiveItem() | TakeItem():
            verb = "gain" if isinstance(effect, GiveItem) else "lose"
            return f"{verb} {titled(effect.item).lower()}{whom}"
        case Coin():
            return f"{signed(effect.amount)} coin{whom}"
        case Level() | SpendHand():
            deed = "gain a level" if isinstance(effect, Level) else f"spend {a_hand(effect.hand)}"
            return deed + whom


def attack_words(attack: FoeAttack) -> str:
    resisted = "Red/Black " * attack.red_black + attack.resisted_by.title()
    brings = f", brings {titled(attack.status)}" if attack.status else ""
    return f"{capital(attack.name)} ({resisted}{brings})"


def foe_numbers(foe: Foe) -> str:
    wounds = f"{foe.wounds} Wounds" + f" (+{foe.wounds_each} a companion)" * bool(foe.wounds_each)
    return f"{foe.rank.title()}: {wounds}, Harm {foe.harm}"
