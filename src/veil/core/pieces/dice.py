"""Dice notation: `2d10+1`, `(d6+2)*2`, `4d6kh3`, `2d6[fire]+1 for the door`.

The forms are those of Roll20 and Avrae. Whatever else looks like a rule for the dice is refused,
since to take it for a label would roll something that was not meant.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.refusal import Refusal
from veil.core.words import one_line, plain, quoted

MAX_DICE = 1_000
MAX_NUMBER = 1_000_000
MAX_NOTATION = 200
MAX_BRACKETS = 10
MAX_TOTAL = 2 * MAX_DICE * MAX_NUMBER**2

Span = tuple[int, int]
"""The least and the most that something can come to."""


class Die(Struct, frozen=True, omit_defaults=True):
    """A die to show. Face 0 has not been rolled; `counts` is false for one that was passed over."""

    sides: Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
    face: Annotated[int, Meta(ge=0, le=MAX_NUMBER)] = 0
    counts: bool = True


class Rolled(Struct, frozen=True):
    total: int
    dice: tuple[Die, ...]


class Dropped(Struct, frozen=True):
    """How many of the lowest and of the highest results do not count."""

    lowest: int = 0
    highest: int = 0

    def kept(self, results: Sequence[int]) -> list[int]:
        """The places of the results that count."""
        ranked = sorted(range(len(results)), key=results.__getitem__)
        return ranked[self.lowest : len(results) - self.highest]

    def total(self, results: Sequence[int]) -> int:
        return sum(results[place] for place in self.kept(results))

    def written(self, count: int) -> str:
        if self.lowest and self.highest:
            return f"dl{self.lowest}dh{self.highest}"
        if self.lowest:
            return f"kh{count - self.lowest}"
        return f"kl{count - self.highest}" if self.highest else ""


class Pool(Struct, frozen=True):
    """`count` dice of `sides` or, with no sides, the number `count` itself."""

    count: int
    sides: int = 0
    dropped: Dropped | None = None
    label: str = ""

    @property
    def kept(self) -> int:
        return self.count - (self.dropped.lowest + self.dropped.highest if self.dropped else 0)

    def throw(self, chance: Chance, by: str, why: str) -> Rolled:
        if not self.sides:
            return Rolled(self.count, ())
        faces = chance.dice(self.count, self.sides, by, why)
        if self.dropped is None:
            return Rolled(sum(faces), shown(self.sides, faces))
        kept = set(self.dropped.kept(faces))
        dice = tuple(Die(self.sides, face, place in kept) for place, face in enumerate(faces))
        return Rolled(self.dropped.total(faces), dice)

    def span(self) -> Span:
        return self.kept, self.kept * (self.sides or 1)

    def __str__(self) -> str:
        body = f"{self.count}d{self.sides}" if self.sides else str(self.count)
        return body + _suffix(self, self.count)


class Group(Struct, frozen=True):
    """Brackets around one roll, or around several that are added up."""

    rolls: "tuple[Roll, ...]"
    dropped: Dropped | None = None
    label: str = ""

    def total(self, results: Sequence[int]) -> int:
        return self.dropped.total(results) if self.dropped else sum(results)

    def throw(self, chance: Chance, by: str, why: str) -> Rolled:
        thrown = [roll.throw(chance, by, why) for roll in self.rolls]
        totals = [each.total for each in thrown]
        kept = (self.dropped or Dropped()).kept(totals)
        dice = [
            Die(die.sides, die.face, die.counts and place in kept)
            for place, each in enumerate(thrown)
            for die in each.dice
        ]
        return Rolled(self.total(totals), tuple(dice))

    def span(self) -> Span:
        least, most = zip(*(roll.span() for roll in self.rolls), strict=True)
        return self.total(least), self.total(most)

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.rolls))}){_suffix(self, len(self.rolls))}"


Factor = Pool | Group


def _suffix(factor: Factor, count: int) -> str:
    keeping = factor.dropped.written(count) if factor.dropped else ""
    return f"{keeping}[{factor.label}]" if factor.label else keeping


class Step(Struct, frozen=True):
    """Multiplies by `factor`, or divides by it. A divisor is always a number above 0."""

    factor: Factor
    divides: bool = False

    def worth(self, so_far: int, by: int) -> int:
        return so_far // by if self.divides else so_far * by  # G2: division rounds down


class Term(Struct, frozen=True):
    """The sign belongs to `first`, so that `−d6/2` rounds down too."""

    sign: int
    first: Factor
    steps: tuple[Step, ...] = ()

    @property
    def factors(self) -> list[Factor]:
        return [self.first, *(step.factor for step in self.steps)]

    def span(self) -> Span:
        ends = [self.sign * end for end in self.first.span()]
        for step in self.steps:
            others = step.factor.span()
            ends = [step.worth(end, by) for end in (min(ends), max(ends)) for by in others]
        return min(ends), max(ends)

    def __str__(self) -> str:
        steps = "".join(f"{'/' if step.divides else '×'}{step.factor}" for step in self.steps)
        return f"{'−' if self.sign < 0 else '+'}{self.first}{steps}"


class Roll(Struct, frozen=True):
    terms: tuple[Term, ...]

    def throw(self, chance: Chance, by: str = "", why: str = "") -> Rolled:
        total = 0
        dice: tuple[Die, ...] = ()
        for term in self.terms:
            rolled = term.first.throw(chance, by, why)
            worth = term.sign * rolled.total
            dice += rolled.dice
            for step in term.steps:
                rolled = step.factor.throw(chance, by, why)
                worth = step.worth(worth, rolled.total)
                dice += rolled.dice
            total += worth
        return Rolled(total, dice)

    def span(self) -> Span:
        least, most = zip(*(term.span() for term in self.terms), strict=True)
        return sum(least), sum(most)

    def pools(self) -> Iterator[Pool]:
        """Every pool of dice, in the order in which they are thrown."""
        for factor in (factor for term in self.terms for factor in term.factors):
            if isinstance(factor, Group):
                for roll in factor.rolls:
                    yield from roll.pools()
            elif factor.sides:
                yield factor

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+")


def parse_faces(text: str, sides: int) -> tuple[int, ...]:
    """Reads the faces of real dice: `2 2 5` or `2, 2, 5`."""
    words = re.findall(r"[^\s,;+&/\[\]]+", re.sub(r"\band\b", " ", plain(text)))
    if len(words) > MAX_DICE:
        raise Refusal(f"A roll has at most {MAX_DICE:,} dice.", "dice")
    # A real d10 shows its 10 as 0, and a pair of them shows 100 as 00 and 0.
    least = 0 if sides in (10, 100) else 1
    for word in words:
        if not re.fullmatch("[0-9]{1,7}", word) or not least <= int(word) <= sides:
            raise Refusal(f"A d{sides} shows 1 to {sides}, not {quoted(word)}.", "dice")
    return tuple(int(word) or sides for word in words)


def face_words(die: Die) -> str:
    return str(die.face) if die.counts else f"a dropped {die.face}"


def shown(sides: int, faces: Iterable[int]) -> tuple[Die, ...]:
    return tuple([Die(sides, face) for face in faces])


_CLOSING = {"(": r"\)", "{": r"\}", "[[": r"\]\]"}
_KEEPING = r" ?([kdp][hl])(?: ?([0-9]+)|(?![^\W\d]))|([kd])([0-9]+)"
_UNKNOWN_RULE = re.compile(
    r" ?(?:[!<>=]|(?:r[roa]?|e|m[ia]|c[sf]|[kpf])[<>=hl]?[0-9<>=])|(?:r[ro]?|s[ad]?)\b"
)
_MORE_DICE = re.compile(
    r"^(?:[0-9]|d[0-9%]|[-+*×/÷,.()\[\]{}])|(?:[+*×]| -) ?(?:[0-9]|d[0-9%])"
    r"|^(?:plus|minus|times|and|x) (?:[0-9]|d[0-9%])|^(?:keep|drop) (?:the )?(?:[0-9]|high|low)"
)


class _Reader:
    def __init__(self, text: str, labels: bool) -> None:
        if len(text) > MAX_NOTATION:
            raise Refusal(f"A roll is written in at most {MAX_NOTATION} characters.")
        self.typed, self.labels = one_line(text), labels
        # Letter for letter, so that a label can be cut from what was typed.
        self.text = "".join(plain(c) if len(plain(c)) == 1 else c for c in self.typed)
        self.place = 0
        self.dice = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.compile(pattern).match(self.text, self.place):
            self.place = match.end()
        return match

    def puzzled(self) -> Refusal:
        if re.search(r"(?:^|[\d (+-])d ?(?:[)+-]|$)", self.text):
            cause = "does not say how many sides the die has, as in 2d6"
        elif self.text.count("(") != self.text.count(")"):
            cause = "has a bracket without its partner"
        else:
            cause = "is not a roll; write one as 2d10+1, 4d6kh3 or (d6+2)*2"
        return Refusal(f"{quoted(self.typed)} {cause}.")

    def whole(self) -> Roll:
        roll = self.roll(0)
        if max(map(abs, roll.span())) > MAX_TOTAL:
            raise Refusal(f"A roll comes to at most {MAX_TOTAL:,}.")
        if _UNKNOWN_RULE.match(self.text, self.place):
            rule = quoted(self.typed[self.place :])
            raise Refusal(
                f"Veil cannot roll {rule}: it keeps and drops dice, as in 4d6kh3, but does not "
                "reroll, explode, sort or count them."
            )
        return roll

    def roll(self, depth: int) -> Roll:
        if depth > MAX_BRACKETS:
            raise Refusal(f"A roll's brackets go at most {MAX_BRACKETS} deep.")
        terms: list[Term] = []
        # Two signs come from a sheet's negative bonus, as in 1d20+-1.
        while (signs := self.take(r"(?: ?[+-]){1,2}")) or not terms:
            sign = -1 if signs and signs[0].count("-") == 1 else 1
            terms.append(Term(sign, self.factor(depth), self.steps(depth)))
        return Roll(tuple(terms))

    def steps(self, depth: int) -> tuple[Step, ...]:
        steps = []
        while operator := self.take(r" ?(?:[*×]|x(?= ?(?:[0-9(]|d[0-9%]))|(//?|÷))"):
            factor, divides = self.factor(depth), bool(operator[1])
            if divides and (isinstance(factor, Group) or factor.sides):
                raise Refusal("A roll can be divided only by a plain number.")
            if divides and factor.span() == (0, 0):
                raise Refusal("A roll cannot be divided by 0.")
            steps.append(Step(factor, divides))
        return tuple(steps)

    def factor(self, depth: int) -> Factor:
        factor: Factor
        if opening := self.take(r" ?(\(|\{|\[\[)"):
            factor = self.group(_CLOSING[opening[1]], depth + 1)
        elif dice := self.take(r" ?([0-9]*) ?d ?([0-9]+|%)"):
            factor = self.pool(int(dice[1] or 1), int(dice[2].replace("%", "100")))
        elif number := self.take(r" ?([0-9]+)"):
            factor = Pool(_within_limit(int(number[1])))
        else:
            raise self.puzzled()
        if self.labels and (label := self.take(r" ?\[([^\[\]]*)\]")):
            factor = replace(factor, label=self.typed[slice(*label.span(1))].strip())
        return factor

    def pool(self, count: int, sides: int) -> Pool:
        if sides == 0:
            raise Refusal("A die has one side or more.")
        if count == 0:
            raise Refusal("A roll needs at least one die of each kind that it names.")
        self.dice += count
        if self.dice > MAX_DICE:
            raise Refusal(f"A roll has at most {MAX_DICE:,} dice.")
        return Pool(count, _within_limit(sides), self.dropped(count))

    def group(self, closing: str, depth: int) -> Factor:
        rolls = [self.roll(depth)]
        while self.take(" ?,"):
            rolls.append(self.roll(depth))
        if not self.take(f" ?{closing}"):
            raise self.puzzled()
        if rolls[1:] or not re.compile(_KEEPING).match(self.text, self.place):
            return Group(tuple(rolls), self.dropped(len(rolls)))
        match rolls[0].terms:
            case [Term(1, Pool(dropped=None) as pool, ())] if pool.sides:
                return replace(pool, dropped=self.dropped(pool.count))
        raise Refusal("To keep or drop whole rolls, put commas between them, as in (d8, 2d4)kh1.")

    def dropped(self, count: int) -> Dropped | None:
        lowest = highest = 0
        while rule := self.take(_KEEPING):
            kind, number = rule[1] or rule[3], int(rule[2] or rule[4] or 1)
            if kind.startswith("k"):
                number = max(count - lowest - highest - number, 0)
            if kind in ("k", "kh", "d", "dl", "pl"):
                lowest += number
            else:
                highest += number
            if lowest + highest >= count:
                raise Refusal(f"{quoted(self.typed)} would leave no dice to count.")
        return Dropped(lowest, highest) if lowest or highest else None

    def label(self) -> str:
        marked = self.take(r" ?[#\\] ?")
        if not marked and not self.take(r"[,:;]? |$"):
            raise self.puzzled()
        if not marked and _MORE_DICE.search(self.text[self.place :]):
            if not self.text[self.place].isalpha():
                raise self.puzzled()
            raise Refusal(
                f"{quoted(self.typed[self.place :])} could be a label or more of the roll; write "
                "the whole roll first, as in 4d6kh3+1, and put # before a label."
            )
        return self.typed[self.place :]


def _within_limit(number: int) -> int:
    if number > MAX_NUMBER:
        raise Refusal(f"A die's sides, and any number in a roll, are at most {MAX_NUMBER:,}.")
    return number


@lru_cache(maxsize=512)
def parse_roll(text: str) -> Roll:
    """A roll and nothing else, as in a pack, where a stray word is a slip."""
    reader = _Reader(text, labels=False)
    roll = reader.whole()
    if reader.place < len(reader.text):
        raise reader.puzzled()
    return roll


def parse_labelled(text: str) -> tuple[Roll, str]:
    """A roll as it is typed in a chat, and the words after it."""
    reader = _Reader(text, labels=True)
    roll = reader.whole()
    if edge := reader.take(r" (?:(adv)|dis(?:adv)?)(?:antage)?\b"):
        roll = _twice(roll, Dropped(lowest=1) if edge[1] else Dropped(highest=1))
    return roll, reader.label()


def _twice(roll: Roll, dropped: Dropped) -> Roll:
    """Advantage and disadvantage."""
    term, *others = roll.terms
    match term.first:
        case Pool(count=1, dropped=None) as die if die.sides:
            return Roll((replace(term, first=replace(die, count=2, dropped=dropped)), *others))
    raise Refusal("“adv” and “dis” need a roll that begins with one die, as in d20+3 adv.")


Dice = Annotated[str, Meta(max_length=MAX_NOTATION, extra={"check": parse_roll})]
"""A field that holds a roll or a plain number."""
LabelledDice = Annotated[str, Meta(max_length=MAX_NOTATION, extra={"check": parse_labelled})]
