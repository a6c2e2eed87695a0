"""The live connection: each screen is sent what changed for its seat, and nothing else."""

import asyncio
from contextlib import suppress
from typing import Any, cast

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect

from veil.core.refusal import Refusal
from veil.screens.assets import version
from veil.screens.live.feeds import ScriptFeed
from veil.screens.live.pushes import PageFeed, read_folds
from veil.tables.refusals import Missing, Stranger, TooMany
from veil.tables.sitting import Sitting
from veil.web.api import TABLE
from veil.web.requests import access
from veil.web.requests.middleware import DIRECT_SEND
from veil.web.site import site

Socket = WebSocket[Any, Any, Any]

HEARTBEAT_SECONDS = 20.0
GONE, NO_SEAT, OUTDATED, TOO_MANY, TRY_AGAIN = 4404, 4401, 4426, 4429, 1013
_HEARTBEAT = '{"heartbeat":true}'


@websocket(f"{TABLE}/live")
async def live(socket: Socket) -> None:
    # A browser cannot read why a handshake failed, so refusals come as close codes.
    await socket.accept()
    sitting = None
    with suppress(WebSocketDisconnect, OSError):
        if socket.query_params.get("build", version()) != version():
            await socket.close(OUTDATED)
            return
        try:
            sitting = await access.sitting_of(socket)
            offers = socket.query_params.get("offers") in ("1", "true")
            folds = read_folds(socket.query_params.get("open", ""))
            feed = (
                ScriptFeed(sitting, offers) if access.bearer(socket) else PageFeed(sitting, folds)
            )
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


class Unfolded(msgspec.Struct):
    """All that a page ever says: which of its folds are open."""

    open: str


def _unfold(feed: PageFeed, text: object, bell: asyncio.Event) -> None:
    with suppress(msgspec.DecodeError):
        feed.unfold(read_folds(msgspec.json.decode(str(text), type=Unfolded).open))
        bell.set()


async def _push(socket: Socket, feed: ScriptFeed | PageFeed, bell: asyncio.Event) -> None:
    """A screen that reads slowly skips to the latest state, so nothing queues up for it."""
    send = cast(dict[str, Any], socket.scope)[DIRECT_SEND]
    beat_due = False

    async def listen() -> None:
        nonlocal beat_due
        loop = asyncio.get_running_loop()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(loop.time() + HEARTBEAT_SECONDS):
                    while (heard := await socket.receive())["type"] != "websocket.disconnect":
                        site(socket).seat_rate.spend(feed)
                        if isinstance(feed, PageFeed):
                            _unfold(feed, heard.get("text"), bell)
                    return
            beat_due = True
            bell.set()

    async def speak() -> None:
        nonlocal beat_due
        while not listener.done():
            bell.clear()
            if text := feed.update():
                await send({"type": "websocket.send", "text": text})
            if beat_due:
                beat_due = False
                await send({"type": "websocket.send", "text": _HEARTBEAT})
            await bell.wait()
        listener.result()

    listener = asyncio.create_task(listen())
    listener.add_done_callback(lambda _: bell.set())
    try:
        # As a task of its own, it wakes without passing through every layer of the framework.
        await asyncio.create_task(speak())
    finally:
        listener.cancel()
