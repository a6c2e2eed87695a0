"""The one decision that follows a draw (B15)."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.core.offers import Option, Prompt
from veil.core.pieces.cards import Card, labels
from veil.core.purposes import Purpose, Subject
from veil.core.refusal import Refusal
from veil.core.words import counted, listed
from veil.games.beyond.checks.complications import owe_complication
from veil.games.beyond.checks.deck import deck_of, without
from veil.games.beyond.checks.draws import draw_for, explained, rules_behind, settle, stakes_of
from veil.games.beyond.checks.judging import capital
from veil.games.beyond.hands.baize import improves, kept, least_useful, makes, usefulness
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import (
    Character,
    CharacterCommand,
    Draw,
    Opponent,
    Play,
    State,
    Trial,
    foe_named,
    foe_struck,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.present.wording import at_stake, status_words, title_of


class Decision(CharacterCommand, frozen=True, kw_only=True):
    question: int | None = None

    def pending(self, play: Play) -> tuple[Character, Draw]:
        character = self.own(play)
        if character.draw is None:
            raise Refusal(f"{character.name} has no draw to decide on.")
        if self.question not in (None, character.draw.question):
            raise Refusal(f"That draw has been decided, and {character.name} has drawn again.")
        return character, character.draw


def _rules(state: State, character: Character, draw: Draw) -> Rules:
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
        elif self.keep not in _spare(play.state, character, draw):
            cause = "Only the spare card of a hit can be kept without failing."
            raise Refusal(cause, "keep")
        else:
            _require_room(play.state, character, self.discard)

    def perform(self, play: Play) -> None:
        character, draw = self.pending(play)
        settle(play, character, draw, draw.judgement.passed, "accepted", self.keep, self.discard)


def _spare(state: State, character: Character, draw: Draw) -> tuple[Card, ...]:
    hit = draw.trial.purpose == "attack" and draw.judgement.passed
    return draw.judgement.spare if hit and _rules(state, character, draw).hit_keeps_card else ()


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
        if character.stacked >= _rules(play.state, character, draw).stacks:
            raise Refusal(f"{character.name} cannot Stack the Deck again this session.")

    def perform(self, play: Play) -> None:
        character, draw = self.pending(play)
        settle(play, character, draw, True, "stacked")
        owe_complication(play, character.name, draw.trial)


def _outcome(play: Play, character: Character, trial: Trial, passed: bool) -> str:
    """What a result would bring, as far as the player may know."""
    if trial.purpose == "check":
        return ("an enormous benefit" if passed else "a dire result") if trial.red_black else ""
    staked = character.draw.staked if character.draw else 0
    stakes = stakes_of(play, character.name, trial, passed, staked)
    hidden = stakes.foe.hidden if stakes.foe else bool(character.draw and character.draw.veiled)
    parts = []
    if stakes.grit and hidden:
        doubled = trial.pushed and trial.purpose == "defence"
        parts.append("lose far more Grit" if doubled else "lose Grit")
    elif stakes.grit >= character.grit > 0:
        parts += (f"lose {character.grit} Grit", "go Down")
    elif stakes.grit:
        parts.append(f"lose {stakes.grit} Grit")
    elif trial.purpose == "defence":
        parts.append("lose Grit" if hidden and not passed else "lose no Grit")
    if stakes.status:
        parts.append(f"be {status_words(play.library.statuses[stakes.status])}")
    if stakes.foe and stakes.wounds:
        parts.append(_blow(trial, stakes.foe, stakes.wounds))
    if stakes.cards:
        parts.append(f"win {counted(stakes.cards, 'card')} as well")
    return listed(parts)


def _blow(trial: Trial, foe: Opponent, wounds: int) -> str:
    if not foe.hidden:
        whom = "" if foe.name == trial.foe else f" to {foe.name}"
        return f"deal {counted(wounds, 'wound')}{whom}"
    if trial.purpose == "defence":
        return f"strike back at {foe.name}"
    return f"hit {foe.name} far harder" if trial.pushed else f"hit {foe.name}"


def _hint(*parts: str) -> str:
    return capital("; ".join(filter(None, parts)))


def _keeps(play: Play, character: Character, draw: Draw, others: bool = False) -> Iterator[Option]:
    """Each card that could be kept, the likeliest to help first.

    A full Baize loses its least useful card or, with `others`, each of the rest in turn.
    """
    name, trial, judgement, baize = character.name, draw.trial, draw.judgement, character.baize
    size, rules = rules_for(play.state, character).baize_size, _rules(play.state, character, draw)
    spare, question = _spare(play.state, character, draw), draw.question
    wanted = sorted(judgement.cards, key=lambda card: (card not in spare, -usefulness(card, baize)))
    for card in wanted if size else ():
        suggested = (least_useful(baize, card),) if len(baize) >= size else ()
        rest = without(baize, suggested) if suggested else ()
        for discard in rest if others else suggested or (None,):
            words = kept(card, discard)
            gain = "" if others else makes(character, card, discard, rules.jokers_wild)
            hint = _hint(_outcome(play, character, trial, card in spare), gain)
            hint = hint or "For your Baize"
            if card in spare:
                hit = Accept(name, card, discard, question=question)
                yield Option(f"Hit, and keep {words}", hit, hint=hint, cards=(card,))
            else:
                verb = "Miss" if trial.purpose == "attack" else "Fail"
                keep = KeepCard(name, card, discard, question=question)
                option = Option(f"{verb}, and keep {words}", keep, hint=hint, cards=(card,))
                if judgement.passed:
                    label = f"{verb} on purpose, and keep {words}"
                    option = replace(option, label=label, weight="risky")
                yield option


def _is_a_gift(keep: Option, character: Character, passed: bool) -> bool:
    """Whether a card comes at no cost to the result, and is worth having."""
    command = keep.command
    assert isinstance(command, Accept | KeepCard)
    free = isinstance(command, Accept) or not passed
    return free and (command.discard is None or improves(character.baize, keep.cards[0]))


def _against(option: Option, foe: str) -> Option:
    return replace(option, subject=replace(option.subject, target=foe))


def decision_prompt(play: Play, character: Character, draw: Draw) -> Prompt:
    state, name, trial, passed = play.state, character.name, draw.trial, draw.judgement.passed
    rules = _rules(state, character, draw)
    blow = "Take the blow" if foe_named(state, trial.foe) else "Accept the failure"
    label = {
        "attack": "Hit" if passed else "Accept the miss",
        "defence": "Resist" if passed else blow,
    }.get(trial.purpose, "Accept the pass" if passed else "Accept the failure")
    hint = _hint(_outcome(play, character, trial, passed))
    options = [Option(label, Accept(name, question=draw.question), hint=hint)]
    options += _keeps(play, character, draw)
    gift = bool(options[1:]) and _is_a_gift(options[1], character, passed)
    options[gift] = replace(options[gift], weight="main")
    # A plain Check always lists accepting first, so that a script knows where to find it.
    if gift and trial.purpose != "check":
        options[:2] = options[1], options[0]
    if not passed and play.allows(push := Push(name, question=draw.question)):
        won, lost = (_outcome(play, character, push.trial(play), p) for p in (True, False))
        hint = f"New cards, Red/Black. Pass: {won or 'succeed'}. Fail: {lost or 'no worse'}."
        options.append(Option("Push your luck", push, hint=hint, weight="risky"))
    if not passed and play.allows(stack := StackTheDeck(name, question=draw.question)):
        hint = (
            f"Succeed, with a complication. {rules.stacks - character.stacked} left this session."
        )
        options.append(Option("Stack the Deck", stack, hint=hint, weight="risky"))
    options = [_against(each, trial.foe) for each in options]
    return Prompt(
        f"{explained(state, character, draw)}.{at_stake(trial)}",
        tuple(options),
        title=f"{name}: {title_of(trial)}",
        cards=draw.judgement.cards,
        rules=(*rules_behind(draw), "B15"),
    )


def other_swaps(play: Play, character: Character, draw: Draw) -> Iterator[Option]:
    """With a full Baize the prompt suggests one discard. These are the rest."""
    for option in _keeps(play, character, draw, others=True):
        yield replace(_against(option, draw.trial.foe), group="Discard another card")


COMMANDS = (Accept, KeepCard, Push, StackTheDeck)
