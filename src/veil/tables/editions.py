"""A game over one table's own packs. Tables with the same packs share one."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec

from veil.adventure.referee import Referee
from veil.core.content.files import Source
from veil.core.content.packs import merge
from veil.core.refusal import Refusal
from veil.games import find_game
from veil.tables import limits
from veil.tables.keys import digest


class Edition:
    def __init__(self, game_id: str, sources: tuple[Source, ...], automatic: bool) -> None:
        kind = find_game(game_id)
        self.automatic = automatic
        self.sources = {pack_digest(source): source for source in sources}
        self.packs = tuple(self.sources)
        self.referee = Referee(kind(merge(kind.empty_library, sources)), automatic)
        self.referee_with = lru_cache(maxsize=64)(self.referee.at_table)

    def including(self, source: Source) -> "Edition":
        others = [each for each in self.sources.values() if each != source]
        return self.over([*others, source])

    def over(self, sources: Sequence[Source]) -> "Edition":
        return open_edition(self.referee.about.id, sources, self.automatic)


_edition = lru_cache(maxsize=16)(Edition)


def open_edition(game_id: str, sources: Sequence[Source], automatic: bool) -> Edition:
    if len(sources) > limits.PACKS:
        raise Refusal(f"A table holds at most {limits.PACKS} pack files.", "file")
    if sum(len(source.text) for source in sources) > limits.PACK_CHARACTERS:
        most = f"{limits.PACK_CHARACTERS:,}"
        raise Refusal(f"A table's packs hold at most {most} characters in all.", "file")
    return _edition(game_id, tuple(sources), automatic)


def pack_digest(source: Source) -> str:
    return digest(msgspec.json.encode(source).decode())
