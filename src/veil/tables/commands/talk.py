"""Chat, whispers, the GM's notes and free rolls."""

import re

from veil.core.log import Line
from veil.core.offers import Choice, Field, Form
from veil.core.reading import read
from veil.core.refusal import Refusal
from veil.core.words import MAX_NAME, Name, Speech, quoted, slug, suggest
from veil.tables.commands.throws import Roll as Roll
from veil.tables.play import TableCommand, TablePlay

_SLASH = re.compile(r"/([a-z]+?)(?:\s+|$|(?=\d|d\d))(.*)", re.IGNORECASE | re.DOTALL)
_SHORT = {"r": "roll", "s": "secret", "sr": "secret", "gmroll": "secret", "w": "whisper"}


class Say(TableCommand, frozen=True):
    """Chat. It may begin with /roll, /secret (a roll), /whisper and a name, or /note."""

    text: Speech

    def check(self, play: TablePlay) -> None:
        try:
            if meant := self._meant(play):
                meant.check(play)
        except Refusal as refusal:
            raise type(refusal)(refusal.sentence, "text") from None

    def perform(self, play: TablePlay) -> None:
        if meant := self._meant(play):
            meant.perform(play)
            return
        play.lines.append(Line(self.text, "chat", speaker=play.seat.name))
        for event in play.guide.hear(play.state.game, play.seat, self.text, play.tape()).events:
            play.emit(event)

    def _meant(self, play: TablePlay) -> TableCommand | None:
        match = _SLASH.fullmatch(self.text)
        if match is None:
            return None
        word, rest = match[1].lower(), match[2]
        match _SHORT.get(word, word):
            case "roll" | "secret" if not rest:
                raise Refusal(f"Say what to roll, as in /{word} 2d6+1.")
            case "roll" | "secret" as kind:
                return read({"dice": rest, "secret": kind == "secret"}, Roll)
            case "whisper":
                return _whisper(play, rest)
            case "note":
                return read({"text": rest}, Note)
        # A mistyped whisper must not be said aloud.
        known = ["/roll", "/secret", "/whisper", "/note"]
        raise Refusal(f"The chat does not know {quoted('/' + word)}{suggest(word, known)}")


def _whisper(play: TablePlay, typed: str) -> "Whisper":
    """Names can hold spaces, so the longest one that fits wins."""
    names = {slug(chair.name): chair.id for chair in play.seating.chairs.values()}
    if (host := play.seating.host).role == "gm":
        names.setdefault("gm", host.id)
    words = list(re.finditer(r"\S+", typed[: MAX_NAME + 4]))
    for word in reversed(words):
        if to := names.get(slug(typed[: word.end()].strip('"“”@:,'))):
            return read({"to": to, "text": typed[word.end() :]}, Whisper)
    if not words:
        raise Refusal("Say who it is for, as in /w GM I take the key.")
    return read({"to": play.chair(words[0][0], "to").id, "text": typed[words[0].end() :]}, Whisper)


class Whisper(TableCommand, frozen=True):
    """Words for one seat, by id or name. The GM can read every whisper."""

    to: Name
    text: Speech

    def check(self, play: TablePlay) -> None:
        play.chair(self.to, "to")

    def perform(self, play: TablePlay) -> None:
        to = play.chair(self.to, "to")
        speaker = f"{play.seat.name} to {to.name}"
        play.lines.append(Line(self.text, "whisper", only=(play.seat.id, to.id), speaker=speaker))


class Note(TableCommand, frozen=True):
    """A line in the log that only the GM receives."""

    text: Speech

    def check(self, play: TablePlay) -> None:
        play.require_gm("write GM notes")

    def perform(self, play: TablePlay) -> None:
        play.lines.append(Line(self.text, "note", only=()))


def _form(type: str, title: str, submit: str, *fields: Field, hint: str = "") -> Form:
    return Form(type, title, {"type": type}, fields, submit, "Talk", hint)


_SAY = _form("say", "Chat", "Say", Field("text", "Say", hint="Or /roll 2d6+1, or /w and a name."))
_NOTE = _form("note", "GM note", "Keep", Field("text", "Note", "prose"), hint="Only you see it.")
_ROLL = _form(
    "roll",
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
        fields = Field("to", "To", "choice", choices=others), Field("text", "Whisper")
        hint = "The GM can read every whisper."
        if play.library.automatic:
            hint = "Whispers are part of the table's export, which the host can read."
        found.append(_form("whisper", "Whisper", "Whisper", *fields, hint=hint))
    return found
