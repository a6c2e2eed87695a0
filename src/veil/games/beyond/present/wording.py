"""Content and Checks in a few plain words."""

from itertools import groupby
from typing import assert_never

from msgspec import Struct

from veil.core.content.rules import Trait, Value, describe
from veil.core.language.triggers import Trigger, trigger_words, vocabulary_at
from veil.core.language.vocabulary import Vocabulary
from veil.core.language.wording import Voice, formula_words
from veil.core.memo import by_identity
from veil.core.pieces.poker import Hand
from veil.core.words import capital, counted, listed, name_of, sentence, signed, titled
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.content import Ability, Bearing, Foe, FoeAttack, Item, Library, Status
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
from veil.games.beyond.model.vocabulary import CARD_TERMS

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
_SET_TO = {
    "target": "Checks need {}",
    "push_wounds": "a pushed attack deals ×{} wounds",
    "push_harm": "a pushed defence that fails costs ×{}",
    "story_push_harm": "a failed push in an adventure costs {} Grit",
}
_SWITCHES: dict[tuple[str, Value], str] = {
    ("may_push", False): "no pushing your luck",
    ("hit_keeps_card", False): "no spare card from a hit",
    ("jokers_pass", False): "Jokers do not pass",
}
_WHO = {
    "ally": "one character",
    "friend": "a friend",
    "them": "they",
    "other": "the other",
    "party": "everyone",
    "foe": "one foe",
    "foes": "every foe",
}
_WHICH = {
    "worst": "least useful",
    "best": "most useful",
    "lowest": "lowest",
    "highest": "highest",
    "random": "random",
    "played": "played",
}
_UNTIL = {
    "conflict": "until a conflict ends",
    "rest": "until a rest",
    "session": "for this session",
    "forever": "until it is lifted",
}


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
    if name in _SET_TO:
        return _SET_TO[name].format(value)
    plainly = _SWITCHES.get((name, value))
    return plainly or f"{_label(name)}: {describe(Rules)[name].words(value)}"


@by_identity
def does(trait: Trait, library: Library) -> str:
    voice: Voice = "it" if isinstance(trait, Foe) else "you"
    triggers = trait.triggers if isinstance(trait, Bearing) else ()
    parts = [trigger_sentence(each, library, voice).removesuffix(".") for each in triggers]
    return ". ".join(map(capital, filter(None, [does_directly(trait, library), *parts])))


@by_identity
def does_directly(trait: Trait, library: Library) -> str:
    """Without its triggers."""
    effects = trait.effects if isinstance(trait, Ability | Item) else ()
    bends = "; ".join(modifiers(trait))
    if isinstance(trait, Foe) and bends:
        bends = f"Against it: {bends}"
    vocabulary = _vocabulary(library).including(CARD_TERMS)
    parts = [*effect_words(effects, library, vocabulary), bends]
    if isinstance(trait, Ability) and trait.condition:
        parts.insert(0, f"only if {formula_words(trait.condition, vocabulary)}")
    return ". ".join(map(capital, filter(None, parts)))


@by_identity
def _vocabulary(library: Library) -> Vocabulary:
    return library.vocabulary()


def trigger_sentence(trigger: Trigger[AnyEffect], library: Library, voice: Voice = "you") -> str:
    vocabulary = _vocabulary(library)
    known = vocabulary_at(trigger, vocabulary)
    effects = [
        _with_subject(each, _effect(each, library, known, voice))
        for each in trigger.effects
        if not isinstance(each, do.Say) or len(trigger.effects) == 1
    ]
    return trigger_words(trigger, effects, vocabulary, voice)


def _with_subject(effect: AnyEffect, phrase: str) -> str:
    """For anyone but the bearer, "lose 1 Grit" becomes "the other loses 1 Grit"."""
    whom = getattr(effect, "to", "self")
    if whom not in _WHO:
        return phrase
    verb, _, rest = f"{_missing_verb(effect)} {phrase}".strip().partition(" ")
    if whom != "them":
        verb = "has" if verb == "have" else f"{verb}s"
    return f"{_WHO[whom]} {verb} {rest}"


def _missing_verb(effect: AnyEffect) -> str:
    """For those whose phrase is only a thing, such as "2 wounds"."""
    match effect:
        case Wound() | Harm(to="foe" | "foes"):
            return "take"
        case Stagger():
            return "have"
        case GiveStatus():
            return "become"
        case Coin():
            return "get"
    return ""


def effect_words(
    effects: do.Effects,
    library: Library,
    vocabulary: Vocabulary | None = None,
    voice: Voice = "you",
) -> list[str]:
    """One phrase for each run of effects on the same people."""
    known = vocabulary or _vocabulary(library)
    told = [each for each in effects if not isinstance(each, do.Say)]
    return [
        (f"{_WHO[whom]}: " if whom in _WHO else "")
        + ", ".join(_effect(each, library, known, voice) for each in alike)
        for whom, alike in groupby(told, lambda each: getattr(each, "to", "self"))
    ]


