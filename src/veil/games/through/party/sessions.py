"""Ending a session, and beginning one in which nobody has been spoken to yet (T9)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.refusal import Refusal
from veil.games.through.model.content import MAX_COUNT
from veil.games.through.model.state import Command, Event, Play, State
from veil.games.through.party.statuses import age_statuses
from veil.games.through.triggers.noticing import notice
from veil.kit.sessions import session_line
from veil.kit.triggers.firing import end_span


class SessionBegan(Event, frozen=True):
    def apply(self, state: State) -> State:
        party = {name: replace(who, addressed=False) for name, who in state.characters.items()}
        return replace(state, characters=party, session=state.session + 1, session_over=False)

    def tell(self, state: State) -> Line:
        return session_line(state.session + 1)


class BeginSession(Command, frozen=True):
    PURPOSE = "session"
    GOES_ON = True
    session: Annotated[int, Meta(ge=0)] = 0
    """The number of the new one, so that a doubled tap begins only one."""

    def check(self, play: Play) -> None:
        play.require_host("begin a session")
        if self.session not in (0, play.state.session + 1):
            raise Refusal(f"This is session {play.state.session} already.")

    def perform(self, play: Play) -> None:
        play.emit(SessionBegan())
        age_statuses(play, play.state.characters, MAX_COUNT)
        end_span(play, "session")
        notice(play, "session-begins")


class SessionEnded(Event, frozen=True):
    """Our addition. It closes the evening on every screen, and changes no rule."""

    def apply(self, state: State) -> State:
        return replace(state, session_over=True)

    def tell(self, state: State) -> Line:
        number = state.session
        return Line(f"Session {number} ends.", kind="session-end", result=Result(amount=number))


class EndSession(Command, frozen=True):
    PURPOSE = "session"

    def check(self, play: Play) -> None:
        play.require_host("end a session")
        if play.state.session_over:
            raise Refusal(f"Session {play.state.session} has already ended.")
        if play.state.fight:
            raise Refusal("A session cannot end in a fight. The table keeps its place as it is.")

    def perform(self, play: Play) -> None:
        play.emit(SessionEnded())


COMMANDS = (BeginSession, EndSession)
EVENTS = (SessionBegan, SessionEnded)
