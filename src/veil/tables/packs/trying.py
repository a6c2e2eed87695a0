"""A table's packs as files, for trying them out elsewhere: in the lab, or at a scratch table."""

from veil.core.content.files import Source
from veil.core.content.made import own_pack
from veil.core.content.made.half_written import Sketch, closed_off, sketch
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import quoted, spelling_of
from veil.games import starter_sources
from veil.tables.sitting import Sitting


def require_host(sitting: Sitting) -> None:
    if not sitting.seat.host:
        raise Forbidden("Only the GM, or the host of a table without one, can try out its packs.")


def files_of(sitting: Sitting) -> tuple[Source, ...]:
    """What the table plays with, besides the game's starter files."""
    require_host(sitting)
    now, game = sitting.table.now, sitting.about.id
    files = [each for each in now.edition.sources.values() if each not in starter_sources(game)]
    if sound := now.edition.sound:
        files.append(Source("This table's pack", own_pack.as_toml(game, sitting.name, sound)))
    return tuple(files)


def sketch_of(sitting: Sitting, id: str) -> Sketch | None:
    """An adventure as it was last saved, finished or not."""
    require_host(sitting)
    library = sitting.referee.library
    made = sitting.table.now.state.made.get("adventures", {}).get(id)
    if made and (made.unfinished or id not in library.adventures) and made.latest:
        return sketch(library, made.latest)
    return Sketch(library.adventures[id]) if id in library.adventures else None


def trial_of(sitting: Sitting, id: str, scene: str) -> tuple[Sketch, str, tuple[Source, ...]]:
    """The adventure, the scene to play from, and files in which it can be played as it stands."""
    drawn = sketch_of(sitting, id)
    if drawn is None:
        raise Refusal(f"This table has no adventure {quoted(id)}.", "adventure")
    adventure = drawn.adventure
    if not adventure.scenes:
        raise Refusal("Write a scene first.", "scene")
    for broken, cause in drawn.unreadable.items():
        raise Refusal(f"Mend {quoted(adventure.scenes[broken].name)} first: {cause}", "scene")
    first = adventure.start if adventure.start in adventure.scenes else next(iter(adventure.scenes))
    start = spelling_of(adventure.scenes, scene or first, "scene", "scene")
    closed = own_pack.as_written(closed_off(adventure, sitting.referee.library.facts()))
    text = own_pack.as_toml(sitting.about.id, "", {("adventures", id): own_pack.to_text(closed)})
    return drawn, start, (*files_of(sitting), Source(adventure.name, text))


def outset_of(sitting: Sitting, id: str, scene: str) -> tuple[str, tuple[Source, ...]]:
    """Where a scratch table begins, and with what. A journey is played as it was last sound."""
    journey = sitting.referee.library.journeys.get(id)
    if journey is None:
        return trial_of(sitting, id, scene)[1:]
    return spelling_of(journey.scenes, scene or journey.start, "scene", "scene"), files_of(sitting)
