"""Shows a seat's view and offers in a terminal, and reads the answers."""

import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from veil.adventure.referee import GameView
from veil.cli.output import printable
from veil.core.content.files import open_source
from veil.core.offers import Choice, Field, Form, Option, Prompt, answered
from veil.core.refusal import Refusal
from veil.core.words import plain
from veil.games import summary_of
from veil.tables.log.lines import Logged

_STYLES = {
    "pass": "green",
    "fail": "red",
    "heading": "bold yellow",
    "death": "bold magenta",
    "journal": "italic cyan",
    "plain": "dim",
}
_RESUMED_LINES = 12
_HELP = """Type a choice's number. In a fight or after a draw, the first is the suggestion.
m lists the rest: gear, abilities, bot companions, the oracle and the journal.
q stops, and the same command resumes. The rulebook is under Rules in `veil serve`."""


class Terminal:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._width = min(self._console.width, 96)
        self._seen: int | None = None
        self._last = ""

    def say(self, text: str, style: str = "") -> None:
        shown = Text(printable(text), style)
        shown.highlight_regex(r"\w{1,2}[♥♦]|Red Joker", "not dim bold red on white")
        shown.highlight_regex(r"\w{1,2}[♠♣]|Black Joker", "not dim bold black on white")
        self._console.print(shown, width=self._width)

    def warn(self, sentence: str) -> None:
        self.say(sentence, "bold red")

    def catch_up(self, log: Sequence[Logged]) -> None:
        seen = self._seen
        for line in log[-_RESUMED_LINES:] if seen is None else [n for n in log if n.seq > seen]:
            gap = "\n" if line.tone == "heading" else ""
            self.say(gap + line.text, _STYLES.get(line.tone, ""))
        self._seen, self._last = (log[-1].seq, log[-1].text) if log else (0, "")

    def choose(
        self, game: str, view: GameView, prompt: Prompt | None, others: Sequence[Option | Form]
    ) -> object:
        """A command, or None to stop."""
        asked: list[Option | Form] = list(prompt.options) if prompt else []
        asked += [prompt.form] if prompt and prompt.form else []
        shop = [offer for offer in others if offer.purpose == "buy"]
        lists = {"b": asked or others, "m": others, "s": shop}
        offers = lists["b"]
        self.say("")
        for name, parts in summary_of(game)(view):
            self.say(f"{name}: {' · '.join(filter(None, parts))}", "cyan")
        try:
            while True:
                if prompt and offers is asked:
                    self._pose(prompt)
                self._list([_label(offer) for offer in offers])
                keys = "b to go back" if offers is not lists["b"] else "m for more"
                if shop and offers is not shop:
                    keys += ", s to shop"
                typed = plain(self._console.input(f"Number, {keys}, q to stop > ")).strip(" .")
                if typed in ("q", "quit"):
                    return None
                if typed in ("?", "h", "help"):
                    self.say(_HELP, "cyan")
                elif typed in ("b", "back", "m", "more", "s", "shop"):
                    offers = lists[typed[0]] or offers
                elif command := self._command(offers, typed):
                    return command
        except EOFError:
            return None

    def _pose(self, prompt: Prompt) -> None:
        # The log has usually just explained the draw that the prompt is about.
        told = prompt.text.split(". ")[0].rstrip(".") in self._last
        self.say(": ".join(filter(None, (prompt.title, "" if told else prompt.text))), "bold")

    def _command(self, offers: Sequence[Option | Form], typed: str) -> object:
        try:
            offer = offers[_number(typed, len(offers))]
            if isinstance(offer, Option):
                return self._completed(offer) if self._agrees(offer) else None
            answers = self._answers(offer)
            return None if offer.edits and not answers else answered(offer, answers)
        except Refusal as refusal:
            self.warn(refusal.sentence)
            return None

    def _list(self, labels: Sequence[str]) -> None:
        for number, label in enumerate(labels, 1):
            self.say(textwrap.fill(f"{number:>3}. {label}", self._width, subsequent_indent=" " * 5))

    def _agrees(self, option: Option) -> bool:
        if not option.confirm:
            return True
        self.say(option.confirm, "bold")
        return plain(self._console.input("Are you sure? yes or no > ")).strip(" .") in ("y", "yes")

    def _completed(self, option: Option) -> object:
        if option.asks is None:
            return option.command
        if not (line := self._ask(option.asks, editing=False)):
            raise Refusal("This needs an answer.")
        return msgspec.to_builtins(option.command) | {option.asks.name: line}

    def _answers(self, form: Form) -> dict[str, object]:
        answers: dict[str, object] = {}
        for field in form.fields:
            choices = field.offered(answers)
            if field.kind in ("choice", "choices") and not choices:
                continue
            asked = replace(field, choices=choices, hint=field.hinted(answers))
            answer = None if field.rare else self._ask(asked, form.edits)
            if answer is None and form.edits:
                continue
            if answer is None:
                answer = field.default
            if field.kind == "choices" and field.required and not answer:
                raise Refusal("Choose at least one.")
            if answer not in (None, "") or field.required:
                answers[field.name] = msgspec.to_builtins(answer)
            if field.base:
                answers[field.base] = field.default or ""
        return answers

    def _ask(self, field: Field, editing: bool) -> object:
        """None when nothing was typed."""
        now = f"(now {field.default})" if editing and field.kind == "number" else ""
        self.say(" ".join(filter(None, (field.label, now, field.hint))), "bold")
        if field.kind == "spread":
            self.say(f"Each from {field.low} to {field.high}, summing to {field.total}.")
            return {part.value: self._console.input(f"{part.label} > ") for part in field.choices}
        if field.kind in ("choice", "choices"):
            return self._pick(field)
        typed = self._console.input("yes or no > " if field.kind == "flag" else "> ").strip()
        if not typed:
            return None
        return open_source(Path(typed)) if field.kind == "file" else typed

    def _pick(self, field: Field) -> object:
        self._list([_label(choice) for choice in field.choices])
        clearable = bool(field.default) and not field.required
        typed = self._console.input("0 for none > " if clearable else "> ").strip()
        if not typed:
            return None
        if clearable and typed == "0":
            return "" if field.kind == "choice" else []
        numbers = [_number(word, len(field.choices)) for word in re.split(r"[\s,]+", typed)]
        values = [field.choices[number].value for number in numbers]
        return values[0] if field.kind == "choice" else values


def _number(typed: str, count: int) -> int:
    if not (re.fullmatch("[0-9]{1,4}", typed) and 1 <= int(typed) <= count):
        raise Refusal(f"Type a number from 1 to {count}.")
    return int(typed) - 1


def _label(offer: Option | Form | Choice) -> str:
    if isinstance(offer, Form):
        return f"{offer.title} ({offer.about})…" if offer.about else f"{offer.title}…"
    odds = [f"{o.percent} {o.of}" for o in offer.odds] if isinstance(offer, Option) else []
    aside = " · ".join(filter(None, (offer.hint, *odds)))
    return f"{offer.label} · {aside}" if aside else offer.label
