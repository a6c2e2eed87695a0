"""The log as one seat reads it: without others' secrets, and without what was forgotten."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from veil.core.log import Kind, Line, Result, Tone
from veil.core.pieces.cards import Card
from veil.core.pieces.dice import Die
from veil.core.play import Seat
from veil.tables.saves.records import Entry

RECENT = 50
"""A view shows this many of the entries that its seat may read."""
FORGOTTEN = "[forgotten]"


class Logged(Struct, frozen=True, omit_defaults=True):
    """A line for one reader. An entry's lines share its `seq`."""

    seq: int
    at: int
    text: str
    tone: Tone
    rules: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    dice: tuple[Die, ...] = ()
    speaker: str = ""
    secret: bool = False
    """Not everyone reads this."""
    erasable: bool = False
    """This reader may `unsay` it."""
    kind: Kind = ""
    result: Result | None = None


# A letter of a script that puts spaces between words: Thai to Myanmar and CJK do not.
_LETTER = r"[^\W\u0e00-\u109f\u2e80-\U0010ffff]"
_QUOTE = "['’]"


_OPENS, _CLOSES = "[\"“„«「『‘']", "[\"”“»」』’']"
_LINKS = frozenset(("of", "the", "and", "de", "del", "di", "du", "la", "le", "van", "von", "der"))


def _is_distinctive(words: Sequence[str]) -> bool:
    """Whether these words can only be a quotation. A name or a stock phrase has other uses."""
    text = " ".join(words)
    capitals = all(word[0].isupper() or word in _LINKS for word in words)
    if capitals and len(words) <= 5:
        return False
    unspaced = len(re.findall(r"\w", re.sub(_LETTER, "", text)))
    return len(words) >= 4 or len(text) >= 16 or unspaced >= 6


@lru_cache(maxsize=64)
def _mask(forgotten: tuple[str, ...]) -> re.Pattern[str] | None:
    patterns = []
    for text in sorted(forgotten, key=len, reverse=True):
        # People quote a sentence without its full stop, and break its lines elsewhere.
        if words := (text.strip(' \n.!?…。"“”') or text).split():
            body = re.sub(_QUOTE, _QUOTE, r"\s+".join(map(re.escape, words)))
            if _is_distinctive(words):
                before = f"(?<!{_LETTER})" if re.match(_LETTER, words[0][0]) else ""
                after = f"(?!{_LETTER})" if re.match(_LETTER, words[-1][-1]) else ""
            else:
                before, after = f"(?<={_OPENS})", f"(?=[.,!?…。]{{0,3}}{_CLOSES}(?!{_LETTER}))"
            patterns.append(before + body + after)
    return re.compile("|".join(patterns), re.IGNORECASE) if patterns else None


@lru_cache(maxsize=2048)
def without(forgotten: tuple[str, ...], text: str) -> str:
    """For writing that is kept beside the log, and read again and again."""
    mask = _mask(forgotten)
    return mask.sub(FORGOTTEN, text) if mask else text


def _masked(result: Result, mask: re.Pattern[str]) -> Result:
    actor, target, using = (
        mask.sub(FORGOTTEN, name) for name in (result.actor, result.target, result.using)
    )
    return replace(result, actor=actor, target=target, using=using)


class LogReader:
    def __init__(self, seat: Seat, forgotten: tuple[str, ...]) -> None:
        self._seat = seat
        self._mask = _mask(forgotten)

    def lines(self, entries: Iterable[Entry]) -> list[Logged]:
        seat = self._seat
        return [
            self._read(entry, line)
            for entry in entries
            for line in entry.lines
            if line.only is None or seat.is_gm or seat.id in line.only
        ]

    def _read(self, entry: Entry, line: Line) -> Logged:
        gm, result = self._seat.is_gm, line.result
        text = line.gm_text if gm and line.gm_text else line.text
        secret = line.only is not None or text != line.text
        if self._mask and not line.unmasked:
            text = self._mask.sub(FORGOTTEN, text)
            result = result and _masked(result, self._mask)
        shown = line.tone, line.rules, line.cards, line.dice, line.speaker
        erasable = (gm or entry.seat == self._seat.id) and entry.says(line)
        return Logged(entry.seq, entry.at, text, *shown, secret, erasable, line.kind, result)

    def latest(self, newest_first: Iterable[Entry]) -> list[Logged]:
        found: list[list[Logged]] = []
        for entry in newest_first:
            if lines := self.lines([entry]):
                found.append(lines)
                if len(found) == RECENT:
                    break
        return [line for lines in reversed(found) for line in lines]


class Tail:
    """The latest entries of each audience, so that no run of secrets pushes others out."""

    def __init__(self, entries: Sequence[Entry], seq: int) -> None:
        self.entries = list(entries)
        self.latest_of = {entry.seat: entry.seq for entry in entries}
        """By seat, its latest entry of those that have passed through here."""
        self._whole_after = seq
        self._trim_at = len(entries) + RECENT

    def add(self, entry: Entry) -> None:
        self.latest_of[entry.seat] = entry.seq
        if entry.lines:
            self.entries.append(entry)
        if len(self.entries) > self._trim_at:
            seen: Counter[str] = Counter()
            kept = []
            for each in reversed(self.entries):
                seen[readers := each.readers] += 1
                if seen[readers] <= RECENT:
                    kept.append(each)
                else:
                    self._whole_after = max(self._whole_after, each.seq)
            self.entries = kept[::-1]
            self._trim_at = len(kept) + RECENT

    def since(self, seq: int) -> list[Entry] | None:
        """None when some of them are no longer held."""
        if seq < self._whole_after:
            return None
        start = len(self.entries)
        while start and self.entries[start - 1].seq > seq:
            start -= 1
        return self.entries[start:]
