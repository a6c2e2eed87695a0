"""A condition or an amount in plain words, for a sheet."""

from typing import Literal, assert_never

from veil.core.language.formulas import (
    Arithmetic,
    Comparison,
    Dice,
    Fact,
    Formula,
    Joined,
    Name,
    Not,
    Number,
    Whose,
)
from veil.core.language.parsing import parse
from veil.core.language.vocabulary import Vocabulary
from veil.core.words import listed

Voice = Literal["you", "it"]
"""A character's traits speak to their player, and a foe's speak of the foe."""

_PEOPLE = {"them": "they", "other": "the other", "party": "anyone", "foes": "any foe"}
_OWNERS = {
    "you": "your",
    "it": "its",
    "them": "their",
    "other": "the other's",
    "party": "the party's",
    "foes": "the foes'",
}
# By verb: after "you" or "they" and after anyone else, first affirmed and then denied.
_VERBS = {
    "is": ("are", "is", "are not", "is not"),
    "has": ("have", "has", "do not have", "does not have"),
    "holds": ("hold", "holds", "do not hold", "does not hold"),
    "forgot": ("have forgotten", "has forgotten", "remember", "remembers"),
}
_RELATIONS = {"=": "", "<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def formula_words(written: int | str, vocabulary: Vocabulary, voice: Voice = "you") -> str:
    formula = Number(written) if isinstance(written, int) else parse(written)
    return _Wording(vocabulary, voice).of(formula)


class _Wording:
    def __init__(self, vocabulary: Vocabulary, voice: Voice) -> None:
        self._terms = vocabulary.terms
        self._voice = voice

    def of(self, formula: Formula, denied: bool = False) -> str:
        match formula:
            case Number():
                return str(formula.value).replace("-", "−")
            case Name():
                return self._name(formula, denied)
            case Dice(count=Number() as count):
                return f"{count.value}{formula.die}"
            case Dice():
                return f"({self.of(formula.count)}){formula.die}"
            case Arithmetic():
                return self._arithmetic(formula)
            case Comparison():
                link = "is not" if denied else "is"
                right = listed(self._compared_with(formula), "or")
                return f"{self.of(formula.left)} {link} {_RELATIONS[formula.relation]}{right}"
            case Fact():
                return self._fact(formula, denied)
            case Not():
                return self.of(formula.part, not denied)
            case Joined():
                by = {"and": "or", "or": "and"}[formula.by] if denied else formula.by
                return f" {by} ".join(self._claim(part, denied) for part in formula.parts)
            case _:
                assert_never(formula)

    def _compared_with(self, comparison: Comparison) -> list[str]:
        """In “suit is hearts”, hearts is a plain word, though a term has that name too."""
        term = self._terms.get(comparison.left.id) if isinstance(comparison.left, Name) else None
        words = term.choices if term else ()
        return [
            each.id.replace("-", " ")
            if isinstance(each, Name) and each.id in words
            else self.of(each)
            for each in comparison.right
        ]

    def _claim(self, part: Formula, denied: bool) -> str:
        inner = part
        while isinstance(inner, Not):
            inner = inner.part
        words = self.of(part, denied)
        return f"({words})" if isinstance(inner, Joined) else words

    def _person(self, whose: Whose | None) -> str:
        return self._voice if whose in ("me", None) else str(whose)

    def _name(self, name: Name, denied: bool) -> str:
        term = self._terms.get(name.id)
        words = term.words if term else name.id.replace("-", " ")
        if denied:
            return term.denied if term and term.denied else f"not {words}"
        return f"{_OWNERS[self._person(name.whose)]} {words}" if term and term.personal else words

    def _fact(self, fact: Fact, denied: bool) -> str:
        person = self._person(fact.whose)
        plural, singular = _VERBS[fact.verb][2:] if denied else _VERBS[fact.verb][:2]
        verb = plural if person in ("you", "them") else singular
        word = fact.word.replace("-", " ")
        if denied and fact.whose in ("party", "foes"):
            nobody = "nobody" if fact.whose == "party" else "no foe"
            return f"{nobody} {_VERBS[fact.verb][1]} {word}"
        return f"{_PEOPLE.get(person, person)} {verb} {word}"

    def _arithmetic(self, formula: Arithmetic) -> str:
        left, right = self._operand(formula.left), self._operand(formula.right)
        match formula:
            case Arithmetic("min" | "max"):
                extreme = "lower" if formula.operator == "min" else "higher"
                return f"the {extreme} of {left} and {right}"
            case Arithmetic("/", right=Number(2)):
                return f"half {left}"
            case Arithmetic("*", left=Number(2)):
                return f"twice {right}"
            case Arithmetic("-", left=Number(0)):
                return f"−{right}"
            case Arithmetic("+" | "-", left=Arithmetic("min" | "max")):
                pass  # Without its brackets, what follows would read as part of it.
            case Arithmetic("+" | "-"):
                return f"{self.of(formula.left)} {_SIGNS[formula.operator]} {right}"
        return f"{left} {_SIGNS[formula.operator]} {right}"

    def _operand(self, part: Formula) -> str:
        return f"({self.of(part)})" if isinstance(part, Arithmetic) else self.of(part)
