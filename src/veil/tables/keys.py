"""Ids, tokens and invites. Only digests of the last two are ever stored."""

import hashlib
import hmac
import re
import secrets

from msgspec.structs import replace

from veil.tables.records import Seating

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_TABLE_ID = re.compile("[a-z0-9]{12}")


def _letters(count: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(count))


def new_table_id() -> str:
    return _letters(12)


def is_table_id(text: str) -> bool:
    return bool(_TABLE_ID.fullmatch(text))


def new_seat_id() -> str:
    # The digit keeps it apart from the names of pages, which share its place in an address.
    return secrets.choice("23456789") + _letters(7)


def new_token() -> str:
    return secrets.token_hex(16)


def digest(text: str) -> str:
    """A fast hash is enough: tokens are long and random, so there is nothing to guess."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def invite_of(host_token: str, seating: Seating) -> str:
    """Derived from the host's token, so that the host can be shown it again."""
    message = f"invite {seating.invites}".encode()
    return hmac.new(host_token.encode(), message, "sha256").hexdigest()[:24]


def with_new_invite(seating: Seating, host_token: str) -> Seating:
    seating = replace(seating, invites=seating.invites + 1)
    return replace(seating, invite=digest(invite_of(host_token, seating)))


def without_key(seating: Seating, seat: str) -> Seating:
    return replace(seating, keys={key: id for key, id in seating.keys.items() if id != seat})


def with_key(seating: Seating, seat: str, token: str) -> Seating:
    """The seat opens to this token alone. The invite follows the host's token."""
    seating = replace(seating, keys=without_key(seating, seat).keys | {digest(token): seat})
    return with_new_invite(seating, token) if seating.chairs[seat].host else seating
