"""What the workshop's Publish button asks for, and the zip that it gets."""

from msgspec import to_builtins

from veil.core.content.stories.pages import PackPage
from veil.publish.archive import zipped
from veil.publish.editions import Options, Work, edition
from veil.tables.notebook.album import Album
from veil.tables.packs.trying import files_of
from veil.tables.sitting import Sitting


async def work_at(sitting: Sitting) -> Work:
    """The table's packs and rules, with the pages that everyone is shown and the host's own."""
    sources = files_of(sitting)
    pages = tuple(
        PackPage(
            title=page.title,
            text=page.words.text,
            picture=page.words.picture,
            secret=not page.shown,
        )
        for page in sitting.notebook.pages
        if page.shown or page.owner == sitting.seat.id
    )
    pictures = await Album(sitting).named_in(to_builtins([sitting.referee.library, pages]))
    return Work(sitting.about.id, sources, sitting.rules, pages, pictures)


def as_zip(work: Work, options: Options) -> tuple[bytes, str, list[str]]:
    """The site, a name for it, and a line on each thing that it lacks."""
    made = edition(work, options)
    name = f"{made.title}, players’ edition" if options.players else made.title
    return zipped(made.files), name, made.lacks
