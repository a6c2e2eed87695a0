"""The parts of a pack's entries in words, for the workshop."""

from veil.games.through.present.trigger_words import effects_words, one_trigger_words

LABELS = {
    "hp": "HP",
    "hp_each": "More HP each",
    "FoeKind.stat": "Hits on or under",
    "FoeKind.stamina": "Stamina dice",
    "FoeKind.magic": "Magic dice",
    "attack": "Attack dice",
    "contest": "Contest dice",
    "keep": "Dice kept back",
    "both_pass": "When both pass",
    "use": "When used up",
}

trigger_sentence = one_trigger_words
effects_sentence = effects_words
