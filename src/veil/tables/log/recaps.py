"""Each session as a story: what happened, without the sums and the bookkeeping."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from veil.core.log import Result
from veil.core.pieces.cards import Card
from veil.core.pieces.poker import PLACES, Hand
from veil.core.words import listed
from veil.tables.log.lines import FORGOTTEN, Logged, LogReader
from veil.tables.saves.records import Entry

BeatKind = Literal[
    "adventure",
    "scene",
    "passage",
    "choice",
    "said",
    "written",
    "check",
    "event",
    "slain",
    "death",
    "memory",
    "feat",
    "won",
    "lost",
]

MAX_DEEDS = 12


class Beat(Struct, frozen=True):
    kind: BeatKind
    text: str
    who: str = ""
    quote: str = ""
    """A memory's words, which follow the text."""
    joiners: tuple[str, ...] = ()


class PlayedHand(Struct, frozen=True):
    who: str
    hand: Hand
    cards: tuple[Card, ...]
    ability: str


class Recap(Struct):
    number: int
    beats: list[Beat]
    best_hand: PlayedHand | None = None
    best_of_adventure: PlayedHand | None = None
    """Since the latest adventure began, in this session or an earlier one."""


def recaps(oldest_first: Iterable[Entry], reader: LogReader, cast: dict[str, str]) -> list[Recap]:
    """`cast` has the names, by seat, of those players who go by their character's name."""
    found, playing = [Recap(1, [])], dict[str, str]()
    last_fall: Result | None = None
    for entry in oldest_first:
        lines = reader.lines([entry]) if entry.kind != "fixed" or _shows(entry) else []
        for line in _without_echoes(lines):
            if line.kind == "session":
                found.append(Recap(len(found) + 1, [], None, found[-1].best_of_adventure))
                continue
            _note_hand(found[-1], line)
            if line.kind == "fight-end":
                found[-1].beats += _last_blow(last_fall, line)
            if line.kind in ("fall", "fight-end"):
                last_fall = line.result if (line.kind, line.tone) == ("fall", "pass") else None
            if beat := _beat(line):
                if _joins(line) and line.result and entry.deed != "add_bot":
                    playing[entry.seat] = line.result.actor
                if entry.seat in cast and entry.seat in playing:
                    beat = _renamed(beat, cast[entry.seat], playing[entry.seat])
                _add(found[-1].beats, beat)
    return found


def _last_blow(fall: Result | None, end: Logged) -> list[Beat]:
    """Whoever wins a fight is named, though the foe was no boss. A boss's fall is told already."""
    won = end.result is not None and end.result.outcome == "won"
    if not (won and fall and fall.actor and fall.target) or fall.great:
        return []
    return [Beat("event", f"{fall.actor} strikes down {fall.target}.")]


def _without_echoes(lines: Sequence[Logged]) -> Iterator[Logged]:
    """A reward that is chosen need not be told again as it is handed over."""
    chosen = {line.result.using for line in lines if line.kind == "choice" and line.result}
    for line in lines:
        if not (line.kind == "loot" and line.result and line.result.using in chosen):
            yield line


def _note_hand(recap: Recap, line: Logged) -> None:
    if (line.kind, line.tone) == ("adventure", "heading"):
        recap.best_of_adventure = None
    elif line.kind == "hand" and (parts := line.result) and parts.hand:
        played = PlayedHand(parts.actor, parts.hand, line.cards, parts.using)
        recap.best_hand = max(recap.best_hand or played, played, key=_strength)
        recap.best_of_adventure = max(recap.best_of_adventure or played, played, key=_strength)


def _strength(played: PlayedHand) -> tuple[int, int]:
    return PLACES[played.hand], sum(card.rank for card in played.cards if not card.is_joker)


def _shows(entry: Entry) -> bool:
    return any(line.kind in ("page", "clock") for line in entry.lines)


def _joins(line: Logged) -> bool:
    """Foes arrive too, with no one actor, and the dead return."""
    named = line.result is not None and bool(line.result.actor)
    return line.kind == "arrival" and line.tone != "death" and named


def _joining(*names: str) -> Beat:
    joins = "join" if names[1:] else "joins"
    return Beat("event", f"{listed(names)} {joins} the story.", joiners=names)


def _renamed(beat: Beat, player: str, character: str) -> Beat:
    if beat.kind == "said":
        return replace(beat, who=character)
    if beat.kind == "written" and beat.text.startswith(f"{player} "):
        return replace(beat, text=character + beat.text.removeprefix(player))
    return beat


