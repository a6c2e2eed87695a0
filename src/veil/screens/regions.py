"""The regions of the table page, and what each depends on. `layout.py` has the mechanism."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import msgspec

from veil.adventure.referee import StoryView
from veil.core.offers import Option
from veil.screens.live.layout import Layout, Part, id_of
from veil.screens.rendering import Piece, game_macros, kept, macros
from veil.screens.screen import Screen
from veil.screens.stage import closing, desk, journey, shop, situation, touch
from veil.screens.stage.offers import Offer, grouped, is_folded

_PARTS, _OFFERS, _DESK = macros("regions.html"), macros("offers.html"), macros("desk.html")


def _frame(layout: Layout, screen: Screen) -> None:
    layout.put("clocks", screen.notebook.clocks)
    layout.put("voices", screen.notebook.voices)
    layout.put("shop", shop.counters(screen))
    layout.put("seats", [(_PARTS.present, screen.seats)])


def _controls(layout: Layout, screen: Screen) -> None:
    if screen.seat.is_gm:
        layout.put("bar", [(_DESK.bar, bool(screen.offers.at("undo")))])
        layout.put("desk", desk.desk(screen))
    else:
        layout.put("bar", [(_PARTS.bar, screen.seat)])
        layout.put("actions", _actions(layout, screen))


def _region(id: str, pieces: Callable[[Layout, Screen], Iterable[Piece]]) -> Part:
    return lambda layout, screen: layout.put(id, pieces(layout, screen))


def _board(layout: Layout, screen: Screen) -> Iterable[Piece]:
    return screen.game_regions.board(layout, screen)


def _hand(layout: Layout, screen: Screen) -> Iterator[Piece]:
    playing = screen.playing
    for own in playing:
        glance = kept(*screen.game_regions.glance(own))
        marks = own.name in screen.acting, own is playing[0], len(playing) > 1
        yield _PARTS.glance, own.name, *marks, glance


def _stage(layout: Layout, screen: Screen) -> Iterator[Piece]:
    story, offered = screen.story, screen.offers.at("welcome")
    shown: list[Piece] = list(screen.game_regions.spotlight(layout, screen))
    if story and not shown:
        shown += _story(screen, story)
    elif story and screen.fight_is_new:
        shown.insert(0, (_PARTS.opening, story))
    if screen.ended_session:
        shown.insert(0, closing.session_end(screen))
    shown = [*screen.staged, *shown]
    is_bare = not shown
    if offered or screen.is_gathering or not screen.company:
        about = screen.about_game
        who = screen.is_newcomer, screen.is_gathering, screen.seat.is_gm
        welcome = _PARTS.welcome, about.title, situation.greeting(screen), *who, offered
        last = (story and story.ending) or not (offered or screen.is_gathering)
        # A party that has fallen for good tries its journey again, and needs no new character.
        retries = story and story.ending and story.journey and screen.offers.at("again")
        if not retries:
            shown = [*shown, welcome] if last else [welcome, *shown]
    if is_bare and not (screen.playing or screen.seat.role == "player"):
        shown.append(situation.gathered(screen))
    yield from journey.lobby(screen)
    if screen.is_gathering:
        yield from journey.outset(screen)
    if not (story and story.journey):
        yield from shop.front(screen)
    yield from shown


def _story(screen: Screen, story: StoryView) -> Iterator[Piece]:
    if story.ending:
        yield closing.ending(screen, story)
        return
    if story.journey:
        yield journey.heading(screen, story, story.journey)
    if story.journey and story.journey.travelling:
        if not (screen.prompt and journey.asked(story, screen.prompt)):
            yield from journey.told(story)
        yield from journey.between_stops(screen, story.journey)
    else:
        yield _PARTS.scene, story
        if story.journey:
            yield from shop.front(screen)


def _actions(layout: Layout, screen: Screen) -> Iterator[Piece]:
    # With no GM and no story, the one thing to do is to set out.
    reading, slots = screen.story is not None or not screen.has_gm, dict[str, Option]()
    for title, offered in screen.offers.groups("actions"):
        if not (group := touch.untouched(screen, offered)):
            continue
        if title and is_folded(group, reading):
            id = layout.fold(id_of("group", title), partial(_buttons, screen, group))
            yield _PARTS.folded_group, title, id
        else:
            slotted = [(each, _odds_slot(each)) for each in group]
            slots |= {id: each for each, id in slotted if isinstance(each, Option)}
            yield _PARTS.open_group, title, slotted
    if slots:
        layout.inner.append(partial(_odds, slots))


def _odds_slot(offer: Offer) -> str:
    if isinstance(offer, Option):
        return id_of("odds", msgspec.json.encode(offer.command).decode())
    return ""


def _odds(slots: dict[str, Option], layout: Layout, screen: Screen) -> None:
    """Anyone's draw changes these, while the buttons around them stand all evening."""
    for id, odds in zip(slots, screen.odds(slots.values()), strict=True):
        layout.put(id, [(_OFFERS.odds, odds)])


