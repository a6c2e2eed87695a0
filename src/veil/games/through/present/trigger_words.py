"""G3: triggers and their effects in plain words, for sheets and offers."""

from typing import assert_never

from veil.core.language.triggers import Trigger, trigger_words, vocabulary_at
from veil.core.language.vocabulary import Vocabulary
from veil.core.language.wording import Voice, formula_words
from veil.core.memo import by_identity
from veil.core.words import capital, listed, name_of
from veil.games.through.model import effects as do
from veil.games.through.model.content import Library
from veil.games.through.model.vocabulary import DICE, SUM

_WHO = {
    "target": "the target",
    "other": "the other",
    "them": "that one",
    "party": "everyone on {} side",
    "friends": "each of {} friends",
    "foes": "every enemy",
    "engaged": "each enemy in {} melee",
}
_POOLS = {"stamina": "Stamina", "magic": "Magic", "flask": "Estus"}


@by_identity
def triggers_words(triggers: do.Triggers, library: Library, voice: Voice) -> str:
    return " ".join(one_trigger_words(each, library, voice) for each in triggers)


def one_trigger_words(trigger: Trigger[do.AnyEffect], library: Library, voice: Voice) -> str:
    words = _Words(library, vocabulary_at(trigger, library.vocabulary()), voice)
    effects = [
        words.of(each, do.reach_in_trigger(each, trigger.when, trigger.who == "enemy"))
        for each in trigger.effects
    ]
    return trigger_words(trigger, effects, library.vocabulary(), voice)


def effect_words(effect: do.AnyEffect, library: Library, voice: Voice = "you") -> str:
    """Outside a trigger: "the target takes 1d6 damage"."""
    return _Words(library, library.vocabulary().including((DICE, SUM)), voice).of(effect, effect.to)


def effects_words(effects: do.Effects, library: Library, voice: Voice = "you") -> str:
    words = listed(effect_words(each, library, voice) for each in effects)
    return words and f"{capital(words)}."


class _Words:
    def __init__(self, library: Library, vocabulary: Vocabulary, voice: Voice) -> None:
        self._library = library
        self._vocabulary = vocabulary
        self._voice = voice
        self._own = "your" if voice == "you" else "its"

    def of(self, effect: do.AnyEffect, to: do.Reach) -> str:
        who = self._voice if to == "self" else _WHO[to].format(self._own)
        match effect:
            case do.Say():
                return f"“{effect.text}”"
            case do.Meet():
                return f"the party meets {effect.who}"
            case do.Summon():
                name, size = name_of(self._library.foes, effect.foe), self._size(effect.amount)[0]
                return self._with(f"{name}{'' if size == '1' else f' ×{size}'} joins in", effect)
            case do.Damage():
                size, less = self._size(effect.amount)
                return self._with(f"the blow does {size} {'less' if less else 'more'}", effect)
            case do.Strike():
                return f"{self._own} weapon strikes {'itself' if who == 'it' else who}"
            case do.Count():
                counter = self._library.counters.get(effect.counter)
                who = "the table" if counter and counter.shared else who
                size, less = self._size(effect.amount)
                name = name_of(self._library.counters, effect.counter)
                verb, rest = "lose" if less else "gain", f"{size} {name}"
            case _:
                verb, rest = self._deed(effect)
        said = f"{who} {verb if who == 'you' else f'{verb}s'} {rest}".strip()
        return self._with(said, effect)

    def _worded(self, written: str) -> tuple[str, bool]:
        """An amount's words, and whether it is below 0 on the face of it."""
        if do.is_roll(written):
            words = written.replace("-", "−")
        else:
            words = formula_words(written, self._vocabulary, self._voice)
        less = words.startswith("−") and not any(sign in words[1:] for sign in "+−")
        return (words[1:] if less else words), less

    def _size(self, written: str) -> tuple[str, bool]:
        """An amount of several words is called X, and spelt out after the effect."""
        words, less = self._worded(written)
        return ("X" if " " in words else words), less

    def _with(self, said: str, effect: do.AnyEffect) -> str:
        words = self._worded(do.amount_in(effect) or "0")[0]
        return f"{said} (X is {words})" if " " in words else said

    def _deed(self, effect: do.OnSomeone) -> tuple[str, str]:
        library, (size, less) = self._library, self._size(do.amount_in(effect) or "0")
        least = "0" if less else size
        match effect:
            case do.Harm() | do.Strike() | do.Damage():
                return "take", f"{least} damage"
            case do.Heal(amount=do.ALL):
                return "heal", "fully"
            case do.Heal():
                return "heal", least
            case do.Kill():
                return "die", ""
            case do.Restore(amount=do.ALL):
                return "regain", f"all {_POOLS[effect.pool]}"
            case do.Restore() | do.Drain():
                verb = "regain" if isinstance(effect, do.Restore) else "lose"
                return verb, f"{least} {_POOLS[effect.pool]}"
            case do.Afflict():
                lasting = {"0": "", "1": " for 1 round"}.get(least, f" for {least} rounds")
                return "become", f"{name_of(library.statuses, effect.status)}{lasting}"
            case do.Cure():
                return "stop", f"being {name_of(library.statuses, effect.status)}"
            case do.Shove():
                return "leave", "melee"
            case do.Forget(memory="any"):
                return "lose", "a memory"
            case do.Forget():
                return "lose", f"the {effect.memory.replace('-', ' ')} memory"
            case do.Compel():
                named = effect.compulsion and name_of(library.compulsions, effect.compulsion)
                return "gain", named or "a compulsion"
            case do.Coin():
                return "lose" if less else "gain", f"{size} coin"
            case _:
                return self._gift(effect)

    def _gift(
        self, effect: do.Give | do.Take | do.Teach | do.Level | do.Engraft | do.Befriend
    ) -> tuple[str, str]:
        library = self._library
        match effect:
            case do.Give():
                return "gain", name_of(library.items, effect.item)
            case do.Take():
                return "lose", name_of(library.items, effect.item)
            case do.Teach():
                return "learn", name_of(library.spells, effect.spell)
            case do.Level():
                return "gain", "a level"
            case do.Engraft():
                return "take", f"the graft of {name_of(library.grafts, effect.graft)}"
            case do.Befriend():
                return "befriend", name_of(library.friends, effect.friend)
            case _:
                assert_never(effect)
