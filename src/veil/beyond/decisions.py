"""The one decision that follows a draw (B15)."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.beyond.baize import least_useful, opens, playable, usefulness
from veil.beyond.complications import owe_complication
from veil.beyond.deck import deck_of, without
from veil.beyond.draws import draw_for, explained, failure_cost, hit_wounds, rules_behind, settle
from veil.beyond.rules import Rules
from veil.beyond.state import Character, CharacterCommand, Draw, Play, State, Trial, foe_named
from veil.beyond.traits import rules_for
from veil.beyond.wording import a_hand, sentence, title_of
from veil.core.cards import Card, labels
from veil.core.offers import Option, Prompt
from veil.core.refusal import Refusal
from veil.core.words import counted, listed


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

    def check(self, play: Play) -> None:
        character, draw = self.pending(play)
        if self.keep is None:
            if self.discard:
                raise Refusal("A card is discarded only to make room for another.", "discard")
        elif self.keep not in _spare(play.state, character, draw):
            cause = "Only the card that did not count in a hit can be kept without failing."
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

    def check(self, play: Play) -> None:
        character, draw = self.pending(play)
        if self.card not in draw.judgement.cards:
            drawn = labels(draw.judgement.cards) or "nothing"
            raise Refusal(f"{character.name} drew {drawn}, not {self.card.label}.", "card")
        _require_room(play.state, character, self.discard)

    def perform(self, play: Play) -> None:
        settle(play, *self.pending(play), False, "given-up", self.card, self.discard)


def pushed(trial: Trial) -> Trial:
    return replace(trial, red_black=True, pushed=True)


class Push(Decision, frozen=True):
    """B12."""

    def check(self, play: Play) -> None:
        character, draw = self.pending(play)
        if draw.judgement.passed:
            raise Refusal("Only a failed Check can be pushed.")
        if draw.trial.red_black:
            raise Refusal("A Red/Black Check cannot be pushed.")
        if not _rules(play.state, character, draw).may_push:
            raise Refusal(f"{character.name} cannot push this Check.")
        deck = deck_of(play.state, character.name)
        if not (deck.cards or deck.discards):
            raise Refusal("No cards are left to push with.")

    def perform(self, play: Play) -> None:
        draw_for(play, self.who(play).name, self.trial(play))

    def trial(self, play: Play) -> Trial:
        return pushed(self.pending(play)[1].trial)


class StackTheDeck(Decision, frozen=True):
    """B14."""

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


def _outcome(state: State, character: Character, trial: Trial, rules: Rules, passed: bool) -> str:
    """What a result would bring, as far as the player may know."""
    foe = foe_named(state, trial.foe)
    if trial.purpose == "story" and trial.pushed:
        cards = counted(rules.story_push_cards, "card")
        return f"win {cards} as well" if passed else f"lose {rules.story_push_harm} Grit"
    if foe is None:
        return ("an enormous benefit" if passed else "a dire result") if trial.red_black else ""
    if passed and trial.purpose == "defence":
        return "lose nothing"
    if passed:
        vague = "hit far harder" if trial.pushed else ""
        return vague if foe.hidden else f"deal {counted(hit_wounds(rules, trial.pushed), 'wound')}"
    if trial.purpose == "attack" and not trial.pushed:
        return ""
    if foe.hidden:
        return "lose far more" if trial.pushed and trial.purpose == "defence" else "lose Grit"
    cost = failure_cost(trial, rules, foe)
    return f"lose {cost} Grit" + " and go Down" * (cost >= character.grit)


def _keeping(
    character: Character, card: Card, discard: Card | None, rules: Rules
) -> tuple[str, str]:
    """The end of a label, and a hint at what the card would make."""
    baize = (*without(character.baize, (discard,) if discard else ()), card)
    before, wild = playable(character.baize, rules.jokers_wild), rules.jokers_wild
    hand = next((h for h in playable(baize, wild) if h not in before and h != "high-card"), None)
    hint = f"makes {a_hand(hand)}" if hand else ""
    if hand and (abilities := opens(character, baize, wild)):
        hint += f", for {listed(abilities, 'or')}"
    return f"keep {card.label}" + (f" in place of {discard.label}" if discard else ""), hint


def _hint(*parts: str) -> str:
    text = "; ".join(filter(None, parts))
    return text[:1].upper() + text[1:]


def _keeps(
    play: Play, character: Character, draw: Draw, rules: Rules, discard: Card | None
) -> Iterator[Option]:
    """Every way to keep a card at the price of `discard`, the likeliest to help first."""
    name, trial, judgement = character.name, draw.trial, draw.judgement
    spare, question = _spare(play.state, character, draw), draw.question
    wanted = sorted(judgement.cards, key=lambda card: -usefulness(card, character.baize))
    for card in sorted(wanted, key=lambda card: card not in spare):
        words, makes = _keeping(character, card, discard, rules)
        hint = _hint(_outcome(play.state, character, trial, rules, card in spare), makes)
        if card in spare:
            hit = Accept(name, card, discard, question=question)
            yield Option(f"Hit, and {words}", hit, hint=hint, cards=(card,))
        else:
            verb = "Miss" if trial.purpose == "attack" else "Fail"
            label = f"{verb}{' on purpose' * judgement.passed}, and {words}"
            keep = KeepCard(name, card, discard, question=question)
            yield Option(label, keep, hint=hint, cards=(card,))


def _suggested_discard(character: Character, size: int) -> Card | None:
    return least_useful(character.baize) if len(character.baize) >= size > 0 else None


def decision_prompt(play: Play, character: Character, draw: Draw) -> Prompt:
    state, name, trial, passed = play.state, character.name, draw.trial, draw.judgement.passed
    rules, size = _rules(state, character, draw), rules_for(state, character).baize_size
    label = {
        "attack": "Hit" if passed else "Accept the miss",
        "defence": "Resist" if passed else "Take the blow",
    }.get(trial.purpose, "Accept the pass" if passed else "Accept the failure")
    hint = _hint(_outcome(state, character, trial, rules, passed))
    options = [Option(label, Accept(name, question=draw.question), hint=hint)]
    discard = _suggested_discard(character, size)
    options += _keeps(play, character, draw, rules, discard) if size else ()
    if len(options) > 1 and isinstance(hit := options[1].command, Accept) and hit.keep:
        baize = (*character.baize, hit.keep)
        if discard is None or usefulness(hit.keep, baize) > usefulness(discard, baize):
            options[:2] = options[1], options[0]
    options[0] = replace(options[0], weight="main")
    if not passed and play.allows(push := Push(name, question=draw.question)):
        won, lost = (_outcome(state, character, pushed(trial), rules, p) for p in (True, False))
        hint = f"New cards, Red/Black. Pass: {won}. Fail: {lost}."
        options.append(Option("Push your luck", push, hint=hint, weight="risky"))
    if not passed and play.allows(stack := StackTheDeck(name, question=draw.question)):
        hint = (
            f"Succeed, with a complication. {rules.stacks - character.stacked} left this session."
        )
        options.append(Option("Stack the Deck", stack, hint=hint))
    stakes = f" At stake: {sentence(trial.stakes)}" if trial.stakes else ""
    return Prompt(
        f"{explained(state, character, draw)}.{stakes}",
        tuple(options),
        title=f"{name}: {title_of(trial)}",
        cards=draw.judgement.cards,
        rules=(*rules_behind(draw), "B15"),
    )


def other_swaps(play: Play, character: Character, draw: Draw) -> Iterator[Option]:
    """With a full Baize the prompt suggests one discard. These are the rest."""
    suggested = _suggested_discard(character, rules_for(play.state, character).baize_size)
    if suggested:
        rules = _rules(play.state, character, draw)
        for discard in without(character.baize, (suggested,)):
            for option in _keeps(play, character, draw, rules, discard):
                yield replace(option, group="Discard another card")


COMMANDS = (Accept, KeepCard, Push, StackTheDeck)
