"""The words that one game lets a designer use."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

Kind = Literal["number", "truth", "word"]


class Term(Struct, frozen=True):
    """Something that a condition or an amount can ask about."""

    id: str
    words: str
    """As it stands in a sentence: "the margin", "Grit", "the Check was pushed"."""
    kind: Kind = "number"
    personal: bool = False
    """Each character or foe has their own, so it can follow `my` or `the target's`."""
    choices: tuple[str, ...] = ()
    """What a term of the kind "word" can be."""
    denied: str = ""
    """A truth's opposite: "the Check was not pushed"."""
    text: str = ""
    """For the reference, when the words leave a doubt."""


class Moment(Struct, frozen=True):
    """Something that happens in play, which a trigger's `when` can name."""

    id: str
    you: str
    """Completes "When you …": "fail a Check on purpose". Empty when it befalls everyone."""
    someone: str
    """Completes "When a friend …", or "When …" if it befalls everyone."""
    terms: tuple[Term, ...] = ()
    """What is known only then."""
    parting: bool = False
    """Its triggers fire even though their bearer has fallen."""


class Vocabulary(Struct, frozen=True):
    terms: Mapping[str, Term]
    facts: frozenset[str] = frozenset()
    moments: Mapping[str, Moment] = {}

    def including(self, terms: Iterable[Term] = (), facts: Iterable[str] = ()) -> "Vocabulary":
        more = {term.id: term for term in terms}
        return Vocabulary({**self.terms, **more}, self.facts.union(facts), self.moments)
