"""The parts of a pack's entries in words, for the workshop."""

from veil.games.beyond.model.content import Library
from veil.games.beyond.model.effects import Effects
from veil.games.beyond.model.vocabulary import CARD_TERMS
from veil.games.beyond.present.wording import effect_words
from veil.games.beyond.present.wording import trigger_sentence as trigger_sentence

LABELS = {
    "wounds_each": "More Wounds each",
    "poise_each": "More poise each",
    "red_black": "Red/Black",
    "hand": "Paid for with",
    "requires": "Least Attributes",
    "Class.abilities": "Abilities, and the level of each",
    "FoeAttack.status": "Also brings",
}


def effects_sentence(effects: Effects, library: Library) -> str:
    return "; ".join(effect_words(effects, library, library.vocabulary().including(CARD_TERMS)))
