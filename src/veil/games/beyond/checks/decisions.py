"""The one decision that follows a draw (B15)."""

from typing import ClassVar

from msgspec.structs import replace

from veil.core.pieces.cards import Card, labels
from veil.core.purposes import Purpose, Subject
from veil.core.refusal import Refusal
from veil.games.beyond.checks.complications import owe_complication
from veil.games.beyond.checks.deck import deck_of
from veil.games.beyond.checks.draws import draw_for, settle
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import (
    Character,
    CharacterCommand,
    Draw,
    Play,
    State,
    Trial,
    foe_named,
    foe_struck,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.model.vocabulary import CHECK


class Decision(CharacterCommand, frozen=True, kw_only=True):
    question: int | None = None

    WAITS: ClassVar[bool] = True
    """For the answer to any trigger that could change the draw (G3)."""

    def pending(self, play: Play) -> tuple[Character, Draw]:
        character = self.own(play)
        if character.draw is None:
            raise Refusal(f"{character.name} has no draw to decide on.")
        if self.question not in (None, character.draw.question):
            raise Refusal(f"That draw has been decided, and {character.name} has drawn again.")
        if self.WAITS and (helper := awaited_by(play.state, character)):
            raise Refusal(f"{helper} must first say whether to use a rule on this draw.")
        return character, character.draw


def awaited_by(state: State, character: Character) -> str:
    """G3: a draw waits for anyone who has been offered a trigger that could change it."""
    for offer in state.triggers.offered:
        if offer.occasion.moment == CHECK and offer.occasion.who == character.name:
            return offer.bearer
    return ""


def rules_of_draw(state: State, character: Character, draw: Draw) -> Rules:
    return rules_for(state, character, foe_named(state, draw.trial.foe))


def _require_room(state: State, character: Character, discard: Card | None) -> None:
    """B16."""
    size = rules_for(state, character).baize_size
    if size == 0:
        raise Refusal(f"{character.name}'s Baize holds no cards.")
    if discard and discard not in character.baize:
        raise Refusal(f"{discard.label} is not in {character.name}'s Baize.", "discard")
    if discard is None and len(character.baize) >= size:
        raise Refusal(f"{character.name}'s Baize is full; name a card to discard.", "discard")


class Accept(Decision, frozen=True):
    """`keep` is the spare card of an attack that hit (B22)."""

    keep: Card | None = None
    discard: Card | None = None

    def purpose(self) -> Purpose:
        return "keep" if self.keep else "accept"

    def subject(self) -> Subject:
        return Subject(
            self.character, cards=(self.keep,) if self.keep else (), discard=self.discard
        )

    def check(self, play: Play) -> None:
        character, draw = self.pending(play)
        if self.keep is None:
            if self.discard:
                raise Refusal("A card is discarded only to make room for another.", "discard")
        elif self.keep not in spare_cards(play.state, character, draw):
            cause = "Only the spare card of a hit can be kept without failing."
            raise Refusal(cause, "keep")
        else:
            _require_room(play.state, character, self.discard)

    def perform(self, play: Play) -> None:
        character, draw = self.pending(play)
        settle(play, character, draw, draw.judgement.passed, "accepted", self.keep, self.discard)


def spare_cards(state: State, character: Character, draw: Draw) -> tuple[Card, ...]:
    hit = draw.trial.purpose == "attack" and draw.judgement.passed
    return (
        draw.judgement.spare if hit and rules_of_draw(state, character, draw).hit_keeps_card else ()
    )


class KeepCard(Decision, frozen=True):
    """Fails the Check for one of its cards (B17)."""

    card: Card
    discard: Card | None = None

    PURPOSE = "keep"

    def subject(self) -> Subject:
        return Subject(self.character, cards=(self.card,), discard=self.discard)

    def check(self, play: Play) -> None:
        character, draw = self.pending(play)
        if self.card not in draw.judgement.cards:
            drawn = labels(draw.judgement.cards) or "nothing"
            raise Refusal(f"{character.name} drew {drawn}, not {self.card.label}.", "card")
        _require_room(play.state, character, self.discard)

    def perform(self, play: Play) -> None:
        settle(play, *self.pending(play), False, "given-up", self.card, self.discard)


class Push(Decision, frozen=True):
    """B12."""

    PURPOSE = "retry"

    def check(self, play: Play) -> None:
        character, draw = self.pending(play)
        if draw.judgement.passed:
            raise Refusal("Only a failed Check can be pushed.")
        if draw.trial.red_black:
            raise Refusal("A Red/Black Check cannot be pushed.")
        foe = foe_named(play.state, self.trial(play).foe)
        if draw.trial.foe and foe is None:
            raise Refusal(f"{draw.trial.foe} is gone, and its blow with it.")
        if not rules_for(play.state, character, foe).may_push:
            raise Refusal(f"{character.name} cannot push this Check.")
        deck = deck_of(play.state, character.name)
        if not (deck.cards or deck.discards):
            raise Refusal("No cards are left to push with.")

    def perform(self, play: Play) -> None:
        draw_for(play, self.who(play).name, self.trial(play))

    def trial(self, play: Play) -> Trial:
        trial = replace(self.pending(play)[1].trial, red_black=True, pushed=True)
        foe = foe_struck(play.state, trial.foe) if trial.purpose == "attack" else None
        return replace(trial, foe=foe.name) if foe else trial


class StackTheDeck(Decision, frozen=True):
    """B14."""

    PURPOSE = "retry"

    def check(self, play: Play) -> None:
        character, draw = self.pending(play)
        if draw.judgement.passed:
            raise Refusal("The Deck can be Stacked only after a failure.")
        if character.stacked >= rules_of_draw(play.state, character, draw).stacks:
            raise Refusal(f"{character.name} cannot Stack the Deck again this session.")

    def perform(self, play: Play) -> None:
        character, draw = self.pending(play)
        settle(play, character, draw, True, "stacked")
        owe_complication(play, character.name, draw.trial)


COMMANDS = (Accept, KeepCard, Push, StackTheDeck)
