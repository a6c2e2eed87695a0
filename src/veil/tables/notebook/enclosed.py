"""The pictures and pages in a pack's zip on disk."""

from pathlib import Path

from veil.core.content.files import Enclosures, open_enclosures
from veil.core.content.stories.pages import pages_in
from veil.core.refusal import Refusal


def checked_enclosures(pack: Path) -> Enclosures:
    """Refuses what a table would refuse."""
    enclosed = open_enclosures(pack)
    try:
        for source in enclosed.more_pages:
            pages_in(source)
        for id, content in enclosed.pictures.items():
            from veil.tables.notebook import imaging  # Pillow is slow to load.

            imaging.require_prepared(id, content)
    except Refusal as refusal:
        raise Refusal(f"{pack.name}: {refusal.sentence}") from None
    return enclosed
