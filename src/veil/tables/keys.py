"""Ids, tokens and invites. Only digests of the last two are ever stored."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from veil.core.refusal import Forbidden
from veil.tables.saves.records import Chair, Seating

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_TABLE_ID = re.compile("[a-z0-9]{12}")


def _letters(count: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(count))


def is_table_id(text: str) -> bool:
    return bool(_TABLE_ID.fullmatch(text))


def new_seat_id() -> str:
    # The digit keeps it apart from the names of pages, which share its place in an address.
    return secrets.choice("23456789") + _letters(7)


def new_token() -> str:
    return secrets.token_hex(16)


def token_for(key: str, *request: object) -> str:
    """The same for each repeat of a request under one idempotency key, so none need be stored."""
    if not key:
        return new_token()
    return hmac.new(key.encode(), msgspec.json.encode(request), "sha256").hexdigest()[:32]


def table_id_for(host_token: str) -> str:
    """Follows from its first host's token, so that a repeat finds the table already there."""
    numbers = hmac.digest(host_token.encode(), b"table", "sha256")
    return "".join(_LETTERS[number % len(_LETTERS)] for number in numbers[:12])


def digest(text: str) -> str:
    """A fast hash is enough: tokens are long and random, so there is nothing to guess."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def invite_of(host_token: str, seating: Seating) -> str:
    """Derived from the host's token, so that the host can be shown it again."""
    message = f"invite {seating.invites}".encode()
    return hmac.new(host_token.encode(), message, "sha256").hexdigest()[:24]


def require_invite(seating: Seating, invite: str) -> None:
    if digest(invite) != seating.invite:
        host = seating.host.name
        raise Forbidden(f"This invite no longer works; ask {host} for a new one.", "invite")


def with_new_invite(seating: Seating, host_token: str) -> Seating:
    seating = replace(seating, invites=seating.invites + 1)
    return replace(seating, invite=digest(invite_of(host_token, seating)))


def seated(chairs: Iterable[Chair], host_token: str) -> Seating:
    """Only the host has a link."""
    seating = Seating({chair.id: chair for chair in chairs})
    return with_key(seating, seating.host.id, host_token)


def without_key(seating: Seating, seat: str) -> Seating:
    return replace(seating, keys={key: id for key, id in seating.keys.items() if id != seat})


def with_key(seating: Seating, seat: str, token: str) -> Seating:
    """The seat opens to this token alone. The invite follows the host's token."""
    seating = replace(seating, keys=without_key(seating, seat).keys | {digest(token): seat})
    return with_new_invite(seating, token) if seating.chairs[seat].host else seating