def _buttons(screen: Screen, offers: list[Offer]) -> list[Piece]:
    return [(_OFFERS.buttons, screen.priced(offers))]


def _tray(layout: Layout, screen: Screen) -> Iterator[Piece]:
    prompt, story, offers = screen.prompt, screen.story, screen.offers
    asked = prompt and not screen.choosing_character
    absent = screen.waiting and offers.at("standing-in")
    yield from situation.news(screen)
    if not asked:
        yield (_PARTS.unasked,)
    if prompt and (on_the_road := journey.asked(story, prompt)):
        yield on_the_road
    elif prompt and asked:
        instead = touch.untouched(screen, offers.at("instead"))
        layout.fold("instead", lambda: [(_OFFERS.groups, grouped(screen.priced(instead)))])
        game = screen.game_regions
        headline = game.headline(screen)
        buttons = touch.untouched(screen, prompt.options)
        yield _PARTS.asked, prompt, headline, buttons, bool(instead), screen.here, screen.seat.is_gm
    elif story and story.ending and story.journey and not screen.is_held_up:
        yield journey.again(screen, story, story.journey)
    elif story and story.ending and not screen.is_held_up:
        again = [(each, screen.begins_again(each)) for each in offers.at("again")]
        yield _PARTS.ending, story, again, screen.here, screen.home
    else:
        yield from situation.meanwhile(screen, [] if absent else screen.waiting)
    if absent:
        layout.fold("standing-in", lambda: desk.answers(screen))
        yield _PARTS.standing_in, screen.waiting
    if offers.at("way-on") and not asked:
        yield _PARTS.way_on, offers.at("way-on")


def _party(layout: Layout, screen: Screen) -> Iterator[Piece]:
    """Each character has slots of their own, so that one's move does not resend every sheet."""
    seat, party = screen.seat, screen.company
    if not party:
        yield (_PARTS.nobody,)
    for member in sorted(party, key=lambda each: each.seat != seat.id):
        name, id = member.name, id_of("character", member.name)
        owned = member.seat == seat.id or seat.is_gm
        if seat.is_gm:
            yield _DESK.tile, id, name
        else:
            # On a television the party's cards are its figures.
            figure = name if seat.role == "watcher" else ""
            yield _PARTS.tile, id, _is_alone(screen), owned, figure
        if owned:
            layout.fold(f"offers-{id}", partial(_handling, screen, name))
        else:
            offered = screen.about(name) if screen.offers.about(name) else []
            layout.put(f"offers-{id}", [(_OFFERS.groups, offered)])


def _is_alone(screen: Screen) -> bool:
    """A lone character's sheet lies open to their player, until company comes."""
    party = screen.company
    return len(party) == 1 and party[0].seat == screen.seat.id and not screen.seat.is_gm


def _sheets(layout: Layout, screen: Screen) -> None:
    game, alone = game_macros(screen.about_game.id), _is_alone(screen)
    for character, member in zip(screen.view.characters, screen.company, strict=True):
        id = id_of("character", character.name)
        awaited: list[Piece] = [(_PARTS.awaited,)] if character.waited_for else []
        layout.put(f"summary-{id}", [(game.character, character, member.player), *awaited])
        if alone or f"details-{id}" in screen.unfolded:
            layout.put(f"details-{id}", [(game.details, character)])


def _handling(screen: Screen, name: str) -> list[Piece]:
    links = _PARTS.sheet_links, name, screen.here, screen.files, screen.seat.id
    return [*desk.card(screen, name), links]


PARTS: tuple[Part, ...] = (
    _frame,
    _controls,
    _region("hand", _hand),
    _region("reach", lambda _, screen: touch.reach(screen)),
    _region("stage", _stage),
    _region("board", _board),
    _region("tray", _tray),
    _region("party", _party),
    _sheets,
)
"""What changes together is in one part, and what every seat sees alike is apart from the rest."""
