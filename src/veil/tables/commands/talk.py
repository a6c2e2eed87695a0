"""Chat, whispers, the GM's notes and free rolls."""

import re

from msgspec import field

from veil.core.content.reading import read
from veil.core.log import Line
from veil.core.offers import Choice, Field, Form
from veil.core.refusal import Refusal
from veil.core.words import (
    MAX_NAME,
    Name,
    NewName,
    Speech,
    find,
    inked,
    likeness,
    listed,
    one_line,
    plain,
    quoted,
    suggest,
)
from veil.tables.commands.throws import RollDice
from veil.tables.play import TableCommand, TablePlay, tag_of
from veil.tables.saves.records import Chair

_SLASHES = "/／⁄∕"
_MARKS = rf"{_SLASHES}\\＼!！"
_ATTEMPT = re.compile(
    rf"(?P<mark>\.?[{_MARKS}]+)(?P<gap>[\s{_MARKS}]*)"
    r"(?P<word>[^\W\d]*?)(?:(?=\d|d[\d%])|(?!\w))(?:\s*[:;,：])?\s*",
    re.IGNORECASE,
)
_WORDS = {
    **dict.fromkeys(("roll", "r"), "roll"),
    **dict.fromkeys(("secret", "s", "sr", "gmroll"), "secret"),
    **dict.fromkeys(("whisper", "w"), "whisper"),
    "note": "note",
    "as": "as",
}
_NO_NAMES = ("a", "an", "and", "i", "of", "the")
_QUOTED_NAME = re.compile(r'@?["“„«]([^"“”»]+)["“”»][:,]?')


class Say(TableCommand, frozen=True):
    """Chat. It may begin with /roll, /secret (a roll), /whisper and a name, or /note.

    The GM can speak `as` someone else, or begin with /as, a name and a colon.
    """

    PURPOSE = "say"

    text: Speech
    voice: NewName | None = field(default=None, name="as")

    def check(self, play: TablePlay) -> None:
        if self.voice:
            play.require_gm("speak as someone else")
            if any(likeness(self.voice) in map(likeness, names) for names in _hearers(play)):
                raise Refusal(f"{self.voice} is at this table, and speaks for themselves.", "text")
        try:
            if meant := self._meant(play):
                meant.check(play)
        except Refusal as refusal:
            raise type(refusal)(refusal.sentence, "text") from None

    def perform(self, play: TablePlay) -> None:
        if meant := self._meant(play):
            meant.perform(play)
            return
        play.lines.append(Line(self.text, "chat", speaker=self.voice or play.seat.name))
        for event in play.referee.hear(play.state.game, play.seat, self.text, play.tape()).events:
            play.emit(event)

    def _meant(self, play: TablePlay) -> TableCommand | None:
        attempt = _attempt(self.text)
        if attempt is None:
            later = filter(None, map(_attempt, self.text.splitlines()[1:]))
            if word := next((word for word, _ in later if word in _WORDS), ""):
                raise Refusal(f"Nothing was said, as /{word} must begin a message of its own.")
            return None
        word, rest = attempt
        match _WORDS.get(word):
            case "roll" | "secret" if not rest:
                raise Refusal(f"Say what to roll, as in /{word} 2d6+1.")
            case "roll" | "secret" as kind:
                return read({"dice": rest, "secret": kind == "secret"}, RollDice)
            case "whisper":
                return _whisper(play, rest)
            case "note":
                return read({"text": rest}, Note)
            case "as":
                voice, *words = re.split("[:：]", rest, maxsplit=1)
                if not words or _attempt(words[0]):
                    raise Refusal("Say who speaks, and what, as in /as The miller: Go home.")
                return read({"as": voice, "text": words[0]}, Say)
        # A mistyped whisper must not be said aloud.
        known = ["/roll", "/secret", "/whisper", "/note"]
        raise Refusal(
            f"The chat does not know {quoted('/' + (word or rest))}{suggest(word, known)}"
        )


def _attempt(text: str) -> tuple[str, str] | None:
    """The word and the rest of what looks like a command, however it was fumbled."""
    shown = (at for at, each in enumerate(text) if one_line(inked(each)))
    text = text[next(shown, 0) :]
    match = _ATTEMPT.match(text)
    if match is None:
        return None
    word, rest = plain(match["word"]), text[match.end() :]
    if match["mark"][0] in _SLASHES:
        meant = any(each.isalnum() for each in text)
    else:
        # Other programs' marks also begin ordinary talk, such as \o/ and "! note well".
        meant = word in _WORDS and not (match["gap"] and match["mark"][-1] in "!！")
    return (word, rest) if meant else None


def _hearers(play: TablePlay) -> list[dict[str, Chair | None]]:
    """Who answers to each name: seats, then the GM, then characters, who may have no player."""
    chairs, host = play.seating.chairs, play.seating.host
    return [
        {chair.name: chair for chair in chairs.values()},
        {"GM": host} if host.role == "gm" else {},
        {member.name: chairs.get(member.seat) for member in play.party},
    ]


def _answering(play: TablePlay, name: str) -> list[Chair | None]:
    alike = (names for names in _hearers(play) if likeness(name) in map(likeness, names))
    return [find(names, name, "seat") for names in alike] or _going_by(play, name)