def _add(beats: list[Beat], beat: Beat) -> None:
    """A choice's passage tells how its Check went, and of a run of Checks the last is enough."""
    if beat.joiners and beats and beats[-1].joiners:
        beat = _joining(*beats.pop().joiners, *beat.joiners)
    if beat.kind == "check" and beats:
        if beats[-1].kind == "choice":
            return
        if (beats[-1].kind, beats[-1].who) == ("check", beat.who):
            beats.pop()
    beats.append(beat)


def _beat(line: Logged) -> Beat | None:
    if line.tone == "chat" and not line.dice:
        return Beat("said", line.text, line.speaker)
    if line.tone == "journal" and not line.kind:
        return Beat("written", line.text)
    parts = line.result or Result()
    return _of_the_story(line, parts) or _of_a_fight(line, parts) or _of_a_character(line, parts)


def _of_the_story(line: Logged, parts: Result) -> Beat | None:
    match line.kind:
        case "adventure" if line.tone == "heading":
            return Beat("adventure", line.text)
        case "adventure":
            return Beat("event", line.text)
        case "scene" | "passage" | "choice":
            return Beat(line.kind, line.text)
        case "page":
            return Beat("event", f"The story turns to {parts.using}." if parts.using else line.text)
        case "clock" if parts.great:
            return Beat("event", line.text)
        case "ending":
            return Beat("won" if parts.outcome == "won" else "lost", line.text)
        case "oracle" if not parts.outcome:
            return Beat("written", f"{parts.target}: {parts.using}")
        case "oracle":
            asked = f", “{parts.target}”" if parts.target else "."
            return Beat("written", f"{parts.actor} asks the oracle{asked} {parts.using}")
        case "check" if parts.actor and parts.outcome in ("pass", "fail"):
            how = "comes through" if parts.outcome == "pass" else "falls short"
            return Beat("check", f"{parts.actor} is put to the test, and {how}.", parts.actor)
    return None


def _of_a_fight(line: Logged, parts: Result) -> Beat | None:
    match line.kind:
        case "fight" | "phase" | "fight-end":
            return Beat("event", line.text)
        case "fall" if parts.great:
            by = f" by {parts.actor}" if parts.actor else ""
            return Beat("slain", f"{parts.target} is slain{by}.")
        case "fall" if line.tone == "fail":
            return Beat("event", f"{parts.target} goes down.")
        case "hand" if parts.great:
            return Beat("feat", line.text)
    return None


def _of_a_character(line: Logged, parts: Result) -> Beat | None:
    # A result holds no memory's words, so they are taken from between the line's quotation marks.
    # Those follow a colon, as the marks around a nickname do not.
    told, _, rest = line.text.partition(": “")
    quote = rest.rpartition("”")[0]
    match line.kind:
        case "arrival" if _joins(line):
            return _joining(parts.actor)
        case "arrival" if line.tone == "death":
            return Beat("event", line.text)
        case "death" if parts.left is not None:
            what = f" {parts.using}." if parts.using else ":"
            return Beat("death", f"{parts.target} dies, and forgets{what}", quote=quote)
        case "death":
            return Beat("death", line.text)
        case "memory" if parts.left is not None:
            return Beat("memory", f"{parts.target} forgets {parts.using or 'something'}.")
        case "memory" if line.tone == "story" and FORGOTTEN in quote:
            return Beat("memory" if parts.amount else "event", f"{told}: it has since been lost.")
        case "memory" if line.tone == "story":
            return Beat("memory" if parts.amount else "event", f"{told}:", quote=quote)
        case "compulsion" if line.tone == "death" and parts.using:
            return Beat("event", f"{parts.using} takes hold of {parts.target}.")
        case "level" if line.tone == "pass":
            return Beat("event", line.text)
        case "loot" if parts.using and not parts.amount:
            return Beat("event", f"{parts.target} comes by {parts.using}.")
    return None


def deeds(beats: Sequence[Beat]) -> list[Beat]:
    """What a closing page lists."""
    return [beat for beat in beats if beat.kind in ("slain", "death", "memory")][-MAX_DEEDS:]


def last_adventure(told: Iterable[Recap]) -> list[Beat]:
    """From where it began, through however many sessions."""
    beats = [beat for recap in told for beat in recap.beats]
    return beats[max((n for n, beat in enumerate(beats) if beat.kind == "adventure"), default=0) :]
