"""How an entry names a picture that was uploaded to a table."""

import re
from typing import Annotated

from msgspec import Meta

from veil.core.refusal import Refusal


def require_picture_id(id: str) -> None:
    if id and not re.fullmatch("[0-9a-f]{32}", id):
        raise Refusal("A picture is named by the id that it was given when it was uploaded.")


PictureId = Annotated[
    str, Meta(max_length=32, extra={"check": require_picture_id, "picture": True})
]
"""A digest of the stored picture, so it is the same at every table. Empty for none."""