def _effect(effect: AnyEffect, library: Library, vocabulary: Vocabulary, voice: Voice) -> str:
    written = do.amount_in(effect)
    amount = _Amount(
        written if isinstance(written, int) else formula_words(written, vocabulary, voice)
    )
    match effect:
        case Level() | NewSession():
            return "gain a level" if isinstance(effect, Level) else "a new session begins"
        case Restack():
            return "regain Stack the Deck"
        case do.Learn():
            return f"learn {name_of(library.abilities, effect.ability)}"
        case do.Summon():
            name = name_of(library.foes, effect.foe)
            if isinstance(written, str):
                return f"summon {name} (as many as {amount.said})"
            return f"summon {name}" if written == 1 else f"summon {name} ×{amount.said}"
        case do.Say():
            return f"“{effect.text}”"
    if isinstance(effect, do.OnResult):
        return _on_result(effect, amount)
    if isinstance(effect, do.OnAnyone):
        on_foe = effect.to in ("foe", "foes") or (effect.to, voice) == ("self", "it")
        return _on_anyone(effect, amount, library, on_foe)
    return _on_holdings(effect, amount, library)


class _Amount(Struct, frozen=True):
    said: int | str

    @property
    def is_loss(self) -> bool:
        return isinstance(self.said, int) and self.said < 0

    def of(self, one: str, many: str = "") -> str:
        many = many or f"{one}s"
        if isinstance(self.said, int):
            return counted(abs(self.said), one, many)
        return f"{many} equal to {self.said}" if " " in self.said else f"{self.said} {many}"


def _on_anyone(effect: do.OnAnyone, amount: _Amount, library: Library, on_foe: bool) -> str:
    match effect:
        case Wound():
            return amount.of("wound")
        case Stagger():
            return f"{amount.of('attack')} lost"
        case Harm():
            return amount.of("wound") if on_foe else f"lose {amount.of('Grit', 'Grit')}"
        case Heal(amount=do.ALL) if not on_foe:
            return "regain all Grit"
        case Heal():
            return f"mend {amount.of('wound')}" if on_foe else f"regain {amount.of('Grit', 'Grit')}"
        case GiveStatus():
            status = library.statuses.get(effect.status)
            return status_words(status) if status else titled(effect.status)
        case Cure():
            return f"end {name_of(library.statuses, effect.status) or 'harmful statuses'}"
        case do.Counter():
            name = name_of(library.counters, effect.counter)
            return f"{'lose' if amount.is_loss else 'gain'} {amount.of(name, name)}"
        case _:
            assert_never(effect)


def _on_holdings(effect: do.OnBaize | do.OnBelongings, amount: _Amount, library: Library) -> str:
    match effect:
        case Draw():
            return f"draw {amount.of('card')} to the Baize"
        case do.Discard() if amount.said == describe(Rules)["baize_size"].high:
            return "discard the whole Baize"
        case do.Discard():
            return f"discard {amount.of(f'{_WHICH[effect.which]} card')}"
        case do.StealCard():
            return f"have {amount.of(f'{_WHICH[effect.which]} card')} stolen"
        case do.PassCard():
            source = "" if effect.which == "played" else " from your Baize"
            return f"take {amount.of(f'{_WHICH[effect.which]} card')}{source}"
        case GiveItem() | TakeItem():
            verb = "gain" if isinstance(effect, GiveItem) else "lose"
            return f"{verb} {name_of(library.items, effect.item)}"
        case Coin():
            plain = isinstance(effect.amount, int)
            return f"{signed(do.known(effect.amount))} coin" if plain else amount.of("coin", "coin")
        case SpendHand():
            return f"spend {a_hand(effect.hand)}"
        case _:
            assert_never(effect)


def _on_result(effect: do.OnResult, amount: _Amount) -> str:
    match effect:
        case do.Succeed():
            return "the Check is a critical" if effect.critical else "the Check passes"
        case do.Fail():
            return "the Check fails"
        case do.Bonus():
            return f"the total {'loses' if amount.is_loss else 'gains'} {amount.of('point')}"
        case do.MoreWounds():
            return f"a hit deals {amount.of('fewer wound' if amount.is_loss else 'more wound')}"
        case do.MoreHarm():
            grit = "less Grit" if amount.is_loss else "more Grit"
            return f"a failure costs {amount.of(grit, grit)}"
        case _:
            assert_never(effect)


def attack_words(attack: FoeAttack, library: Library) -> str:
    resisted = high_risk(attack.resisted_by.title(), attack.red_black)
    brings = f", brings {name_of(library.statuses, attack.status)}" if attack.status else ""
    return f"{capital(attack.name)} ({resisted}{brings})"


def foe_numbers(foe: Foe) -> str:
    more = f" (+{foe.wounds_each} per extra character)" if foe.wounds_each else ""
    return f"{foe.rank.title()}: {counted(foe.wounds, 'Wound')}{more}, Harm {foe.harm}"
