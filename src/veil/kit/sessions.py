"""How a session's beginning is offered and told. What it renews is each game's own."""

from veil.core.log import Line, Result
from veil.core.offers import Option
from veil.core.play import AnyCommand


def session_line(number: int, *rules: str) -> Line:
    return Line(f"Session {number}", "heading", rules, kind="session", result=Result(amount=number))


def beginning_option(number: int, command: AnyCommand) -> Option:
    return Option(f"Begin session {number}", command, "Session")
