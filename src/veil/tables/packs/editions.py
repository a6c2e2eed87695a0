"""A game over one table's own packs. Tables with the same packs share one."""

import copy
from collections.abc import Sequence
from functools import lru_cache

import msgspec

from veil.adventure.referee import Referee
from veil.core.content.files import Source
from veil.core.content.made.own_pack import Key, OwnPack, merge_own, texts_of
from veil.core.content.packs import Pack, PackRefusal, merge_stored
from veil.core.content.reading import Problem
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
        given, self._blanks = merge_stored(kind.empty_library, sources)
        self.given = given
        """The library of the files alone, without what the table has made."""
        self.left_out: dict[Key, list[Problem]] = {}
        self._game, self._of_files = kind, self
        self._own: tuple[tuple[Key, str], ...] = ()
        self._play_with(self.given)

    def _play_with(self, library: Pack) -> None:
        self.referee = Referee(self._game(library), self.automatic)
        self.referee_with = lru_cache(maxsize=64)(self.referee.at_table)

    @property
    def sound(self) -> dict[Key, str]:
        """The text of each entry that the table has made, and plays with."""
        return {key: text for key, text in self._own if key not in self.left_out}

    def with_own(self, own: OwnPack) -> "Edition":
        """These files, and over them what a table has made."""
        return _with_own(self._of_files, tuple(texts_of(own).items()))

    def require_no_blanks(self, upload: Source) -> None:
        if blanks := self._blanks[upload]:
            raise PackRefusal(blanks)

    def including(self, source: Source) -> "Edition":
        others = [each for each in self.sources.values() if each != source]
        return self.over([*others, source])

    def over(self, sources: Sequence[Source]) -> "Edition":
        return _with_own(open_edition(self.referee.about.id, sources, self.automatic), self._own)


@lru_cache(maxsize=64)
def _with_own(of_files: Edition, own: tuple[tuple[Key, str], ...]) -> Edition:
    if not own:
        return of_files
    merged, edition = merge_own(of_files.given, dict(own)), copy.copy(of_files)
    edition._own, edition.left_out = own, merged.left_out
    edition._play_with(merged.library)
    return edition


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
