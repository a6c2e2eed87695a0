"""The words for deciding on a draw (B15), and on a card too many (B16)."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.core.offers import Option, Prompt, Toll
from veil.core.pieces.cards import Card
from veil.core.pieces.poker import Hand, hands_in
from veil.core.purposes import Subject
from veil.core.words import capital, counted, listed, titled
from veil.games.beyond.checks.decisions import Accept, Push, rules_of_draw
from veil.games.beyond.checks.deck import without
from veil.games.beyond.checks.draws import explained, occasion_of, rules_behind, stakes_of
from veil.games.beyond.hands.baize import kept
from veil.games.beyond.model.effects import Harm, Wound
from veil.games.beyond.model.state import (
    Character,
    Draw,
    Opponent,
    Play,
    State,
    Trial,
    foe_named,
)
from veil.games.beyond.model.traits import known_abilities, rules_for
from veil.games.beyond.moves import cards
from veil.games.beyond.present.offers.tolls import sets_off, tolls_of
from veil.games.beyond.present.wording import (
    a_hand,
    at_stake,
    status_words,
    title_of,
)
from veil.games.beyond.triggers.dialect import dialect_of
from veil.kit.triggers.firing import expected, expected_names


def decision_prompt(play: Play, character: Character, draw: Draw) -> Prompt:
    state, trial = play.state, draw.trial
    moves = cards.settlings(state, character, draw)
    likeliest = next(filter(cards.card_of, moves), None)
    main = (
        likeliest if likeliest and cards.is_a_gift(state, likeliest, character, draw) else moves[0]
    )
    options = [_settling(play, character, draw, move) for move in moves]
    options += (_retry(play, character, draw, m) for m in cards.retries(play, character, draw))
    if rescue := cards.rescue(play, character, draw):
        options.sort(key=lambda option: option.command != rescue)
    options = [replace(o, weight="main") if o.command == (rescue or main) else o for o in options]
    return Prompt(
        f"{explained(state, character, draw)}.{at_stake(trial)}",
        tuple(options),
        title=f"{character.name}: {title_of(trial)}",
        cards=draw.judgement.cards,
        rules=(*rules_behind(draw), "B15"),
    )


def swap_options(play: Play, character: Character, draw: Draw) -> Iterator[Option]:
    """With a full Baize the prompt suggests one discard. These are the rest."""
    for move in cards.other_swaps(character, cards.keeps(play.state, character, draw)):
        option = _settling(play, character, draw, move)
        yield replace(option, group="Discard another card")


def _target(state: State, trial: Trial) -> str:
    """A friend may have felled the foe since the cards were drawn."""
    return trial.foe if foe_named(state, trial.foe) else ""


def _settling(play: Play, character: Character, draw: Draw, move: cards.Settling) -> Option:
    trial, passed, card = draw.trial, draw.judgement.passed, cards.card_of(move)
    subject = replace(move.subject(), target=_target(play.state, trial))
    # But for a hit, only a trigger could wound a foe, and most tables have none to try.
    hits = passed and trial.purpose == "attack" and isinstance(move, Accept)
    may_wound = hits or dialect_of(play.library).index(play.state).waiting
    tolls = tolls_of(play, move) if may_wound else ()
    outcome = _outcome(play, character, trial, passed and isinstance(move, Accept), tolls)
    if card is None:
        label = _accepting(play.state, draw)
        return Option(label, move, hint=_hint(outcome), subject=subject, tolls=tolls)
    wild = rules_of_draw(play.state, character, draw).jokers_wild
    gain = _change(character, card, move.discard, wild)
    given_up = passed and not isinstance(move, Accept)
    perks = sets_off(_perks(play, character, draw), tolls) if given_up else ""
    verb = "Hit" if isinstance(move, Accept) else "Miss" if trial.purpose == "attack" else "Fail"
    return Option(
        f"{verb}{' on purpose' if given_up else ''}, and keep {kept(card, move.discard)}",
        move,
        hint=". ".join(filter(None, (_hint(outcome, gain), perks))) or "For your Baize",
        weight="risky" if given_up else "plain",
        cards=(card,),
        subject=subject,
        makes=_best_made(character, card, move.discard, wild),
        tolls=tolls,
    )


def _perks(play: Play, character: Character, draw: Draw) -> list[str]:
    """What failing on purpose would set off."""
    occasion = occasion_of("fail-on-purpose", character.name, draw)
    return expected_names(dialect_of(play.library), play.state, occasion)


def _best_made(character: Character, card: Card, discard: Card | None, jokers_wild: bool) -> str:
    new, _ = _made_and_broken(character, card, discard, jokers_wild)
    return titled(new[0]) if new and new[0] != "high-card" else ""


def _made_and_broken(
    character: Character, card: Card, discard: Card | None, jokers_wild: bool
) -> tuple[list[Hand], list[Hand]]:
    baize = (*without(character.baize, (discard,) if discard else ()), card)
    before, after = hands_in(character.baize, jokers_wild), hands_in(baize, jokers_wild)
    return [h for h in after if h not in before], [h for h in before if h not in after]


def _accepting(state: State, draw: Draw) -> str:
    trial, passed = draw.trial, draw.judgement.passed
    if trial.purpose == "attack":
        return "Hit" if passed else "Accept the miss"
    if passed:
        return "Resist" if trial.purpose == "defence" else "Accept the pass"
    return "Take the blow" if foe_named(state, trial.foe) else "Accept the failure"


def _retry(play: Play, character: Character, draw: Draw, move: cards.Retry) -> Option:
    subject = Subject(character.name, _target(play.state, draw.trial))
    if isinstance(move, Push):
        won, lost = (_outcome(play, character, move.trial(play), p) for p in (True, False))
        hint = f"New cards, Red/Black. Pass: {won or 'succeed'}. Fail: {lost or 'no worse'}."
        return Option("Push your luck", move, hint=hint, weight="risky", subject=subject)
    left = rules_of_draw(play.state, character, draw).stacks - character.stacked
    hint = f"Succeed, with a complication. {left} left this session."
    return Option("Stack the Deck", move, hint=hint, weight="risky", subject=subject)


def surplus_prompt(state: State, character: Character) -> Prompt:
    moves, wild = cards.ways_to_make_room(state, character), rules_for(state, character).jokers_wild
    card, options = moves[0].card, []
    for move in moves:
        if move.discard:
            hint = capital(_change(character, card, move.discard, wild))
            makes = _best_made(character, card, move.discard, wild)
            options.append(Option(f"Keep {kept(card, move.discard)}", move, hint=hint, makes=makes))
        else:
            options.append(Option(f"Let {card.label} go", move))
    options[0] = replace(options[0], weight="main")
    text = f"The Baize is full. Is {card.label} worth a place in it?"
    title = f"{character.name}: a card too many"
    return Prompt(text, tuple(options), title=title, cards=(card,), rules=("B16",))


def _outcome(
    play: Play, character: Character, trial: Trial, passed: bool, tolls: tuple[Toll, ...] = ()
) -> str:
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
        more = _or_more(play, character, "struck", Harm)
        parts.append(f"lose {stakes.grit} Grit{more}")
    elif trial.purpose == "defence":
        parts.append("lose Grit" if hidden and not passed else "lose no Grit")
    if stakes.status:
        parts.append(f"be {status_words(play.library.statuses[stakes.status])}")
    if stakes.foe and stakes.wounds:
        sure = next((each.amount for each in tolls if each.foe == stakes.foe.name), 0)
        is_open = trial.purpose == "attack" and not sure
        more = _or_more(play, character, "hit", Wound) if is_open else ""
        parts.append(_blow(trial, stakes.foe, sure or stakes.wounds, more))
    if stakes.cards:
        parts.append(f"win {counted(stakes.cards, 'card')} as well")
    return listed(parts)


def _or_more(play: Play, character: Character, moment: str, kind: type[Harm | Wound]) -> str:
    """Triggers that follow a blow are no part of its stakes, but the button must not mislead."""
    if character.draw is None:
        return ""
    occasion = occasion_of(moment, character.name, character.draw)
    due = expected(dialect_of(play.library), play.state, occasion)
    adds = any(isinstance(effect, kind) for each in due for effect in each.trigger.effects)
    return " or more" if adds else ""


def _blow(trial: Trial, foe: Opponent, wounds: int, more: str) -> str:
    if not foe.hidden:
        whom = "" if foe.name == trial.foe else f" to {foe.name}"
        return f"deal {counted(wounds, 'wound')}{more}{whom}"
    if trial.purpose == "defence":
        return f"strike back at {foe.name}"
    return f"hit {foe.name} far harder" if trial.pushed else f"hit {foe.name}"


def _hint(*parts: str) -> str:
    return capital("; ".join(filter(None, parts)))


def _change(character: Character, card: Card, discard: Card | None, jokers_wild: bool) -> str:
    """A hint at the hands and abilities that keeping `card` would bring, and cost."""
    new, lost = _made_and_broken(character, card, discard, jokers_wild)
    broken = f"breaks {a_hand(lost[0])}" if lost else ""
    return "; ".join(filter(None, (_makes(character, new), broken)))


def _makes(character: Character, new: list[Hand]) -> str:
    if not new or new[0] == "high-card":
        return ""
    for hand in new:
        if abilities := [each.name for each in known_abilities(character) if each.hand == hand]:
            lesser = "" if hand == new[0] else f" or {a_hand(hand)}"
            return f"makes {a_hand(new[0])}{lesser}, for {listed(abilities, 'or')}"
    return f"makes {a_hand(new[0])}"
