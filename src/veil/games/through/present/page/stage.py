"""Through's stage: the figures of a fight, the hand, and the fireside.

Pictures stand in regions that seldom change. Each number has a small slot within them.
"""

from collections.abc import Iterator
from functools import partial

from veil.games.through.death.aftermath import AcceptCompulsion
from veil.games.through.party.flask import FLASK
from veil.games.through.party.growth import TakeLevel
from veil.games.through.present.view_types import CharacterView, FightView, FoeView, View
from veil.screens.live.layout import Layout, id_of
from veil.screens.rendering import Piece, game_macros, macros
from veil.screens.screen import Screen

_STAGE, _SHEETS = macros("through_stage.html"), game_macros("through")
_ABREAST = 7
"""The dice, spells and things that one line of a small phone holds."""


def glance(character: CharacterView) -> Piece:
    usable = {each.name: each.emblem for each in character.items if each.kind == "usable"}
    spells = {each.name: each.emblem for each in character.spells}
    held = spells | usable if character.fighting else {}
    laden = len(held) + character.stamina.most + character.magic.most > _ABREAST
    look = "resting" if not character.fighting else "laden" if laden else ""
    id = id_of("hand", character.name)
    return _STAGE.hand, id, character.name, character.emblem, held, look


def _fill_hand(layout: Layout, c: CharacterView) -> None:
    id = id_of("hand", c.name)
    # The hand has little room, and the sheet still lists a count of nothing.
    badges = _STAGE.borne, c.condition, c.statuses, [each for each in c.counters if each.value]
    layout.put(f"{id}-life", [(_SHEETS.life, c.hp, c.max_hp), badges])
    stakes = _STAGE.stakes, c.humanity, c.lost_memories, c.coin
    layout.put(f"{id}-stakes", [] if c.fighting else [stakes])
    layout.put(f"{id}-flask", [(_STAGE.flask, c.name, FLASK, c.flask, c.max_flask, c.flask_locked)])
    layout.put(f"{id}-dice", [(_STAGE.spendable, c.stamina, c.magic, c.fighting, c.casting)])


def spotlight(layout: Layout, screen: Screen) -> Iterator[Piece]:
    view: View = screen.view
    cause = screen.story.sequel if screen.story and not view.fight else ""
    for death in view.deaths:
        yield _SHEETS.death, death, cause or _last_blow(screen, death.character)
    asked = screen.prompt.options[0].command if screen.prompt and screen.prompt.options else None
    if isinstance(asked, AcceptCompulsion) and asked.item:
        for c in screen.playing:
            if c.name == asked.character:
                yield _STAGE.belongings, c.name, {each.name: each.emblem for each in c.items}
    # A death has the stage to itself, unless this seat has foes to handle meanwhile.
    dying = {death.character for death in view.deaths}
    if view.fight and (not dying or screen.seat.is_gm or screen.acting - dying):
        yield _fight(layout, screen, view.fight)
    elif isinstance(asked, TakeLevel):
        yield from ((_STAGE.rising, c) for c in screen.playing if c.name in screen.acting)


def _last_blow(screen: Screen, name: str) -> str:
    """The death covers the fight, so nothing else would say what did it."""
    harm = screen.harms.get(name)
    if harm is None:
        return ""
    source = harm.actor if harm.actor not in ("", name) else harm.using
    return f"{name} takes {harm.amount}{f' from {source}' if source else ''}."


def _fight(layout: Layout, screen: Screen, fight: FightView) -> Piece:
    view: View = screen.view
    layout.put("round", [(_STAGE.round, fight.round, fight.phases, fight.now)])
    party = [_ally(layout, each) for each in view.characters if each.fighting]
    alone = len(party) == 1 and any(each.fighting for each in screen.playing)
    return _STAGE.fight, _foes(layout, view), party, alone


def _ally(layout: Layout, c: CharacterView) -> tuple[str, str, str]:
    id = id_of("ally", c.name)
    numbers = c.hp, c.max_hp, c.stamina, c.magic
    marks = c.waited_for, c.declared
    layout.put(
        id,
        [
            (_STAGE.ally_state, *numbers, *marks),
            (_SHEETS.badges, c.condition, c.statuses, c.counters),
        ],
    )
    return id, c.name, c.emblem


def _foes(layout: Layout, view: View) -> list[tuple[str, str, str, bool, str]]:
    return [
        (_fill_foe(layout, foe, len(view.foes) == 1), foe.name, foe.emblem, foe.mighty, offers)
        for foe, offers in layout.with_offers(view.foes)
    ]


def _fill_foe(layout: Layout, foe: FoeView, only: bool) -> str:
    id, numbers = id_of("figure", foe.name), foe.numbers
    shown = (numbers.hp, numbers.max_hp, numbers.stamina, numbers.magic) if numbers else None
    engaged = {name: id_of("ally", name) for name in foe.engaged}
    state = _STAGE.foe_state, shown, foe.phase, engaged
    layout.put(id, [state, (_SHEETS.badges, "", foe.statuses, foe.counters)])
    intent = _STAGE.intent, foe.intent, foe.mighty or only, foe.mighty
    layout.put(f"{id}-intent", [intent] if foe.intent else [])
    layout.fold(f"{id}-about", partial(_about, foe))
    return id


def _about(foe: FoeView) -> list[Piece]:
    return [(_SHEETS.about_foe, foe)]


def board(layout: Layout, screen: Screen) -> Iterator[Piece]:
    view: View = screen.view
    for each in screen.playing:
        _fill_hand(layout, each)
    if not (view.fight or view.deaths):
        if view.foes:
            yield _STAGE.figures, _foes(layout, view)
        yield from _fireside(screen, view)
    if view.counters:
        yield _SHEETS.badges, "", (), view.counters
    if view.prepared:
        yield _SHEETS.prepared, view.prepared


def _fireside(screen: Screen, view: View) -> Iterator[Piece]:
    if view.characters and not (screen.story or screen.is_newcomer or screen.is_gathering):
        yield _STAGE.bonfire, view.bonfire
    # With no GM to hear of it, a check of one's own changes nothing on a journey.
    checking = screen.has_gm or not (screen.story and screen.story.journey)
    for c in view.characters:
        if c.seat != screen.seat.id:
            continue
        if c.gone:
            yield _STAGE.grave, c.name, c.epitaph
        else:
            yield _STAGE.soul, c.name, c.memory_notes, c.lost_memories, c.stats if checking else ()