def _going_by(play: TablePlay, word: str) -> list[Chair | None]:
    """Hob Marrable also answers to Hob, unless another's character does too."""
    wanted = likeness(word)
    seats = {
        member.seat
        for member in play.party
        if wanted in map(likeness, member.name.split()) and not member.gone
    }
    if len(seats) != 1 or wanted in _NO_NAMES or not any(map(str.isalpha, wanted)):
        return []
    return [play.seating.chairs.get(seats.pop())]


def _hearer(play: TablePlay, name: str) -> Chair:
    if name in play.seating.chairs:
        return play.seating.chairs[name]
    answering = _answering(play, name)
    if not answering:
        hint = suggest(name, (each for names in _hearers(play) for each in names))
        raise Refusal(f"There is no seat called {quoted(name)}, and no character{hint}", "to")
    if answering[0] is None:
        raise Refusal(f"No person plays {name}, so nobody would read that.", "to")
    return answering[0]


def _whisper(play: TablePlay, typed: str) -> "Whisper":
    """Names can hold spaces, so where one ends may be in doubt. Quotes or a colon settle it."""
    if not typed:
        raise Refusal("Say who it is for, as in /w GM I take the key.")
    if (name := _QUOTED_NAME.match(typed)) and _answering(play, name[1]):
        return read({"to": _hearer(play, name[1]).id, "text": typed[name.end() :]}, Whisper)
    ends = [word.end() for word in re.finditer(r"[^\s:：]+[:：]?|\S", typed[: MAX_NAME + 4])]
    readings: dict[Chair | None, tuple[str, str]] = {}
    for end in ends:
        rest = typed[end:]
        for each in (typed[:end], typed[:end].strip('"“”@:：,')):
            if answering := _answering(play, each):
                if typed[end - 1] in ":：" and not rest[:1].isdigit():
                    readings.clear()
                readings |= dict.fromkeys(answering, (each, rest))
                break
    if len(readings) > 1:
        raise Refusal(_which(readings))
    to, text = next(iter(readings.values()), (typed[: ends[0]].rstrip(":,"), typed[ends[0] :]))
    return read({"to": _hearer(play, to).id, "text": text}, Whisper)


def _which(readings: dict[Chair | None, tuple[str, str]]) -> str:
    whom, ways = [], []
    for chair, (name, _) in readings.items():
        if chair is None:
            whom.append(f"the character {name}")
        else:
            same = likeness(chair.name) == likeness(name)
            whom.append(chair.name if same else f"{name} ({chair.name})")
            ways.append(f'/w "{chair.name}"')
    return f"Is that for {listed(whom, 'or')}? Nothing was sent; begin with {listed(ways, 'or')}."


class Whisper(TableCommand, frozen=True):
    """Words for one seat, by its id or name or a character's. The GM can read every whisper."""

    PURPOSE = "talk"

    to: Name
    text: Speech

    def check(self, play: TablePlay) -> None:
        _hearer(play, self.to)

    def perform(self, play: TablePlay) -> None:
        to = _hearer(play, self.to)
        speaker = f"{play.seat.name} to {to.name}"
        play.lines.append(Line(self.text, "whisper", only=(play.seat.id, to.id), speaker=speaker))


class Note(TableCommand, frozen=True):
    """A line in the log that only the GM receives."""

    PURPOSE = "talk"

    text: Speech

    def check(self, play: TablePlay) -> None:
        play.require_gm("write GM notes")

    def perform(self, play: TablePlay) -> None:
        play.lines.append(Line(self.text, "note", only=()))


def _form(
    kind: type[TableCommand], title: str, submit: str, *fields: Field, hint: str = ""
) -> Form:
    tag = tag_of(kind)
    return Form(tag, title, {"type": tag}, fields, submit, "Talk", hint, purpose=kind.PURPOSE)


_SAY = _form(Say, "Chat", "Say", Field("text", "Say", hint="Or /roll 2d6+1, or /w and a name."))
_NOTE = _form(Note, "GM note", "Keep", Field("text", "Note", "prose"), hint="Only you see it.")
_ROLL = _form(
    RollDice,
    "Roll dice",
    "Roll",
    Field("dice", "Dice", default="2d6", hint="As in 2d6+1, 4d6kh3 or d20 for the door."),
    Field("secret", "Hide it from the other players", "flag", False),
)


def forms(play: TablePlay) -> list[Form]:
    found = [_SAY, _ROLL, _NOTE] if play.seat.is_gm else [_SAY, _ROLL]
    others = tuple(
        Choice(chair.name, chair.id)
        for chair in play.seating.chairs.values()
        if chair.id != play.seat.id and chair.role != "watcher"
    )
    if others:
        only = others[0].value if len(others) == 1 else None
        fields = Field("to", "To", "choice", only, choices=others), Field("text", "Whisper")
        hint = "The GM can read every whisper."
        if play.library.automatic:
            hint = "Whispers are part of the table's export, which the host can read."
        found.append(_form(Whisper, "Whisper", "Whisper", *fields, hint=hint))
    return found
