"""The pictures that an entry can name. Saves hold these ids, so the list only grows."""

from typing import Literal, Protocol

from veil.core.words import Named

# fmt: off
Emblem = Literal[
    "", "anchor", "archer", "archway", "axe", "bailiff", "bat", "bell", "book", "bow", "bridge",
    "burning-book", "campfire", "candle", "candle-snuffer", "candles", "card-fan", "cauldron",
    "cave", "chalice", "chandelier", "chandler", "chapel", "chest", "child", "clerk", "coat",
    "coffin", "coin", "crossed-swords", "crow", "crown", "crowned-skull", "crystal-ball", "dealer",
    "deuce", "dice", "dipper", "drain", "eel", "effigy", "embers", "eye", "ferryman", "forest",
    "furnace", "gambler", "gate", "ghost", "glove", "grave", "guard", "halberdier", "hand",
    "hanger", "hats", "hex", "horned-skull", "hound", "hourglass", "husk", "jar", "kettle", "key",
    "king", "knave", "knight", "lantern", "ledger", "mask", "mend", "mirror", "moth", "net-hag",
    "nun", "ox", "paw", "piano", "pilgrims", "potion", "purse", "queen", "rapiers", "rat",
    "reed-woman", "reeds", "ring", "scroll", "serpent", "shade", "shield", "ships-wheel",
    "signpost", "skull", "smoke", "snuffer", "spider", "stag", "stairs", "steal", "steamer",
    "stoker", "strike", "summon", "sunrise", "sword", "tent", "toad", "tower", "unknown", "veil",
    "wanderer", "wax-hound", "well", "wind-up", "wisp", "witch",
]
# fmt: on


class Pictured(Named, Protocol):
    @property
    def emblem(self) -> Emblem: ...
