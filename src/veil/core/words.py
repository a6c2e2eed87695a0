"""Matching words as people type them, and putting them into sentences."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Protocol, TypeVar

from msgspec import Meta

from veil.core.refusal import Refusal

T = TypeVar("T")
W = TypeVar("W", bound=str)

MAX_NAME = 80
MAX_TEXT = 20_000

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, extra={"one_line": True})]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Speech = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT)]

# On a whole page, `str.translate` is many times slower.
_MINUS_SIGNS = re.compile("[−–—‐‑‒]")
_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼʻʹ′`´", "'") | dict.fromkeys("“”„″", '"'))
# Cyrillic and Greek letters that pass for Latin ones, as capitals or as they are.
_TWINS = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")
# Letters, marks and signs that draw nothing, though Unicode does not class them as formatting.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def plain(text: str) -> str:
    """Lower case, with the wide forms and dashes of phone keyboards made ordinary."""
    return _MINUS_SIGNS.sub("-", unicodedata.normalize("NFKC", text)).casefold().strip("\ufeff")


@lru_cache(maxsize=1024)
def slug(text: str) -> str:
    """The form in which words are compared: `Heart Friend` and `heart_friend` are one."""
    return re.sub(r"[\s_-]+", "-", plain(text).strip())


def snake(text: str) -> str:
    """A key as typed, spelt as the name of a field."""
    return slug(text).replace("-", "_")


def game_word(title: str) -> str:
    """`beyond`, from that or from `Beyond the Veil`."""
    return slug(title).removesuffix("-the-veil")


def inked(text: str) -> str:
    """Text without the characters that take no room on a screen."""
    if text.isascii():
        return text
    return "".join(each for each in _BLANKS.sub("", text) if unicodedata.category(each) != "Cf")


@lru_cache(maxsize=1024)
def likeness(name: str) -> str:
    """The same for names that look alike. Unlike a `slug`, it is never stored."""
    return slug(inked(name).translate(_QUOTES)).translate(_TWINS)


def require_visible(name: str, field: str = "") -> None:
    """For new names only, as those that are stored must keep opening."""
    if not any(unicodedata.category(each)[0] in "LNPS" for each in inked(name)):
        raise Refusal("A name needs a letter or a sign that can be seen.", field)


NewName = Annotated[Name, Meta(extra={"check": require_visible})]


def one_line(text: str) -> str:
    """Text with single spaces, and none of the controls that could disturb what is around it."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]", "", spaced).strip()


def quoted(value: object) -> str:
    """Someone's input, short enough to stand inside a sentence."""
    text = one_line(str(value)[:200])
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a refusal: the nearest known word or, when they are few, all of them."""
    spelt = {slug(each): each for each in known}
    if nearest := difflib.get_close_matches(slug(word[:MAX_NAME]), spelt, n=1):
        return f"; did you mean “{spelt[nearest[0]]}”?"
    return f"; choose from {listed(spelt.values(), 'or')}." if 0 < len(spelt) <= 40 else "."


def find(known: Mapping[str, T], word: str, kind: str, field: str = "") -> T:
    """Looks a name or id up as it is written or else as it looks, or refuses with a suggestion."""
    if word in known:
        return known[word]
    for form in (slug, likeness):
        wanted = form(word)
        for name, value in known.items():
            if form(name) == wanted:
                return value
    raise Refusal(f"There is no {kind} called {quoted(word)}{suggest(word, known)}", field)


def spelling_of(known: Iterable[W], word: str, kind: str, field: str = "") -> W:
    """The one of `known` that someone means by `word`, as it is properly written."""
    spellings: dict[str, W] = {each: each for each in known}
    return find(spellings, word, kind, field)


class Named(Protocol):
    @property
    def name(self) -> str: ...


def find_id(entries: Mapping[str, Named], word: str, kind: str, field: str = "") -> str:
    """The id of a pack's entry, given that or its name."""
    ids = {entry.name: id for id, entry in entries.items()} | {id: id for id in entries}
    return find(ids, word, kind, field)


def name_of(entries: Mapping[str, Named], id: str) -> str:
    """An entry's name or else its id, since a sheet can come from a table with other packs."""
    return entries[id].name if id in entries else titled(id)


def listed(words: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def titled(word: str) -> str:
    """An id as a heading: `three-of-a-kind` becomes `Three of a kind`."""
    return re.sub("[_-]", " ", word).capitalize()


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Someone's words, closed so that more can follow."""
    return text if not text or text[-1] in '.!?…”"' else f"{text}."


def joined(parts: Iterable[str], joiner: str = "; ") -> str:
    """Those parts that are not empty."""
    *most, last = [part for part in parts if part] or [""]
    # A joiner's own mark takes the place of a full stop.
    return joiner.join(
        [*(part.removesuffix(".") if joiner.strip() else part for part in most), last]
    )
