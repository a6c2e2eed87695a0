"""Beyond the Veil in its book: examples and odds from the engine, and each kind of stat block."""

from collections import Counter

from msgspec.structs import asdict

from veil.core.content.emblems import Emblem
from veil.core.content.stories.journeys import Reward
from veil.core.pieces.cards import Card, Suit, deck_with, labels
from veil.core.pieces.poker import HANDS
from veil.core.words import capital, counted, listed, signed, titled
from veil.games.beyond.checks.judging import judge
from veil.games.beyond.checks.odds import pass_chance
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.content import (
    PURSES,
    Ability,
    Class,
    Foe,
    Item,
    Library,
    Sheet,
    Status,
)
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.present.entries import effects_sentence
from veil.games.beyond.present.intents import (
    blow_words,
    move_does,
    move_terms,
    order_words,
    phase_words,
)
from veil.games.beyond.present.rewards import given_by, reward_words
from veil.games.beyond.present.wording import a_hand, does, high_risk, lasting
from veil.kit.book import Contents, Note, StatBlock, anyone, odds_table, party_facts, reward_block

EMBLEM: Emblem = "card-fan"
CHAPTERS = (
    Contents("Classes and abilities", "gambler", ("classes", "abilities", "characters")),
    Contents("Gear and Statuses", "chest", ("items", "statuses", "counters")),
    Contents("Foes", "horned-skull", ("foes", "encounters"), secret=True),
)
_SPARE = (Card.C3, Card.H2, Card.C4, Card.D2)


def idle_sections(rules: Rules) -> tuple[str, ...]:
    return ()


def making(rules: Rules) -> str:
    span = f"from {signed(rules.lowest)} to {signed(rules.highest)}"
    return f"""
1. **Choose a Class.** It picks your Aspect, the Attribute that you fight with (B3).
2. **Score Health, Sense, Determination and Charisma,** each {span}, so that they come to
   {rules.points}. Meet whatever your Class requires (B2).
3. **Note your Grit:** {rules.grit}, with anything that your Class adds (B4).
4. **Take your Class's gear and coin,** and its abilities of level 1.
5. **Give yourself a name,** and a line about who you were before the Veil thinned.
6. **Deal {counted(rules.session_cards, "card")} to your Baize** (B18).

Or take a ready-made character just as they are, and begin at once.
"""


def examples(rules: Rules) -> dict[str, str]:
    deck = deck_with(rules.jokers)

    def worked(suit: Suit, score: int) -> str:
        """The narrowest pass, whatever the target."""
        bonus = score + rules.sense
        firsts = (card for card in deck if card.suit == suit and card.rank > 4)
        draws = ((first, *_SPARE)[: rules.cards_drawn] for first in firsts)
        judged = [judge(cards, "sense", bonus, rules=rules) for cards in draws]
        shown = next((each for each in judged if each.passed), judged[-1])
        drawn = f"With Sense {signed(bonus)}, you draw {labels(shown.cards)}"
        return f"**Example.** {drawn}. {shown.explanation}."

    rows = [
        (
            signed(bonus),
            *(pass_chance(deck, "sense", bonus, risky, rules) for risky in (False, True)),
        )
        for bonus in range(rules.lowest, rules.highest + 1)
    ]
    odds = odds_table(("Attribute", "Check", "Red/Black"), rows)
    health = next(
        score
        for score in range(min(rules.highest, rules.points + 1), -1, -1)
        if rules.points - score >= 3 * rules.lowest
    )
    share, over = divmod(rules.points - health, 3)
    spread = listed(map(signed, (health, *(share + 1 if n < over else share for n in range(3)))))
    return {
        "B2": f"**Example.** Scores of {spread} come to {rules.points}.",
        "B6": f"{worked('diamonds', 1)}\n\n**Your chance of passing,** from a full deck:\n\n{odds}",
        "B7": worked("spades", 0),
    }


def check_words(tested: str, risky: bool) -> str:
    return high_risk(f"{tested.title()} Check", risky)


