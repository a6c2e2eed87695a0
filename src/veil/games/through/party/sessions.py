"""Beginning a session, in which nobody has been spoken to yet (T9)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line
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
        return replace(state, characters=party, session=state.session + 1)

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


COMMANDS = (BeginSession,)
EVENTS = (SessionBegan,)
