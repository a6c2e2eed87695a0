"""Two people's edits of one text, put together so that neither is lost."""

import re
from collections.abc import Iterator

from diff_match_patch.diff_match_patch import diff_match_patch

from veil.core.refusal import Refusal
from veil.core.words import MAX_TEXT

# A sentence is the unit: mixing two people's words within one would say what neither wrote.
_SENTENCE = re.compile(r".*?(?:\n|[.!?…]\s|[。！？])\s*")
_PATIENCE = 0.05
"""Seconds. Past this the comparison is coarser, which can repeat a sentence but loses none."""


def merged(base: str, theirs: str, mine: str, field: str = "") -> str:
    """`base` with both sets of changes. Where both changed one sentence, theirs comes first."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    text = "".join(_woven(*(_SENTENCE.findall(f"{each}\n") for each in (base, theirs, mine))))
    if len(text := text.strip()) > MAX_TEXT:
        cause = f"With what was saved meanwhile, this is over {MAX_TEXT:,} characters. Shorten it."
        raise Refusal(cause, field)
    return text


def _woven(base: list[str], theirs: list[str], mine: list[str]) -> Iterator[str]:
    their_places, my_places = _places(base, theirs), _places(base, mine)
    their_old, my_old = set(their_places.values()), set(my_places.values())
    shared = [(n, their_places[n], my_places[n]) for n in their_places if n in my_places]
    their_next = my_next = 0
    for n, their_at, my_at in [*shared, (len(base), len(theirs), len(mine))]:
        added = [theirs[at] for at in range(their_next, their_at) if at not in their_old]
        said = {each.strip() for each in added}
        yield from added
        for at in range(my_next, my_at):
            if at not in my_old and mine[at].strip() not in said:
                yield mine[at]
        if n < len(base):
            yield theirs[their_at] if mine[my_at] == base[n] else mine[my_at]
        their_next, my_next = their_at + 1, my_at + 1


def _places(base: list[str], edited: list[str]) -> dict[int, int]:
    """Where each sentence of `base` that survives now stands."""
    letters: dict[str, str] = {}
    before, after = (
        "".join(letters.setdefault(each.strip(), chr(len(letters))) for each in sentences)
        for sentences in (base, edited)
    )
    differ = diff_match_patch()
    differ.Diff_Timeout = _PATIENCE
    places: dict[int, int] = {}
    old = new = 0
    for change, run in differ.diff_main(before, after, checklines=False):
        if change == differ.DIFF_EQUAL:
            places |= {old + n: new + n for n in range(len(run))}
        if change != differ.DIFF_INSERT:
            old += len(run)
        if change != differ.DIFF_DELETE:
            new += len(run)
    return places
