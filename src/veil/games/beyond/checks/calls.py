"""How a Check comes about: unasked, at the GM's call, or in secret."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.offers import Choice
from veil.core.pieces.cards import MAX_CARDS_TEXT, parse_cards
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, counted, find, listed
from veil.games.beyond.checks.deck import deck_of, take
from veil.games.beyond.checks.draws import draw_for, draw_line, judged, trial_of
from veil.games.beyond.model.attributes import (
    TESTED,
    USES,
    Tested,
    with_suit,
)
from veil.games.beyond.model.state import (
    Call,
    Character,
    CharacterCommand,
    Command,
    DoneToCharacter,
    Draw,
    Event,
    Play,
    State,
    Trial,
    with_character,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.present.wording import at_stake, high_risk
from veil.kit.party import MAX_PARTY

MAX_CALLS = 5

CardsText = Annotated[str, Meta(max_length=MAX_CARDS_TEXT)]


def require_no_draw(character: Character) -> None:
    if character.draw or character.surplus:
        raise Refusal(f"{character.name} must first decide on the cards already drawn.")


def require_up(character: Character) -> None:
    """B23."""
    if not character.grit:
        raise Refusal(f"{character.name} is Down.")


def can_check(character: Character) -> bool:
    return character.grit > 0 and not (character.draw or character.surplus)


class Check(CharacterCommand, frozen=True):
    """`cards` are real ones. A Check that the GM has already called for answers that call."""

    attribute: Tested
    red_black: bool = False
    cards: CardsText | None = None
    stakes: Text = ""

    PURPOSE = "check"

    def check(self, play: Play) -> None:
        character = self.own(play, or_gm=False)
        require_no_draw(character)
        if self._call(play) is None:
            require_up(character)
        wanted = rules_for(play.state, character).cards_drawn
        deck = deck_of(play.state, character.name)
        if len(deck.cards) + len(deck.discards) < wanted:
            raise Refusal("Too few cards are left to draw until some are played or discarded.")
        if self.cards and (named := len(parse_cards(self.cards))) != wanted:
            raise Refusal(f"A Check draws {counted(wanted, 'card')}, not {named}.", "cards")

    def trial(self, play: Play) -> Trial:
        return trial_of(self.who(play), self.attribute, self.red_black, self.stakes)

    def _call(self, play: Play) -> Call | None:
        trial = self.trial(play)
        for call in self.who(play).calls:
            if (call.trial.attribute, call.trial.red_black) == (trial.attribute, trial.red_black):
                return call
        return None

    def perform(self, play: Play) -> None:
        character = self.who(play)
        if self.cards:
            # Should the deck run out in mid-draw, its last cards came first, however typed.
            deck = deck_of(play.state, character.name).cards
            play.chance.enter(sorted(parse_cards(self.cards), key=lambda card: card not in deck))
        call = self._call(play) or Call(0, self.trial(play))
        draw_for(play, character.name, call.trial, call.question)


class CheckCalled(Event, frozen=True):
    calls: dict[str, Call]

    def apply(self, state: State) -> State:
        for name, call in self.calls.items():
            state = with_character(state, name, calls=(*state.characters[name].calls, call))
            state = replace(state, asked=call.question)
        return state

    def tell(self, state: State) -> Line | None:
        for call in self.calls.values():
            trial = call.trial
            tested = "Aspect" if trial.aspect else trial.attribute.title()
            article = "an" if trial.aspect and not trial.red_black else "a"
            check = f"{article} {high_risk(tested, trial.red_black)} Check"
            return Line(
                f"The GM calls for {check} from {listed(self.calls)}.{at_stake(trial)}",
                kind="bookkeeping",
            )
        return None


class CallForCheck(Command, frozen=True):
    """With no `characters`, it asks everyone."""

    attribute: Tested
    characters: Annotated[tuple[Name, ...], Meta(max_length=MAX_PARTY)] = ()
    red_black: bool = False
    stakes: Text = ""

    PURPOSE = "call"

    def check(self, play: Play) -> None:
        play.require_gm("call for a Check")
        if not (called := self._called(play)):
            raise Refusal("There is no character to make a Check yet.", "characters")
        for character in called:
            if len(character.calls) >= MAX_CALLS:
                raise Refusal(f"{character.name} already owes {MAX_CALLS} Checks.", "characters")

    def perform(self, play: Play) -> None:
        question = play.state.asked + 1
        calls = {
            each.name: Call(question, trial_of(each, self.attribute, self.red_black, self.stakes))
            for each in self._called(play)
        }
        play.emit(CheckCalled(calls))

    def _called(self, play: Play) -> list[Character]:
        party = play.state.characters
        return [find(party, name, "character", "characters") for name in self.characters or party]


class AnswerCall(CharacterCommand, frozen=True):
    question: int | None = None

    PURPOSE = "check"

    def call(self, play: Play) -> Call:
        character = self.own(play)
        for call in character.calls:
            if self.question in (None, call.question):
                return call
        raise Refusal(f"That Check is no longer asked of {character.name}.")

    def trial(self, play: Play) -> Trial:
        return self.call(play).trial

    def check(self, play: Play) -> None:
        self.call(play)
        require_no_draw(self.who(play))

    def perform(self, play: Play) -> None:
        call = self.call(play)
        draw_for(play, self.who(play).name, call.trial, call.question)


class CallsWithdrawn(Event, frozen=True):
    character: Name

    def apply(self, state: State) -> State:
        return with_character(state, self.character, calls=())

    def tell(self, state: State) -> Line:
        return Line(
            f"The GM no longer asks {self.character} for a Check.", "ruling", kind="bookkeeping"
        )


class WithdrawCalls(DoneToCharacter, frozen=True):
    PURPOSE = "call"

    def check(self, play: Play) -> None:
        play.require_gm("withdraw a call")
        if not self.who(play).calls:
            raise Refusal(f"No Check is asked of {self.who(play).name}.")

    def perform(self, play: Play) -> None:
        play.emit(CallsWithdrawn(self.who(play).name))


class CheckedInSecret(Event, frozen=True):
    character: Name
    draw: Draw

    def tell(self, state: State) -> Line:
        line = draw_line(state, self.character, self.draw)
        return replace(line, text=f"In secret: {line.text}", rules=(*line.rules, "B26"), only=())


class CheckInSecret(DoneToCharacter, frozen=True):
    """The cards go straight back, or the deck's count would give the Check away (B26)."""

    attribute: Tested
    red_black: bool = False

    PURPOSE = "call"

    def check(self, play: Play) -> None:
        play.require_gm("make a secret Check")
        self.who(play)

    def perform(self, play: Play) -> None:
        character = self.who(play)
        rules = rules_for(play.state, character)
        trial = trial_of(character, self.attribute, self.red_black)
        afresh = rules.reshuffle == "every-check"
        cards = take(play, character.name, rules.cards_drawn, "a secret Check", afresh, secret=True)
        play.emit(CheckedInSecret(character.name, Draw(0, trial, judged(cards, trial, rules))))


TESTED_CHOICES = tuple(
    Choice("Aspect", each, "Each character's own")
    if each == "aspect"
    else Choice(with_suit(each), each, USES[each])
    for each in TESTED
)


COMMANDS = (Check, CallForCheck, AnswerCall, WithdrawCalls, CheckInSecret)
EVENTS = (CheckCalled, CallsWithdrawn, CheckedInSecret)
