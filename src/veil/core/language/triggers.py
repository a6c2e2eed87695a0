"""A trigger as it is written: when something happens, if a condition holds, do these effects."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Generic, Literal, TypeVar, cast

from msgspec import Meta, Struct, field

from veil.core.language.checking import condition_mistakes
from veil.core.language.parsing import FormulaText
from veil.core.language.vocabulary import Term, Vocabulary
from veil.core.language.wording import Voice, formula_words
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, listed, plain, quoted, suggest

E = TypeVar("E", covariant=True)

MAX_TRIGGERS = 20
MAX_COUNT = 9_999

Span = Literal["round", "fight", "rest", "session"]
Watched = Literal["me", "friend", "my-side", "enemy", "anyone"]

_TIMES = {"once": 1, "twice": 2}
_LIMIT = re.compile(
    r"(?:(once|twice)|([1-9][0-9]?) times?) (?:an?|per|each|every|in a) "
    r"(round|fight|conflict|rest|session)"
)
_WATCHED = {"friend": "a friend", "my-side": "anyone on {} side", "enemy": "an enemy"}


class Limit(Struct, frozen=True):
    times: int
    span: Span

    def __str__(self) -> str:
        times = {1: "once", 2: "twice"}.get(self.times, f"{self.times} times")
        return f"{times} between rests" if self.span == "rest" else f"{times} a {self.span}"


@lru_cache(maxsize=256)
def parse_limit(text: str) -> Limit | None:
    if not text:
        return None
    match = _LIMIT.fullmatch(re.sub(r"[\s_-]+", " ", plain(text)).strip())
    if match is None:
        example = "“once a fight”, “twice a round” or “3 times a session”"
        raise Refusal(f"{quoted(text)} is not a limit; write one as {example}.")
    span = cast(Span, "fight" if match[3] == "conflict" else match[3])
    return Limit(_TIMES.get(match[1]) or int(match[2]), span)


class Trigger(
    Struct, Generic[E], frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """`E` is a game's effects."""

    when: Annotated[str, Meta(max_length=80, extra={"refers": "", "moment": True})]
    """The moment that it waits for."""
    who: Watched = "me"
    """To whom it must happen, seen from the bearer."""
    condition: FormulaText = field(default="", name="if")
    effects: Annotated[tuple[E, ...], Meta(min_length=1, max_length=10)]
    at_most: Annotated[str, Meta(max_length=80, extra={"check": parse_limit})] = ""
    """Such as “once a fight”, “twice a round”, “once a rest” or “3 times a session”."""
    ask: bool = False
    """Its bearer's player chooses whether it fires. A foe never declines."""
    name: Name | None = None
    """What the log calls it, in place of the name of what carries it."""
    text: Text = ""
    """Shown in place of Veil's own wording."""

    @property
    def limit(self) -> Limit | None:
        return parse_limit(self.at_most)


class Counter(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A number that a pack invents, such as Dread."""

    name: Name
    text: Text = ""
    shared: bool = False
    """One for the whole table, where otherwise each character and foe has their own."""
    start: Annotated[int, Meta(ge=0, le=MAX_COUNT)] = 0
    most: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = MAX_COUNT
    resets: Span | None = None

    def term(self, id: str) -> Term:
        return Term(id, self.name, personal=not self.shared, text=self.text)


def vocabulary_at(trigger: Trigger[E], vocabulary: Vocabulary) -> Vocabulary:
    """What the trigger's condition and amounts may use."""
    moment = vocabulary.moments.get(trigger.when)
    return vocabulary.including(moment.terms if moment else ())


def trigger_mistakes(trigger: Trigger[E], vocabulary: Vocabulary) -> Iterator[str]:
    """All but those of its effects, which only its game knows."""
    moment = vocabulary.moments.get(trigger.when)
    if moment is None:
        # The nearest spelling to “round-starts” is its opposite.
        kin = [id for id in vocabulary.moments if id.startswith(trigger.when.split("-")[0] + "-")]
        choice = f"; choose from {listed(kin, 'or')}."
        hint = choice if kin[1:] else suggest(trigger.when, vocabulary.moments)
        yield f"Nothing in play is called {quoted(trigger.when)}{hint}"
        return
    if not moment.you and trigger.who != "me":
        yield f"“{moment.id}” happens to everyone at once, so leave “who” out."
    yield from condition_mistakes(trigger.condition, vocabulary_at(trigger, vocabulary))


def trigger_words(
    trigger: Trigger[E], effects: Sequence[str], vocabulary: Vocabulary, voice: Voice = "you"
) -> str:
    """One sentence for a sheet. `effects` are the game's words for each, as in "heal 1"."""
    if trigger.text:
        return trigger.text
    parts = [f"When {_happening(trigger, vocabulary, voice)}"]
    if trigger.condition:
        known = vocabulary_at(trigger, vocabulary)
        parts.append(f"if {formula_words(trigger.condition, known, voice)}")
    if trigger.ask and voice == "you":
        parts.append("if you choose")
    limit = f" ({trigger.limit})" if trigger.limit else ""
    return f"{', '.join(parts)}: {listed(effects)}{limit}."


def _happening(trigger: Trigger[E], vocabulary: Vocabulary, voice: Voice) -> str:
    moment = vocabulary.moments.get(trigger.when)
    if moment is None:
        return trigger.when
    if not moment.you:
        return moment.someone
    if trigger.who == "me":
        return f"you {moment.you}" if voice == "you" else f"it {moment.someone}"
    who = _WATCHED.get(trigger.who, "anyone").format("your" if voice == "you" else "its")
    return f"{who} {moment.someone}"
