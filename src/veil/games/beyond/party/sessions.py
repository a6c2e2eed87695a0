"""Ending a session and beginning the next (B18)."""

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.play import Occasion
from veil.core.refusal import Refusal
from veil.games.beyond.checks.deck import shuffled_in
from veil.games.beyond.checks.draws import settle
from veil.games.beyond.hands.baize import deal_for_session, spent
from veil.games.beyond.model.state import (
    Command,
    Event,
    Play,
    State,
    with_character,
)
from veil.games.beyond.party.statuses import end_statuses
from veil.kit.sessions import session_line
from veil.kit.triggers.firing import end_span


class SessionEnded(Event, frozen=True):
    mid_conflict: bool = False

    def apply(self, state: State) -> State:
        return replace(state, pause="mid-conflict" if self.mid_conflict else "between")

    def tell(self, state: State) -> Line:
        how = " in mid-conflict, so every Baize is kept" if self.mid_conflict else ""
        text, result = f"Session {state.session} ends{how}.", Result(amount=state.session)
        return Line(text, rules=("B18",), kind="session-end", result=result)


class SessionBegan(Event, frozen=True):
    session: int
    afresh: bool = True
    """Empties every Baize and reshuffles."""

    def apply(self, state: State) -> State:
        for name, character in state.characters.items():
            state = with_character(state, name, stacked=0)
            if self.afresh:
                state = spent(state, name, (*character.baize, *character.surplus))
                state = with_character(state, name, surplus=())
        if self.afresh:
            state = replace(state, decks={key: shuffled_in(d) for key, d in state.decks.items()})
        return replace(state, session=self.session, pause="")

    def tell(self, state: State) -> Line:
        return session_line(self.session, "B18")


def begin_session(play: Play, afresh: bool = False) -> None:
    """With `afresh`, it does not matter how the last one ended."""
    afresh = afresh or (play.state.pause != "mid-conflict" and play.state.conflict is None)
    for character in play.state.characters.values() if afresh else ():
        # B18: left undecided, a draw would add a card to the new Baize.
        if draw := character.draw:
            settle(play, character, draw, draw.judgement.passed, "accepted")
    play.emit(SessionBegan(play.state.session + 1, afresh))
    if afresh:
        end_statuses(play, "check", "round", "conflict", "session")
        for name in play.state.characters:
            deal_for_session(play, name)
    end_span(play, "session")
    play.notice(Occasion("session-begins"))


class EndSession(Command, frozen=True):
    """`mid_conflict` is for a struggle that is only talked through; a running fight always is."""

    PURPOSE = "session"
    mid_conflict: bool = False

    def check(self, play: Play) -> None:
        play.require_host("end a session")
        if play.state.pause:
            raise Refusal(f"Session {play.state.session} has already ended.")

    def perform(self, play: Play) -> None:
        play.emit(SessionEnded(self.mid_conflict or play.state.conflict is not None))


class BeginSession(Command, frozen=True):
    PURPOSE = "session"
    GOES_ON = True

    def check(self, play: Play) -> None:
        play.require_host("begin a session")
        if not play.state.pause:
            raise Refusal(f"Session {play.state.session} has not ended yet.")

    def perform(self, play: Play) -> None:
        begin_session(play)


COMMANDS = (EndSession, BeginSession)
EVENTS = (SessionEnded, SessionBegan)
