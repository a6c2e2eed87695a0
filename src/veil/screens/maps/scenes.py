"""An adventure's scenes as a map, with its dead ends and what cannot be reached."""

from collections.abc import Callable, Iterator, Mapping

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from veil.core.content.made.half_written import missing_scenes
from veil.core.content.stories.scenes import LAST_REST, Adventure, GapKind, Scene, Way
from veil.core.words import titled
from veil.screens.maps.drawing import Link, Stop, draw_map

_FAULTS: dict[GapKind, str] = {
    "dead-end": "Dead end",
    "unreached": "Unreachable",
    "mark": "Unknown mark",
}


def scene_map(
    adventure: Adventure[Struct, str],
    facts: frozenset[str],
    href: Callable[[str], str] = lambda scene: "",
    badges: Mapping[str, str] = {},
    mistaken: Mapping[str, object] = {},
) -> Markup:
    """`facts` are the pack's. `href` gives each scene's link, and `mistaken` those with errors."""
    faults = {gap.scene: _FAULTS[gap.kind] for gap in adventure.gaps(facts) if gap.kind in _FAULTS}
    faults |= dict.fromkeys(mistaken, "Has a mistake")
    stops = [_stop(adventure, id, faults.get(id, "")) for id in adventure.scenes]
    stops += [
        Stop(id, titled(id), "unknown", "missing", "Not written")
        for id in missing_scenes(adventure)
    ]
    stops.sort(key=lambda stop: stop.id != adventure.start)
    stops = [replace(each, href=href(each.id), badge=badges.get(each.id, "")) for each in stops]
    links = [link for id, scene in adventure.scenes.items() for link in _links(id, scene)]
    return draw_map(f"The scenes of {adventure.name}", stops, links)


def _stop(adventure: Adventure[Struct, str], id: str, fault: str) -> Stop:
    scene = adventure.scenes[id]
    stop = Stop(id, scene.name, scene.emblem or _emblem(scene))
    if fault:
        return replace(stop, look="faulty", note=fault)
    if scene.ending:
        note = "If all fall" if id == adventure.fallen else f"Ending: {scene.ending}"
        return replace(stop, look=scene.ending, note=note)
    if id == adventure.start:
        return replace(stop, look="start", note="Start")
    returns = any(way.to == LAST_REST for _, way in scene.ways())
    holds = {"Fight": scene.fight, "Rest": scene.rest, "Shop": scene.shop, "To last rest": returns}
    return replace(stop, note=" · ".join([word for word, held in holds.items() if held][:2]))


def _emblem(scene: Scene[Struct, str]) -> str:
    if scene.ending:
        return "sunrise" if scene.ending == "won" else "grave"
    if scene.fight:
        return "crossed-swords"
    if scene.shop:
        return "purse"
    return "campfire" if scene.rest else "signpost"


def _ways(scene: Scene[Struct, str]) -> Iterator[tuple[Way[Struct] | None, str, bool]]:
    """Each way out, its words, and whether it is a setback."""
    if fight := scene.fight:
        yield from ((fight.won, "Won", False), (fight.lost, "Lost", True))
        yield fight.fled, "Fled", True
    for choice in scene.choices:
        yield choice.then or choice.passed, choice.label, False
        yield choice.failed, f"{choice.label} (failed)", True


def _links(id: str, scene: Scene[Struct, str]) -> list[Link]:
    found: dict[str, list[tuple[str, bool]]] = {}
    for way, label, setback in _ways(scene):
        if way and way.to not in ("", LAST_REST):
            found.setdefault(way.to, []).append((label, setback))
    return [
        Link(id, to, all(setback for _, setback in ways), "\n".join(label for label, _ in ways))
        for to, ways in found.items()
    ]
