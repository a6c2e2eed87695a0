"""The moments and terms that a Beyond pack may use (G3). `triggers/terms.py` gives their values."""

from typing import get_args

from veil.core.language.vocabulary import Moment, Term
from veil.core.pieces.cards import SYMBOLS, Colour
from veil.core.pieces.poker import HANDS
from veil.games.beyond.model.attributes import ATTRIBUTES

CHECK = "check"
"""The moment at which a Check's cards are down, and its result can still change."""
PLAY_HAND = "play-hand"


def _own(id: str, words: str, text: str = "") -> Term:
    return Term(id, words, personal=True, text=text)


_ALWAYS = (
    _own("grit", "Grit"),
    _own("most-grit", "full Grit"),
    _own("missing-grit", "missing Grit"),
    *(_own(each, each.title(), "With every modifier") for each in ATTRIBUTES),
    _own("aspect", "Aspect", "The score of that Attribute"),
    _own("level", "level"),
    _own("coin", "coin"),
    _own("armour", "armour"),
    _own("weapon", "weapon's wounds", "What a hit deals"),
    _own("stacks", "Stacks left", "How often the Deck can still be Stacked"),
    _own("baize", "number of cards held"),
    _own("room", "room in the Baize", "How many more cards it would hold"),
    *(_own(f"{suit}-held", f"number of {suit} held") for suit in SYMBOLS),
    _own("jokers-held", "number of Jokers held"),
    _own("wounds", "Wounds", "How many a foe can still take"),
    _own("most-wounds", "full Wounds"),
    _own("harm", "Harm", "A foe's"),
    _own("stolen-cards", "number of stolen cards", "That a foe holds, or a character has lost"),
    Term("round", "the round", text="0 outside a conflict"),
    Term("session", "the session"),
    Term("foes", "the number of foes"),
    Term("party-size", "the size of the party"),
    Term("standing", "the number of characters standing"),
    Term("fighting", "a conflict is under way", "truth", denied="no conflict is under way"),
)
TERMS = {term.id: term for term in _ALWAYS}

CARD_TERMS = (
    Term("cards", "the number of cards"),
    Term("highest-rank", "the highest rank", text="As a Check counts it; a Joker is 0"),
    Term("lowest-rank", "the lowest rank"),
    Term("total-rank", "the sum of the ranks"),
    *(Term(suit, f"the number of {suit}") for suit in SYMBOLS),
    *(Term(f"{colour}-cards", f"the number of {colour} cards") for colour in get_args(Colour)),
    Term("jokers", "the number of Jokers"),
    Term("aces", "the number of Aces"),
    Term("court-cards", "the number of court cards"),
    Term("suit", "the suit", "word", choices=(*SYMBOLS, "none"), text="Of the highest card"),
    Term("colour", "the colour", "word", choices=(*get_args(Colour), "mixed")),
    Term(
        "hand", "the hand", "word", choices=HANDS, text="As played, or else the best with no wilds"
    ),
)


def _truth(id: str, words: str) -> Term:
    return Term(
        id, f"the Check {words}", "truth", denied=f"the Check {words.replace(' ', ' not ', 1)}"
    )


_PURPOSES = ("check", "attack", "defence")
CHECK_TERMS = (
    Term("total", "the total"),
    Term("margin", "the margin", text="The total less what it needs: −1 misses by one"),
    Term("attribute", "the Attribute", "word", choices=ATTRIBUTES),
    Term("purpose", "the purpose", "word", choices=_PURPOSES),
    _truth("passed", "is passed"),
    _truth("failed", "is failed"),
    _truth("pushed", "was pushed"),
    _truth("risky", "is Red/Black"),
)
_OF_A_CHECK = (*CHECK_TERMS, *CARD_TERMS)
_AMOUNT = (Term("amount", "the amount"),)
_WON = (Term("won", "the party won", "truth", denied="the party did not win"),)

_MOMENTS = (
    Moment(CHECK, "draw for a Check", "draws for a Check", _OF_A_CHECK),
    Moment("pass", "pass a Check", "passes a Check", _OF_A_CHECK),
    Moment("fail", "fail a Check", "fails a Check", _OF_A_CHECK),
    Moment("fail-on-purpose", "fail a Check on purpose", "fails a Check on purpose", _OF_A_CHECK),
    Moment("push", "push your luck", "pushes their luck", _OF_A_CHECK),
    Moment("stack", "Stack the Deck", "Stacks the Deck", _OF_A_CHECK),
    Moment("keep-card", "keep a card from a Check", "keeps a card from a Check", CARD_TERMS),
    Moment(PLAY_HAND, "play a hand", "plays a hand", CARD_TERMS),
    Moment("lose-card", "lose a card from your Baize", "loses a card", CARD_TERMS),
    Moment("hit", "hit", "hits", _OF_A_CHECK),
    Moment("miss", "miss", "misses", _OF_A_CHECK),
    Moment("resist", "resist an attack", "resists an attack", _OF_A_CHECK),
    Moment("struck", "fail to resist an attack", "fails to resist an attack", _OF_A_CHECK),
    Moment("hurt", "lose Grit", "loses Grit", _AMOUNT),
    Moment("healed", "are healed", "is healed", _AMOUNT),
    Moment("wounded", "are wounded", "is wounded", _AMOUNT),
    Moment("fall", "go Down", "falls", parting=True),
    Moment("slay", "fell a foe", "fells a foe"),
    Moment("arrive", "enter a conflict", "enters a conflict"),
    Moment("flee", "turn to run", "turns to run"),
    Moment(
        "gain-status",
        "gain a status",
        "gains a status",
        (Term("harmful", "it is harmful", "truth", denied="it is not harmful"),),
    ),
    Moment("use-item", "use an item", "uses an item"),
    Moment("level", "gain a level", "gains a level"),
    Moment("fight-begins", "", "a conflict begins"),
    Moment("round-begins", "", "a round begins"),
    Moment("round-ends", "", "a round ends"),
    Moment("fight-ends", "", "a conflict ends", _WON),
    Moment("rest", "", "the party rests"),
    Moment("session-begins", "", "a session begins"),
)
MOMENTS = {moment.id: moment for moment in _MOMENTS}
