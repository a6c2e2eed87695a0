"""What each term of `model/vocabulary.py` comes to."""

from collections.abc import Callable, Sequence

from veil.core.language.values import Value
from veil.core.pieces.cards import SYMBOLS, Card
from veil.core.pieces.poker import best_hand
from veil.games.beyond.conflict.damage import hit_wounds
from veil.games.beyond.hands.baize import playable
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.content import PURSES
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import Character, Opponent, State, foe_named, in_the_fray
from veil.games.beyond.model.traits import rules_for


def of_cards(term: str, cards: Sequence[Card], rules: Rules) -> Value:
    if term in SYMBOLS:
        return sum(card.suit == term for card in cards)
    naturals = [card for card in cards if not card.is_joker]
    match term:
        case "highest-rank":
            return max(map(rules.rank, cards), default=0)
        case "lowest-rank":
            return min(map(rules.rank, cards), default=0)
        case "total-rank":
            return sum(map(rules.rank, cards))
        case "red-cards" | "black-cards":
            return sum(f"{card.colour}-cards" == term for card in cards)
        case "jokers":
            return len(cards) - len(naturals)
        case "aces":
            return sum(card.corner == "A" for card in cards)
        case "court-cards":
            return sum(card.corner in ("J", "Q", "K") for card in cards)
        case "suit":
            return str(max(sorted(naturals), key=rules.rank).suit) if naturals else "none"
        case "colour":
            return cards[0].colour if len({card.colour for card in cards}) == 1 else "mixed"
        case "hand":
            return best_hand(cards, jokers_wild=False) or "none"
    return len(cards)


def of_table(term: str, state: State) -> Value:
    conflict = state.conflict
    match term:
        case "round":
            return conflict.round if conflict else 0
        case "session":
            return state.session
        case "foes":
            return len(conflict.foes) if conflict else 0
        case "party-size":
            return len(state.characters)
        case "standing":
            return len(in_the_fray(state))
        case "fighting":
            return conflict is not None
    return 0


_OF_A_CHARACTER: dict[str, Callable[[Character, Rules], int]] = {
    "grit": lambda who, rules: who.grit,
    "most-grit": lambda who, rules: rules.grit,
    "missing-grit": lambda who, rules: rules.grit - who.grit,
    "aspect": lambda who, rules: getattr(rules, who.aspect),
    "level": lambda who, rules: who.level,
    "coin": lambda who, rules: who.coin,
    "armour": lambda who, rules: rules.armour,
    "weapon": lambda who, rules: hit_wounds(rules, False),
    "stacks": lambda who, rules: max(rules.stacks - who.stacked, 0),
    "baize": lambda who, rules: len(who.baize),
    "room": lambda who, rules: max(rules.baize_size - len(who.baize), 0),
    "jokers-held": lambda who, rules: sum(card.is_joker for card in who.baize),
    "stolen-cards": lambda who, rules: len(who.stolen),
}
_HELD = {f"{suit}-held": suit for suit in SYMBOLS}


def of_character(term: str, state: State, character: Character) -> int:
    if suit := _HELD.get(term):
        return sum(card.suit == suit for card in character.baize)
    rules = rules_for(state, character)
    if reading := _OF_A_CHARACTER.get(term):
        return reading(character, rules)
    return int(getattr(rules, term)) if term in ATTRIBUTES else 0


def of_foe(term: str, state: State, foe: Opponent) -> int:
    if term == "stolen-cards":
        return sum(each.foe == foe.name for c in state.characters.values() for each in c.stolen)
    return {"wounds": foe.wounds, "most-wounds": foe.most, "harm": foe.foe.harm}.get(term, 0)


def facts_of(state: State, name: str) -> frozenset[str]:
    if foe := foe_named(state, name):
        facts = {f"is-{foe.foe.rank}", *(f"is-{each.id}" for each in foe.statuses)}
        true = {
            "is-hurt": foe.wounds < foe.most,
            "is-bloodied": 2 * foe.wounds <= foe.most,
            "is-staggered": foe.off_balance,
        }
    elif character := state.characters.get(name):
        rules = rules_for(state, character)
        facts = {f"coin-{amount}" for amount in PURSES if character.coin >= amount}
        facts.update(f"has-{each.id}" for each in character.items)
        facts.update(f"is-{each.id}" for each in character.statuses)
        facts.update(f"holds-{hand}" for hand in playable(character.baize, rules.jokers_wild))
        true = {
            f"class-{character.class_id}": bool(character.class_id),
            **dict.fromkeys(("hurt", "is-hurt"), character.grit < rules.grit),
            **dict.fromkeys(("alone", "is-alone"), len(state.characters) == 1),
            "is-bloodied": 2 * character.grit <= rules.grit,
            "is-down": not character.grit,
        }
    else:
        return frozenset()
    return frozenset(facts.union(fact for fact, holds in true.items() if holds))
