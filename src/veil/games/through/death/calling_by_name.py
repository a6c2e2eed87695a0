"""T9: whom a line of talk calls by name."""

import re
from collections.abc import Iterable

from veil.core.words import plain

_TITLES = frozenset(
    """
    abbess abbot aunt baron baroness big black blind brother captain count countess cousin dame
    doctor dr duchess duke elder father friar good granny grey king lady little lord mad madam
    master miss mistress mother mr mrs ms old poor prince princess queen red saint ser sergeant sir
    sister st uncle white widow young
    """.split()  # noqa: SIM905 (as a list, it would take a line a word)
)
_PARTICLES = frozenset(("the", "of", "de", "la", "le", "du", "van", "von", "and"))
_DETERMINERS = "a|an|the|my|your|his|her|our|their|some"
# Chinese, Japanese and Thai put no spaces around a name.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff]")


def called(text: str, names: Iterable[str]) -> set[str]:
    """Those of `names` that `text` says, in full or by a part that is no title."""
    # "My pike" is a thing, and "my Pike" a person.
    common = rf"\b(?i:{_DETERMINERS}) (\w+)"
    things = {word for word in re.findall(common, text) if word.islower()}
    rest, found, longest_first = plain(text), set(), sorted(names, key=len, reverse=True)
    for name in longest_first:
        # A name said in full is used up, so that "Ana 2" does not also call Ana.
        rest, times = _pattern(plain(name), things).subn(" ", rest)
        if times:
            found.add(name)
    for name in longest_first:
        if any(_pattern(part, things).search(rest) for part in _parts(name)):
            found.add(name)
    return found


def _parts(name: str) -> list[str]:
    """`Brother Anselm the Bold` has the one part, `anselm`."""
    parts: list[str] = []
    for word in re.split(r"[\s.,]+", plain(name)):
        if word in ("the", "of") and parts:
            break
        if len(word) > 1 and not (word.isdigit() or word in _TITLES or word in _PARTICLES):
            parts.append(word)
    return parts


def _pattern(name: str, things: set[str]) -> re.Pattern[str]:
    if _UNSPACED.search(name):
        return re.compile(re.escape(name))
    bare = "".join(rf"(?<!\b{word} )" for word in _DETERMINERS.split("|")) if name in things else ""
    return re.compile(rf"{bare}(?<!\w){re.escape(name)}(?!\w)")
