"""What the workshop shows beside a random table, an encounter, an adventure or a journey."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import get_args
from urllib.parse import urlencode

from markupsafe import Markup
from msgspec import Struct

from veil.adventure.prepared import StartEncounter
from veil.core.chance import Chance
from veil.core.content.made.half_written import Sketch
from veil.core.content.stories.journeys import Journey, StopKind
from veil.core.content.tables.random_tables import RandomTable, Rolling
from veil.core.content.tables.ranges import dice_for
from veil.core.offers import percent
from veil.core.refusal import Refusal
from veil.core.words import counted, listed
from veil.kit.foes.muster import band_words
from veil.lab.exact.rolls import ways_to_roll
from veil.lab.figures import party_wins
from veil.lab.rehearsal import Fared
from veil.screens.maps.scenes import scene_map
from veil.screens.rendering import macros
from veil.screens.screen import Screen
from veil.tables.packs.trying import require_host, sketch_of
from veil.tables.sitting import Sitting

_SAMPLES = 3
_DEADLIEST = 3


def panel(sitting: Sitting, section: str, id: str, scene: str = "") -> Markup:
    """Empty for any other kind of entry, and for one that has yet to be saved."""
    require_host(sitting)
    library = sitting.referee.library
    if section == "tables" and id in library.tables:
        return _table(library.tables, id)
    if section == "encounters" and id in library.encounters:
        return _encounter(sitting, id)
    if section == "adventures" and (drawn := sketch_of(sitting, id)):
        return _adventure(sitting, id, drawn, scene)
    if section == "journeys" and id in library.journeys:
        return _journey(sitting, id, library.journeys[id], scene)
    return Markup()


def _table(tables: Mapping[str, RandomTable], id: str) -> Markup:
    table = tables[id]
    samples = [Rolling(tables, Chance()).on(table)[1] for _ in range(_SAMPLES)]
    rows = list(zip(table.rows(), _chances(table), strict=True))
    return Markup(
        macros("prep.html").table(id, table, rows, samples, list(table.stray_calls(tables)))
    )


def _chances(table: RandomTable) -> list[str]:
    rows = table.rows()
    if not table.roll:
        return [percent(Fraction(1, len(rows)))] * len(rows)
    dice = dice_for(table.roll, rows)
    try:
        ways = dict.fromkeys(dice.results, 1) if dice.digits else ways_to_roll(dice.roll)
    except Refusal:  # Too many dice to work out exactly.
        return [""] * len(rows)
    throws = sum(ways.values())
    return [percent(Fraction(sum(ways[n] for n in dice.covered(row)), throws)) for row in rows]


def _encounter(sitting: Sitting, id: str) -> Markup:
    play = sitting.referee.asking(sitting.state, sitting.seat)
    bands = []
    for band in play.library.encounters[id].foes:
        card = play.game.foe_card(sitting.rules, band.foe)
        bands.append((card.emblem, band_words(card.name, band.size(len(play.party)))))
    try:
        StartEncounter(id).check(play)
        obstacle = ""
    except Refusal as refusal:
        obstacle = refusal.sentence
    return Markup(macros("prep.html").encounter(id, bands, [m.name for m in play.party], obstacle))


def _part_link(sitting: Sitting, section: str, id: str, within: str) -> Callable[[object], str]:
    entry = f"{Screen(sitting).here}/workshop/entry?{urlencode({'section': section, 'id': id})}"
    return lambda key: f"{entry}&{urlencode({'part': f'{within}.{key}'})}"


def _scene_link(sitting: Sitting, id: str) -> Callable[[str], str]:
    return _part_link(sitting, "adventures", id, "scenes")


def _journey(sitting: Sitting, id: str, journey: Journey[Struct, str], scene: str) -> Markup:
    to_act, to_scene = (_part_link(sitting, "journeys", id, each) for each in ("acts", "scenes"))
    acts = []
    for number, act in enumerate(journey.acts, 1):
        pools = [
            (kind, [(journey.scenes[key].name, to_scene(key)) for key in act.pool(kind)])
            for kind in get_args(StopKind)
            if act.pool(kind)
        ]
        acts.append((act.name, to_act(number), len(act.rows), pools))
    chosen = scene or journey.start
    return Markup(macros("prep.html").journey(id, acts, journey.scenes, chosen, to_scene("")))


def _adventure(sitting: Sitting, id: str, drawn: Sketch, scene: str) -> Markup:
    adventure, facts = drawn.adventure, sitting.referee.library.facts()
    href, scenes = _scene_link(sitting, id), adventure.scenes
    causes = [
        *drawn.unreadable.items(),
        *((g.scene, g.cause) for g in adventure.gaps(facts) if g.scene not in drawn.unreadable),
    ]
    loose = [(scenes[at].name if at else "", href(at), cause) for at, cause in causes if scenes]
    drawing = scene_map(adventure, facts, href, mistaken=drawn.unreadable)
    chosen = scene or adventure.start
    return Markup(macros("prep.html").adventure(id, scenes, chosen, drawing, loose, href("")))


def rehearsal(sitting: Sitting, id: str, fared: Fared) -> str:
    """A few sentences and, for an adventure, its map with how often bots came to each scene."""
    library, runs, drawing = sitting.referee.library, fared.runs, Markup()
    sentences = [party_wins(fared.won)]
    played = (
        f"Cautious bots played it {counted(runs, 'time')}, with "
        f"{counted(fared.size, 'ready-made character')}."
    )
    if journey := library.journeys.get(id):
        sentences += _deadliest(journey, fared)
        played += " They choose rewards and routes by lot, so people will do better."
    elif drawn := sketch_of(sitting, id):
        adventure = drawn.adventure
        reached = dict.fromkeys(adventure.scenes, 0) | fared.reached
        badges = {scene: percent(Fraction(times, runs)) for scene, times in reached.items()}
        # The ending that Veil supplies when everyone has fallen is no loose end.
        written = {*adventure.scenes, "fallen"}
        if loose := sum(times for scene, times in reached.items() if scene not in written):
            sentences.append(f"{percent(Fraction(loose, runs))} of runs came to a loose end.")
        played += " The map now shows how often they came to each scene."
        drawing = scene_map(adventure, library.facts(), _scene_link(sitting, id), badges)
    if fared.unfinished:
        sentences.append(f"{percent(Fraction(fared.unfinished, runs))} of runs never ended.")
    return str(macros("prep.html").fared(drawing, [*sentences, played]))


def _deadliest(journey: Journey[Struct, str], fared: Fared) -> list[str]:
    stops = [
        f"{journey.scenes[id].name} ({lost} of the {fared.reached.get(id, lost)} that came there)"
        for id, lost in Counter(fared.lost_at).most_common(_DEADLIEST)
        if id in journey.scenes
    ]
    return [f"Most runs were lost at {listed(stops)}."] if stops else []
