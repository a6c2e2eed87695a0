"""Sessions (B18), rests, and the house rules under which they are played."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.core.log import Line
from veil.core.offers import Option
from veil.core.pieces.cards import DECK, Card
from veil.core.refusal import Refusal
from veil.core.words import listed
from veil.games.beyond.checks.deck import shuffled_in, without
from veil.games.beyond.checks.draws import settle
from veil.games.beyond.hands.baize import deal_for_session, spent
from veil.games.beyond.model.state import (
    SHARED,
    Command,
    Deck,
    Event,
    Play,
    State,
    in_the_fray,
    with_character,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.changes import change_grit, end_statuses
from veil.kit.party import ChooseHouseRules


class SessionEnded(Event, frozen=True):
    mid_conflict: bool = False

    def apply(self, state: State) -> State:
        return replace(state, pause="mid-conflict" if self.mid_conflict else "between")

    def tell(self, state: State) -> Line:
        how = " in mid-conflict, so every Baize is kept" if self.mid_conflict else ""
        return Line(f"Session {state.session} ends{how}.", rules=("B18",))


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
        return Line(f"Session {self.session}", "heading", ("B18",))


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


class EndSession(Command, frozen=True):
    """`mid_conflict` is for a struggle that is only talked through; a running fight always is."""

    mid_conflict: bool = False

    def check(self, play: Play) -> None:
        play.require_host("end a session")
        if play.state.pause:
            raise Refusal(f"Session {play.state.session} has already ended.")

    def perform(self, play: Play) -> None:
        play.emit(SessionEnded(self.mid_conflict or play.state.conflict is not None))


class BeginSession(Command, frozen=True):
    def check(self, play: Play) -> None:
        play.require_host("begin a session")
        if not play.state.pause:
            raise Refusal(f"Session {play.state.session} has not ended yet.")

    def perform(self, play: Play) -> None:
        begin_session(play)


class Rested(Event, frozen=True):
    def tell(self, state: State) -> Line:
        return Line("The party rests.", rules=("B25",))


def rest(play: Play) -> None:
    play.emit(Rested())
    end_statuses(play, "check", "round", "conflict", "rest")
    for name, character in play.state.characters.items():
        change_grit(play, name, rules_for(play.state, character).grit)


def come_round(play: Play) -> None:
    """B25: a story could not go on with nobody to make its Checks."""
    if play.state.conflict is None and not in_the_fray(play.state):
        for name in play.state.characters:
            change_grit(play, name, 1)


class Rest(Command, frozen=True):
    def check(self, play: Play) -> None:
        play.require_gm("let the party rest")
        if play.state.conflict:
            raise Refusal("Nobody can rest in a conflict.")

    def perform(self, play: Play) -> None:
        rest(play)


def session_options(state: State) -> Iterator[Option]:
    if state.pause:
        kept = state.pause == "mid-conflict" or state.conflict
        hint = f"Every Baize is {'kept' if kept else 'dealt afresh'}, and Stack the Deck returns."
        label = f"Begin session {state.session + 1}"
        deciding = [name for name, each in state.characters.items() if each.draw and not kept]
        warning = f"The undecided draw of {listed(deciding)} will be accepted as it fell."
        confirm = warning if deciding else ""
        yield Option(label, BeginSession(), "Session", hint, weight="main", confirm=confirm)
        return
    if state.conflict is None:
        yield Option("End the session", EndSession(), "Session", "Next time, Baizes start afresh.")
    yield Option("End the session in mid-conflict", EndSession(True), "Session", "Baizes are kept.")


class DecksChanged(Event, frozen=True):
    """The table moves between one deck and a deck each."""

    shared: bool
    baizes: dict[str, tuple[Card, ...]] = {}

    def apply(self, state: State) -> State:
        for name, baize in self.baizes.items():
            state = with_character(state, name, baize=baize)
        held = [card for baize in self.baizes.values() for card in baize]
        owners = {SHARED: tuple(held)} if self.shared else self.baizes
        return replace(state, decks={key: Deck(without(DECK, out)) for key, out in owners.items()})

    def tell(self, state: State) -> Line:
        text = "Each character takes a fresh deck, less the cards in their Baize."
        if self.shared:
            text = "The table takes one fresh deck; a card held twice stays with its first holder."
        return Line(text, rules=("B10",))


class SetHouseRules(ChooseHouseRules, frozen=True):
    def check(self, play: Play) -> None:
        super().check(play)
        drawing = any(each.undecided for each in play.state.characters.values())
        if drawing and self.chosen(play).decks != play.state.rules.decks:
            raise Refusal("The decks can change once every draw has been decided.", "rules.decks")

    def perform(self, play: Play) -> None:
        before = play.state.rules.decks
        super().perform(play)
        if play.state.rules.decks != before:
            held: list[Card] = []
            baizes = {}
            for name, character in play.state.characters.items():
                baizes[name] = without(character.baize, held)
                held += baizes[name]
            play.emit(DecksChanged(play.state.rules.decks == "shared", baizes))


COMMANDS = (EndSession, BeginSession, Rest, SetHouseRules)
EVENTS = (SessionEnded, SessionBegan, Rested, DecksChanged)