def fact_words(fact: str, library: Library) -> tuple[str, str]:
    facts = party_facts(library) | {"hurt": anyone("has lost Grit")}
    facts |= {f"is-{id}": anyone(f"is {each.name}") for id, each in library.statuses.items()}
    facts |= {f"holds-{hand}": anyone(f"holds {a_hand(hand)}") for hand in HANDS}
    for coin in PURSES:
        facts[f"coin-{coin}"] = f"the party has {coin} coin", f"the party has under {coin} coin"
    return facts[fact]


outcome_words = effects_sentence


def block(entry: object, rules: Rules, library: Library) -> StatBlock | None:
    match entry:
        case Class():
            return _class(entry, library)
        case Ability():
            return StatBlock(_cost(entry), notes=[Note("", does(entry, library))])
        case Item():
            kind = "One use" if entry.effects else _slots(entry) or "Carried"
            price = f" · {entry.price} coin" if entry.price else ""
            return StatBlock(kind + price, notes=[Note("", does(entry, library))])
        case Status():
            kind = capital(lasting(entry, entry.times))
            return StatBlock(kind, notes=[Note("", does(entry, library))])
        case Foe():
            return _foe(entry, library)
        case Sheet():
            scores = [(name.title(), signed(n)) for name, n in asdict(entry.attributes).items()]
            chosen = library.classes.get(entry.class_)
            return StatBlock(chosen.name if chosen else "No class", scores)
        case Reward():
            words = reward_words(entry.effects, library)
            return reward_block(entry, words, map(given_by, entry.effects), library)
    return None


def _slots(item: Item) -> str:
    taken = Counter(item.slots).items()
    return ", ".join(titled(slot) + (f" ×{count}" if count > 1 else "") for slot, count in taken)


def _cost(ability: Ability) -> str:
    return f"Play {a_hand(ability.hand)}" if ability.hand else "Always"


def _class(entry: Class, library: Library) -> StatBlock:
    least = [f"{a.title()} {signed(entry.requires[a])}" for a in ATTRIBUTES if a in entry.requires]
    gear = [library.items[id].name for id in entry.gear]
    notes = [
        Note("Requires", f"{listed(least)} or more" if least else ""),
        Note("Starts with", listed([*gear, f"{entry.coin} coin"])),
        Note("Always", does(entry, library)),
    ]
    for level in sorted(set(entry.abilities.values())):
        known = [library.abilities[id] for id, at in entry.abilities.items() if at == level]
        names = (f"{each.name} ({a_hand(each.hand)})" if each.hand else each.name for each in known)
        notes.append(Note(f"Level {level}", listed(names)))
    return StatBlock(f"Aspect: {entry.aspect.title()}", notes=notes)


def _foe(foe: Foe, library: Library) -> StatBlock:
    more = f"+{counted(foe.wounds_each, 'Wound')} for each character after the first"
    notes = [Note("", more if foe.wounds_each else "")]
    for party in sorted({attack.from_party for attack in foe.attacks}):
        blows = (blow_words(foe, each, library) for each in foe.attacks if each.from_party == party)
        notes.append(Note(f"Against {party} or more" if party > 1 else "Attacks", "; ".join(blows)))
    notes.append(Note("", does(foe, library)))
    if foe.pattern:
        notes.append(Note("In turn", capital(order_words(foe, foe.pattern))))
    for move in foe.moves.values():
        terms, words = move_terms(foe, move, library), move_does(foe, move, library)
        if move.poise_each:
            words += (
                f". Breaking it takes {move.poise_each} more for each character after the first"
            )
        words = f"{capital(terms)}. {words}" if terms else words
        notes.append(Note(move.name, words, f"{move.wind_up} {move.text}".strip()))
    notes += [Note("Phase", phase_words(foe, each, library), each.text) for each in foe.phases]
    return StatBlock(foe.rank.title(), [("Wounds", foe.wounds), ("Harm", foe.harm)], notes)
