"""Which seat a request speaks for, and where its browser finds this server.

A script sends its token as `Authorization: Bearer`. A browser holds one HttpOnly cookie for
each of its seats, and chooses among them with a `Veil-Seat` header. Another site cannot make a
browser send that header, so a cookie alone never acts.
"""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from litestar.datastructures import Cookie

from veil.core.game import About
from veil.core.refusal import Refusal
from veil.tables.refusals import Missing, Stranger
from veil.tables.sitting import Sitting
from veil.web.addresses import is_own_machine
from veil.web.site import Connection, site

ORIGIN_COOKIE = "__Host-veil-origin"
"""Names a browser's own page to its WebSockets, behind a tunnel that hides the name from us.

Browsers let no other host set a cookie with this prefix.
"""
_COOKIE = re.compile(r"veil-([a-z0-9]{12})-([a-z0-9]{1,16})")
_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep one."""
_COOKIES = 60
"""More would pass the size of header that proxies accept."""


def prefix(connection: Connection) -> str:
    return site(connection).prefix


def public_url(connection: Connection) -> str:
    """An address that other people's devices can open too."""
    return public_urls(connection)[0]


def public_urls(connection: Connection) -> list[str]:
    """Every address that they might open, the likeliest first."""
    here = site(connection)
    if here.base_url:
        return [here.base_url]
    opened = _opened_at(connection)
    with suppress(ValueError):
        asked = urlsplit(opened)
        own = is_own_machine(asked.hostname or "")
        if here.network_hosts and (own or asked.hostname in here.network_hosts):
            found = [f"{asked.scheme}://{host}:{asked.port or 80}" for host in here.network_hosts]
            return found if own else list(dict.fromkeys([opened, *found]))
    return [opened]


def _opened_at(connection: Connection) -> str:
    """The scheme and host in the browser's address bar, which a tunnel may not pass on."""
    headers = connection.headers
    if headers.get("sec-fetch-site") == "same-origin":
        with suppress(ValueError):
            page = urlsplit(_origin(connection) or headers.get("referer", ""))
            if page.netloc:
                return f"{page.scheme}://{page.netloc}"
    scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
    return f"{scheme}://{headers.get('host', 'localhost')}"


def address_of(connection: Connection) -> str:
    client = connection.scope.get("client")
    return client[0] if client else ""


def bearer(connection: Connection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def sitting_of(connection: Connection, moving: bool = False) -> Sitting:
    """For an API request to the table in its path."""
    table = connection.path_params["id"]
    if token := bearer(connection):
        return await _sit(connection, table, token, moving)
    seat = connection.headers.get("veil-seat", "")
    if not seat and connection.scope.get("method", "GET") == "GET":
        seat = connection.query_params.get("seat", "")
    if not seat:
        site(connection).stranger_rate.spend(address_of(connection))
        raise Stranger("Send a seat's token, as Authorization: Bearer and the token.")
    return await sitting_at(connection, table, seat, moving)


async def sitting_at(
    connection: Connection, table: str, seat: str, moving: bool = False
) -> Sitting:
    """For a browser, by its cookie."""
    token = connection.cookies.get(_cookie_name(table, seat))
    if not token:
        site(connection).stranger_rate.spend(address_of(connection))
        await site(connection).hall.table(table)  # No link helps if the table is gone.
        raise Stranger("This browser does not hold that seat; open the seat's personal link.")
    sitting = await _sit(connection, table, token, moving)
    sitting.prefix, sitting.public_url = prefix(connection), public_url(connection)
    return sitting


async def _sit(connection: Connection, table: str, token: str, moving: bool) -> Sitting:
    here = site(connection)
    try:
        sitting = await here.hall.sit(table, token, moving)
    except (Stranger, Missing):
        here.stranger_rate.spend(address_of(connection))
        raise
    here.seat_rate.spend((table, sitting.seat.id))
    return sitting


async def browser_seats(connection: Connection, at: str = "") -> list[Sitting]:
    """The seats that this browser holds and that still open, the latest taken first.

    With `at`, only those at that table.
    """
    found = []
    for table, seat in reversed(
        [held for held in _held(connection) if at in ("", held[0])][-_COOKIES:]
    ):
        with suppress(Refusal):
            found.append(await sitting_at(connection, table, seat))
    return found


async def invited(connection: Connection, table: str) -> tuple[str, About]:
    """A table's name and game, for the page of its invite."""
    site(connection).stranger_rate.spend(address_of(connection))
    now = (await site(connection).hall.table(table)).now
    return now.charter.name, now.edition.referee.about


def _cookie_name(table: str, seat: str) -> str:
    return f"veil-{table}-{seat}"


def _held(connection: Connection) -> list[tuple[str, str]]:
    return [(m[1], m[2]) for name in connection.cookies if (m := _COOKIE.fullmatch(name))]


def seat_cookie(connection: Connection, table: str, seat: str, token: str) -> Cookie:
    """With no token, it makes the browser forget the seat."""
    return Cookie(
        key=_cookie_name(table, seat),
        value=token,
        path=prefix(connection) or "/",
        max_age=_COOKIE_SECONDS if token else 0,
        secure=connection.scope["scheme"] == "https" or _origin(connection).startswith("https:"),
        httponly=True,
        samesite="lax",
    )


def _origin(connection: Connection) -> str:
    return connection.headers.get("origin", "")


def remembering(connection: Connection, sitting: Sitting) -> list[Cookie]:
    """The cookies that make a browser hold this seat, and let go of its oldest if it must."""
    own = sitting.table_id, sitting.seat.id
    others = [held for held in _held(connection) if held != own]
    oldest = [seat_cookie(connection, *held, "") for held in others[: 1 - _COOKIES][:10]]
    return [seat_cookie(connection, *own, sitting.token), *oldest, *_origin_cookies(connection)]


def _origin_cookies(connection: Connection) -> list[Cookie]:
    origin = _origin(connection)
    hidden = origin.startswith("https://") and origin != f"https://{connection.headers.get('host')}"
    if site(connection).base_url or not hidden:
        return []
    return [
        Cookie(ORIGIN_COOKIE, value=origin, max_age=_COOKIE_SECONDS, secure=True, httponly=True)
    ]
