"""What every request to one server shares."""

import asyncio
import hmac
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any
from urllib.parse import urlsplit

from litestar.connection import ASGIConnection

from veil.core.content.files import Source
from veil.core.refusal import Forbidden
from veil.tables import keys, limits
from veil.tables.hall import Hall
from veil.tables.refusals import TooMany
from veil.web.requests.rates import Rate

Connection = ASGIConnection[Any, Any, Any, Any]


@contextmanager
def _place(taken: list[str], address: str, most: int, busy: str) -> Iterator[None]:
    """Each file is held in memory. One address can take only half of the places."""
    if len(taken) >= most or taken.count(address) >= most // 2:
        raise TooMany(f"Too many {busy} at once; wait a moment.")
    taken.append(address)
    try:
        yield
    finally:
        taken.remove(address)


class Site:
    def __init__(
        self,
        hall: Hall,
        base_url: str = "",
        creation_key: str = "",
        packs: Sequence[Source] = (),
        network_hosts: Sequence[str] = (),
        pictures: Mapping[str, Mapping[str, bytes]] = {},
    ) -> None:
        self.hall = hall
        self.base_url = base_url.rstrip("/")
        self.prefix = urlsplit(self.base_url).path
        self.creation_key = creation_key
        self.packs = packs
        """Every new table of their game gets a copy."""
        self.pictures = pictures
        """Those that came with the packs, by game."""
        self.network_hosts = network_hosts
        """This machine's addresses, the likeliest first, if the server listens on them all."""
        each_second = f"{limits.REQUESTS_PER_SECOND} requests a second"
        rate = limits.REQUESTS_PER_SECOND, limits.REQUEST_BURST
        self.seat_rate = Rate(*rate, f"A seat sends at most {each_second}; wait a moment.")
        self.stranger_rate = Rate(
            *rate, f"An address with no seat sends at most {each_second}; wait a moment."
        )
        tables = limits.TABLES_PER_MINUTE
        self.creation_rate = Rate(
            tables / 60,
            tables,
            f"An address makes at most {tables} tables a minute; wait a moment.",
        )
        self._importers: list[str] = []
        self._uploaders: list[str] = []
        self.darkroom = asyncio.Semaphore(limits.PICTURES_AT_ONCE)
        """A photo takes much memory while it is decoded, and a thread that reads would want."""

    def importing(self, address: str) -> AbstractContextManager[None]:
        return _place(self._importers, address, limits.IMPORTS_AT_ONCE, "tables are being imported")

    def uploading(self, address: str) -> AbstractContextManager[None]:
        return _place(self._uploaders, address, limits.UPLOADS_AT_ONCE, "pictures are arriving")

    def require_creation_key(self, given: str) -> None:
        if self.creation_key and not given:
            raise Forbidden("This server asks for its key before it makes a table.", "key")
        right = hmac.compare_digest(keys.digest(given), keys.digest(self.creation_key))
        if self.creation_key and not right:
            raise Forbidden("That is not this server's key for making tables.", "key")


def site(connection: Connection) -> Site:
    found: Site = connection.app.state.site
    return found
