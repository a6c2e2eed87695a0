"""The kinds of refusal that come from a table rather than from its game."""

from veil.core.refusal import Refusal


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
