"""A table's pictures, as one seat may add to them and see them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

import msgspec

from veil.core.refusal import Refusal
from veil.tables import limits
from veil.tables.notebook.records import Picture, Upload
from veil.tables.refusals import Missing, no_picture
from veil.tables.sitting import Sitting


def pictures_in(plain: object) -> Iterator[str]:
    """The value of every `picture` key, however deep in dicts and lists."""
    if isinstance(plain, dict):
        if (id := plain.get("picture")) and isinstance(id, str):
            yield id
        plain = list(plain.values())
    if isinstance(plain, list | tuple):
        for inner in plain:
            yield from pictures_in(inner)


class Album:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._seat, self._table = sitting.seat, sitting.table

    async def add(self, file: bytes) -> str:
        """The id of any picture's file, once it is upright, scaled and stripped."""
        # Pillow is loaded only by tables that have pictures.
        from veil.tables.notebook import imaging

        self._seat.require_player()
        content = await self._table.compute(partial(imaging.prepared, file))
        return await self._keep(imaging.id_of(content), content)

    async def add_again(self, id: str, content: bytes) -> str:
        """One that Veil has stored before, as in a pack's zip. It keeps its id."""
        from veil.tables.notebook import imaging

        self._seat.require_player()
        await self._table.compute(partial(imaging.require_prepared, id, content))
        return await self._keep(id, content)

    async def add_all_again(self, pictures: Mapping[str, bytes]) -> None:
        for id, content in pictures.items():
            await self.add_again(id, content)

    async def _keep(self, id: str, content: bytes) -> str:
        async with self._table.uploading:
            uploads = await self._table.read(lambda stored_table: stored_table.uploads())
            seats = next((each.seats for each in uploads if each.id == id), ())
            if not seats:
                self._require_room(uploads, len(content))
            if self._seat.id not in seats:
                seated = [each for each in seats if each in self._table.now.seating.chairs]
                await self._table.put_picture(Picture(id, (*seated, self._seat.id), content))
        return id

    def _require_room(self, uploads: list[Upload], size: int) -> None:
        way = "delete some, under Pictures in the notebook"
        if len(uploads) >= limits.PICTURES:
            raise Refusal(f"A table holds at most {limits.PICTURES:,} pictures; {way}.")
        if size + sum(each.size for each in uploads) > limits.ALBUM_BYTES:
            raise Refusal(
                f"A table holds at most {limits.ALBUM_BYTES / 1e6:g} MB of pictures; {way}."
            )
        own = size + sum(each.size for each in uploads if self._seat.id in each.seats)
        if not self._seat.host and own > (most := limits.PLAYER_ALBUM_BYTES):
            raise Refusal(f"A player keeps at most {most / 1e6:g} MB of pictures; {way}.")

    async def content(self, id: str) -> bytes:
        """One that the seat may not see is as one that is not there."""
        picture = await self._stored(id)
        if not (self._is_own(picture.seats) or self._is_on_show(id)):
            raise no_picture()
        return picture.content

    async def named_in(self, plain: object) -> dict[str, bytes]:
        """The content of each of the `pictures_in` it."""
        found = {}
        for id in set(pictures_in(plain)):
            # A picture can be deleted while an entry still names it.
            with suppress(Missing):
                found[id] = await self.content(id)
        return found

    async def _stored(self, id: str) -> Picture:
        picture = await self._table.read(
            lambda stored: stored.picture(id) if id.isalnum() else None
        )
        if not picture:
            raise no_picture()
        return picture

    def _is_own(self, seats: tuple[str, ...]) -> bool:
        return self._seat.is_gm or self._seat.id in seats

    def _is_on_show(self, id: str) -> bool:
        sitting = self._sitting
        if id in sitting.notebook.pictures or id in sitting.portraits.values():
            return True
        return id in sitting.remembered(
            ("pictures", self._seat.role),
            lambda: set(pictures_in(msgspec.to_builtins([sitting.game, sitting.story]))),
        )

    async def own(self) -> list[Upload]:
        """Those that the seat may delete."""
        uploads = await self._table.read(lambda stored_table: stored_table.uploads())
        return [each for each in uploads if self._is_own(each.seats)]

    async def remove(self, id: str) -> None:
        """Gone for good, unless another seat has uploaded it too and this is not the GM."""
        async with self._table.uploading:
            picture = await self._stored(id)
            if not self._is_own(picture.seats):
                raise no_picture()
            others = tuple(each for each in picture.seats if each != self._seat.id)
            if others and not self._seat.is_gm:
                await self._table.put_picture(Picture(id, others, picture.content))
            else:
                await self._table.drop_picture(id)
