"""The kinds of refusal that come from a table rather than from its game."""

from veil.core.refusal import Forbidden, Refusal


class Stranger(Refusal):
    """No seat at this table answers to the token."""


class Missing(Refusal):
    """No such table or seat."""


class TooLarge(Refusal):
    pass


class TooMany(Refusal):
    pass


class Unavailable(Refusal):
    """The database failed, through no fault of the request, which can be sent again."""


class Damaged(Unavailable):
    """What is stored of one table cannot be read."""


def no_table() -> Missing:
    return Missing("There is no such table here; it may have been deleted.")


def no_picture() -> Missing:
    return Missing("There is no such picture here.")


def no_address() -> Missing:
    return Missing("There is nothing at this address.")


_STATUSES = {
    Stranger: 401,
    Forbidden: 403,
    Missing: 404,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    """As HTTP numbers it."""
    return next((code for kind, code in _STATUSES.items() if isinstance(refusal, kind)), 400)
