"""What a route under /api reads and gives, for /openapi.json."""

from collections.abc import Sequence

from litestar.handlers import HTTPRouteHandler
from msgspec import Struct

_KEY = "described"


class Described(Struct, frozen=True):
    """`reply`, `body` and `query` are types. A `_file` lists media types in place of one."""

    reply: object = None
    reply_file: Sequence[str] = ()
    body: object = None
    body_file: Sequence[str] = ()
    query: type[Struct] | None = None
    headers: Sequence[str] = ()
    public: bool = False
    """It needs no seat."""

    @property
    def opt(self) -> dict[str, "Described"]:
        """As a route's decorator takes it."""
        return {_KEY: self}


def description_of(route: HTTPRouteHandler) -> Described | None:
    return route.opt.get(_KEY)
