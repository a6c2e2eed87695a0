"""The live connection: each screen is sent what changed for its seat, and nothing else."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect

from veil.core.refusal import Refusal
from veil.tables.log import Logged
from veil.tables.refusals import Missing, Stranger, TooMany
from veil.tables.sitting import Sitting
from veil.web import access, regions, views
from veil.web.api import TABLE
from veil.web.site import site

Socket = WebSocket[Any, Any, Any]

HEARTBEAT_SECONDS = 20.0
GONE, NO_SEAT, TOO_MANY, TRY_AGAIN = 4404, 4401, 4429, 1013
_HEARTBEAT = '{"heartbeat":true}'


class Feed:
    """Remembers what one screen has been sent."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._parts: dict[str, Any] = {}
        self._seq = 0
        self._edition: object = None

    def update(self) -> str | None:
        sitting = self.sitting
        sitting.renew()
        parts, sent = self.parts(), self._parts
        changed = {id: part for id, part in parts.items() if id not in sent or sent[id] != part}
        # An undo or a forgetting changes lines that the screen already has.
        edition = sitting.table.loads, sitting.forgotten
        fresh = sitting.table.now.tail.since(self._seq) if edition == self._edition else None
        lines = sitting.log() if fresh is None else sitting.reader.lines(fresh)
        self._parts, self._seq, self._edition = parts, sitting.seq, edition
        if not (changed or lines or fresh is None):
            return None
        message = self.message(changed, lines, reset=fresh is None)
        return msgspec.json.encode(message).decode()

    def parts(self) -> dict[str, Any]:
        raise NotImplementedError

    def message(self, changed: dict[str, Any], lines: list[Logged], reset: bool) -> object:
        raise NotImplementedError


class PageFeed(Feed):
    def parts(self) -> dict[str, Any]:
        return regions.regions(self.sitting)

    def message(self, changed: dict[str, Any], lines: list[Logged], reset: bool) -> object:
        html = regions.log_html(self.sitting, lines) if lines else ""
        return {"seq": self.sitting.seq, "regions": changed, "log": {"reset": reset, "html": html}}


class ScriptFeed(Feed):
    def __init__(self, sitting: Sitting, offers: bool) -> None:
        super().__init__(sitting)
        self._offers = offers

    def parts(self) -> dict[str, Any]:
        sitting = self.sitting
        key = "encoded", sitting.seat.role, sitting.table.presence.seats
        parts = sitting.remembered(key, self._shared) | {"prompt": sitting.prompt}
        if self._offers:
            parts |= {"options": sitting.options, "forms": sitting.forms}
        return parts

    def _shared(self) -> dict[str, Any]:
        parts = views.shared_parts(self.sitting)
        return {key: msgspec.Raw(msgspec.json.encode(part)) for key, part in parts.items()}

    def message(self, changed: dict[str, Any], lines: list[Logged], reset: bool) -> object:
        return {"seq": self.sitting.seq, "view": changed, "log": {"reset": reset, "lines": lines}}


@websocket(f"{TABLE}/live")
async def live(socket: Socket) -> None:
    # A browser cannot read why a handshake failed, so refusals come as close codes.
    await socket.accept()
    sitting = None
    with suppress(WebSocketDisconnect, OSError):
        try:
            sitting = await access.sitting_of(socket)
            offers = socket.query_params.get("offers") in ("1", "true")
            feed = ScriptFeed(sitting, offers) if access.bearer(socket) else PageFeed(sitting)
            with site(socket).hall.screen(sitting) as bell:
                await _push(socket, feed, bell)
        except Refusal as refusal:
            reason = refusal.sentence.encode()[:123].decode(errors="ignore")
            await socket.close(_close_code(refusal, sitting), reason)


def _close_code(refusal: Refusal, sitting: Sitting | None) -> int:
    if isinstance(refusal, Stranger):
        removed = sitting and sitting.seat.id not in sitting.table.now.seating.chairs
        return GONE if removed else NO_SEAT
    if isinstance(refusal, Missing):
        return GONE
    return TOO_MANY if isinstance(refusal, TooMany) else TRY_AGAIN


async def _push(socket: Socket, feed: Feed, bell: asyncio.Event) -> None:
    """A screen that reads slowly skips to the latest state, so nothing queues up for it."""
    beat_due = False

    async def listen() -> None:
        nonlocal beat_due
        loop = asyncio.get_running_loop()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(loop.time() + HEARTBEAT_SECONDS):
                    while (await socket.receive())["type"] != "websocket.disconnect":
                        site(socket).seat_rate.spend(feed)
                    return
            beat_due = True
            bell.set()

    listener = asyncio.create_task(listen())
    listener.add_done_callback(lambda _: bell.set())
    try:
        while not listener.done():
            bell.clear()
            if text := feed.update():
                await socket.send({"type": "websocket.send", "text": text, "bytes": None})
            if beat_due:
                beat_due = False
                await socket.send_text(_HEARTBEAT)
            await bell.wait()
        listener.result()
    finally:
        listener.cancel()
