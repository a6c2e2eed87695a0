"""An adventure that is still being written: as much as can be read, and a way to try it out."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from veil.core.content.packs import Pack, read_entry
from veil.core.content.stories.scenes import LAST_REST, Adventure, Scene, SceneChoice, Way
from veil.core.words import MAX_NAME, slug, titled

UNWRITTEN = "not-written-yet"
"""The id of the ending to which a dead end leads, when an adventure is tried out."""
_MOST_CHOICES = 20


class Sketch(Struct, frozen=True):
    adventure: Adventure[Struct, str]
    unreadable: dict[str, str] = {}
    """For each scene that is there in name only, the first thing wrong with it."""


def sketch(pack: Pack, written: Mapping[str, object]) -> Sketch:
    """Scene by scene, so that a mistake in one leaves the others on the map."""
    scenes: dict[str, Scene[Struct, str]] = {}
    unreadable = {}
    given = written.get("scenes")
    for key, scene in given.items() if isinstance(given, dict) else ():
        alone = {"name": "Alone", "scenes": {"alone": scene}}
        reading = read_entry(type(pack), "adventures", "alone", alone)
        if not isinstance(reading.entry, Adventure):
            name = scene.get("name") if isinstance(scene, dict) else ""
            scenes[slug(key)] = Scene(name=str(name or titled(key))[:MAX_NAME], text="…")
            unreadable[slug(key)] = reading.problems[0].cause
        else:
            scenes[slug(key)] = reading.entry.scenes["alone"]
    rest = {key: value for key, value in written.items() if key != "scenes"}
    head = read_entry(type(pack), "adventures", "alone", {"name": "Unnamed"} | rest).entry
    if not isinstance(head, Adventure):
        head = Adventure(name="Unnamed")
    return Sketch(replace(head, scenes=scenes), unreadable)


def missing_scenes(adventure: Adventure[Struct, str]) -> list[str]:
    """Those that something leads to, but that nobody has written."""
    ways = (way.to for scene in adventure.scenes.values() for _, way in scene.ways())
    wanted = dict.fromkeys((adventure.start, *ways, adventure.fallen))
    return [id for id in wanted if id not in adventure.scenes and id not in ("", LAST_REST)]


def closed_off(adventure: Adventure[Struct, str], facts: frozenset[str]) -> Adventure[Struct, str]:
    """A draft in which every loose end leads to an ending that says so."""
    scenes = dict(adventure.scenes)
    stop: SceneChoice[Struct, str] = SceneChoice(label="Stop here", then=Way(to=UNWRITTEN))
    for gap in adventure.gaps(facts):
        if gap.kind == "dead-end":
            scene = scenes[gap.scene]
            scenes[gap.scene] = replace(scene, choices=(*scene.choices[: _MOST_CHOICES - 1], stop))
    closed = replace(adventure, scenes=scenes, draft=True)
    ends: dict[str, Scene[Struct, str]] = {
        id: Scene(name=titled(id), text="Nothing has been written from here on.", ending="lost")
        for id in missing_scenes(closed)
    }
    return replace(closed, scenes=scenes | ends)
