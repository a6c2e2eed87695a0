"""Beyond's stage and hand, and the touches that lead to each offer."""

from collections.abc import Iterator

from msgspec import Struct

from veil.core.offers import Option
from veil.core.pieces.cards import Card
from veil.core.pieces.poker import PLACES
from veil.core.words import titled
from veil.games.beyond.present.view_types import CharacterView, ConflictView, DrawView
from veil.kit.foes.intents import intent_words
from veil.screens.live.layout import Layout, id_of
from veil.screens.rendering import Piece, macros
from veil.screens.screen import Screen

_PARTS = macros("beyond_stage.html")


class Lit(Struct, frozen=True):
    """A hand that the Baize makes, and an ability that it would pay for."""

    hand: str
    ability: str


def handle(option: Option) -> str | None:
    subject = option.subject
    match option.purpose:
        case "attack" | "keep":
            return ""
        case "ability" if subject.using:
            return ""
        case "ability" if subject.target:
            return "Break"
        case "accept":
            return "Let it go" if subject.cards else "No card"
        case "retry":
            return option.label
        case "defend":
            return "Guard" if subject.target else "Brace"
    return None


def headline(screen: Screen) -> str:
    """The result, over what it is the result of."""
    options = screen.prompt.options if screen.prompt else ()
    purposes = {each.purpose for each in options}
    for each in screen.playing:
        if each.name not in screen.acting:
            continue
        if "attack" in purposes:
            return f"{each.name}’s turn" if screen.playing[1:] else "Your turn"
        if "accept" in purposes and each.draw:
            return f"{_verdict(each.draw)}\n{_of_what(each.draw)}"
        if "keep" in purposes:
            return "A card too many"
    return ""


def _of_what(draw: DrawView) -> str:
    if draw.foe:
        return f"{draw.foe}, Red/Black" if draw.red_black else draw.foe
    return draw.stakes or draw.title


def _verdict(draw: DrawView) -> str:
    if draw.purpose == "attack":
        return "A hit" if draw.passed else "A miss"
    if draw.purpose == "defence":
        return "Resisted" if draw.passed else "Struck"
    return "A pass" if draw.passed else "A failure"


def glance(c: CharacterView) -> Piece:
    known = [each for each in c.abilities if each.known]
    lit = [Lit(h.label, each.name) for h in c.hands for each in known if each.hand == h.id]
    best = c.hands[0].label if c.hands and c.hands[0].id != "high-card" else ""
    wanted = {each.hand for each in known}
    bare = next((h.label for h in c.hands if h.id not in wanted and h.id != "high-card"), "")
    near = [titled(hand) for hand in sorted(c.near, key=lambda hand: hand not in wanted)]
    cards = sorted(c.baize, key=_in_order), c.baize_size
    who = c.name, c.grit, c.max_grit, c.coin, c.statuses, c.counters, id_of("powers", c.name)
    return _PARTS.hand, *who, *cards, best, bare, lit, near[: 1 if lit[1:] else 2]


def _in_order(card: Card) -> tuple[bool, int, str]:
    return card.is_joker, card.rank, card.suit or ""


def put_powers(layout: Layout, own: CharacterView) -> None:
    """What each hand would buy, for whoever opens the fold beside their Baize."""
    abilities = sorted(own.abilities, key=lambda a: PLACES[a.hand] if a.hand else len(PLACES))
    powers = _PARTS.powers, abilities, own.statuses, own.counters
    layout.fold(id_of("powers", own.name), lambda: [powers])


def arena(layout: Layout, screen: Screen, conflict: ConflictView) -> Iterator[Piece]:
    """Each figure is a region, and its picture another: a blow resends only what it changed."""
    foes, allies = [], []
    met = {c.draw.foe for c in screen.view.characters if c.draw}
    for foe, offers in layout.with_offers(conflict.foes):
        id = id_of("figure", foe.name)
        coming = intent_words(foe.intent) if foe.intent else ""
        layout.put(id, [(_PARTS.foe, foe, coming, foe.name in met, offers, f"face-{id}")])
        layout.put(f"face-{id}", [(_PARTS.face, foe.emblem)])
        foes.append((id, foe.name, foe.rank == "boss"))
    blows = [blow for foe in conflict.foes if foe.intent for blow in foe.intent.blows]
    for c in screen.view.characters:
        threat = sum(blow.harm or 0 for blow in blows if blow.target == c.name)
        id = id_of("ally", c.name)
        drawn = c.draw.cards if c.draw else ()
        state = c.activity, c.cover or c.doing, bool(c.cover), c.waited_for, c.statuses, drawn
        layout.put(f"face-{id}", [(_PARTS.face, c.emblem)])
        layout.put(id, [(_PARTS.ally, c.name, c.grit, c.max_grit, *state, threat, f"face-{id}")])
        allies.append((id, c.name))
    layout.put("round", [(_PARTS.round, conflict.round, conflict.label, screen.view.counters)])
    yield _PARTS.arena, foes, allies
