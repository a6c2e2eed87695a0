"""Builds a seat's view up from what its role may know."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from veil.core.content.emblems import Emblem
from veil.core.content.foe_moves import Intent
from veil.core.memo import by_identity
from veil.core.pieces.cards import SYMBOLS, Card
from veil.core.pieces.poker import one_short
from veil.core.words import signed, titled
from veil.games.beyond.checks.deck import drawn_from
from veil.games.beyond.checks.draws import explained
from veil.games.beyond.conflict.damage import hit_wounds
from veil.games.beyond.hands.baize import playable
from veil.games.beyond.model.attributes import ATTRIBUTES, SUITS, Attribute
from veil.games.beyond.model.content import Borne, Carried, Foe, Item, Learned, Library
from veil.games.beyond.model.rules import SLOTS, Rules
from veil.games.beyond.model.state import SHARED, Character, Conflict, Opponent, State
from veil.games.beyond.model.traits import rules_for, weapon_wounds
from veil.games.beyond.moves.seats import owes, waiting
from veil.games.beyond.present.intents import blow_words, intent_of, moves_words, phase_words
from veil.games.beyond.present.trigger_views import (
    counters_of,
    foe_with_triggers,
    rules_of,
    with_conditions,
)
from veil.games.beyond.present.view_types import (
    AbilityView,
    Activity,
    AttributeView,
    CharacterView,
    ConflictView,
    DeckView,
    DrawView,
    FoeView,
    HandView,
    ItemView,
    PreparedView,
    SlotView,
    StatusView,
    View,
)
from veil.games.beyond.present.wording import does, lasting, title_of
from veil.kit.triggers.ledger import TABLE, Ledger

_DOING: dict[Activity, str] = {
    "deciding": "Deciding",
    "called": "Called to draw",
    "down": "Down",
    "fled": "Fled",
    "fleeing": "Fleeing",
    "acted": "Has acted",
    "to-act": "To act",
}


def view_of(state: State, library: Library, for_gm: bool) -> View:
    ended = {"": "", "between": " has ended", "mid-conflict": " has ended in mid-conflict"}
    prepared = []
    for name, each in state.prepared.items() if for_gm else ():
        foe = Opponent(name, each.foe, each.foe.wounds, each.foe.wounds, each.hidden)
        prepared.append(PreparedView(each.count, _foe(foe, library, True)))
    return View(
        session=state.session,
        in_session=not state.pause,
        session_label=f"Session {state.session}{ended[state.pause]}",
        deck=_deck(state, SHARED),
        characters=[_character(state, each, library, for_gm) for each in state.characters.values()],
        conflict=_conflict(state, state.conflict, library, for_gm) if state.conflict else None,
        shop=_items(state.shop, library),
        waiting=tuple(waiting(state)),
        prepared=tuple(prepared),
        jokers_wild=state.rules.jokers_wild,
        counters=counters_of(state.triggers, library, TABLE),
        triggers=rules_of(library, state.rules.sets, TABLE, None),
    )


def _deck(state: State, key: str) -> DeckView | None:
    deck = state.decks.get(key)
    return DeckView(len(deck.cards), deck.discards, drawn_from(state, key)) if deck else None


@lru_cache(maxsize=2048)
def _attribute(attribute: Attribute, value: int, base: int, aspect: bool) -> AttributeView:
    suit = SUITS[attribute]
    label = attribute.title()
    return AttributeView(attribute, label, suit, SYMBOLS[suit], value, signed(value), base, aspect)


@lru_cache(maxsize=4096)
def _hands(baize: tuple[Card, ...], jokers_wild: bool) -> tuple[HandView, ...]:
    hands = playable(baize, jokers_wild).items()
    return tuple(HandView(hand, titled(hand), cards) for hand, cards in hands)


def _character(state: State, character: Character, library: Library, for_gm: bool) -> CharacterView:
    unveiled = for_gm and character.draw is not None and character.draw.veiled
    around = state.rules, state.conflict, state.triggers
    sheet = _as_placed(character, *around, library, _deck(state, character.name), unveiled)
    for each in character.abilities:
        if each.ability.condition:
            return with_conditions(sheet, state, character, library)
    return sheet


@by_identity
def _as_placed(
    character: Character,
    rules: Rules,
    conflict: Conflict | None,
    ledger: Ledger,
    library: Library,
    deck: DeckView | None,
    unveiled: bool,
) -> CharacterView:
    """Takes only the parts of the state that it rests on, so that most moves pass it by."""
    state = State(rules, conflict=conflict, triggers=ledger)
    draw, activity = _draw(state, character, unveiled), _activity(conflict, character)
    sheet = _sheet(character, rules, library, activity, owes(state, character), draw, deck)
    counters = counters_of(ledger, library, character.name)
    cover = _cover(conflict, character.name) if conflict else ""
    return replace(sheet, counters=counters, cover=cover) if counters or cover else sheet


def _cover(conflict: Conflict, name: str) -> str:
    for friend, guard in conflict.guards.items():
        if guard == name:
            return f"Guarding {friend}"
    return "Bracing" if name in conflict.braced else ""


@by_identity
def _sheet(
    character: Character,
    table: Rules,
    library: Library,
    activity: Activity,
    waited_for: bool,
    draw: DrawView | None,
    deck: DeckView | None,
) -> CharacterView:
    """One object for as long as the character is unchanged, so that pages can skip it too."""
    rules = rules_for(State(table), character)
    hands = _hands(character.baize, rules.jokers_wild)
    return CharacterView(
        name=character.name,
        seat=character.seat,
        class_name=character.class_.name if character.class_ else "",
        text=character.text,
        level=character.level,
        aspect=character.aspect,
        attributes=tuple(
            _attribute(a, getattr(rules, a), getattr(character.scores, a), a == character.aspect)
            for a in ATTRIBUTES
        ),
        grit=character.grit,
        max_grit=rules.grit,
        down=not character.grit,
        armour=rules.armour,
        wounds=hit_wounds(rules, False),
        coin=character.coin,
        baize=character.baize,
        baize_size=rules.baize_size,
        hands=hands,
        stacks_left=max(rules.stacks - character.stacked, 0),
        abilities=_abilities(character.abilities, character.level, hands, library),
        items=_items(character.items, library),
        slots=_slots(character.items, rules),
        statuses=_statuses(character.statuses, library),
        ruling=does(character.ruling, library) if character.ruling else "",
        draw=draw,
        doing=_DOING.get(activity, ""),
        activity=activity,
        waited_for=waited_for,
        deck=deck,
        triggers=rules_of(library, table.sets, character.name, character.class_),
        stolen=tuple(each.card for each in character.stolen),
        emblem=(character.class_.emblem if character.class_ else "") or "wanderer",
        near=one_short(character.baize, rules.baize_size, rules.jokers_wild),
    )


@by_identity
def _abilities(
    learned: Sequence[Learned], level: int, hands: Sequence[HandView], library: Library
) -> tuple[AbilityView, ...]:
    held = {hand.id for hand in hands}
    return tuple(
        AbilityView(
            each.ability.name,
            each.ability.text,
            does(each.ability, library),
            each.ability.hand,
            titled(each.ability.hand or "Always on"),
            each.level,
            known := each.level <= level,
            known and each.ability.hand in held,
            each.ability.effects,
        )
        for each in learned
    )


@by_identity
def _items(items: Sequence[Carried], library: Library) -> tuple[ItemView, ...]:
    return tuple(
        ItemView(
            each.id,
            each.item.name,
            each.item.text,
            does(each.item, library),
            each.item.slots,
            each.item.price,
            each.equipped,
            weapon_wounds(each.item),
            each.item.add.get("armour", 0),
            each.item.effects,
            each.item.emblem or _plain_emblem(each.item),
        )
        for each in items
    )


def _plain_emblem(item: Item) -> Emblem:
    if weapon_wounds(item):
        return "sword"
    if item.add.get("armour"):
        return "shield"
    return "potion" if item.effects else "ring"


@by_identity
def _slots(items: Sequence[Carried], rules: Rules) -> tuple[SlotView, ...]:
    filled: dict[str, list[str]] = {slot: [] for slot in SLOTS}
    for each in items:
        for slot in each.item.slots if each.equipped else ():
            filled[slot].append(each.item.name)
    return tuple(
        SlotView(slot.title(), rules.slots(slot), len(filled[slot]), tuple(filled[slot]), slot)
        for slot in SLOTS
    )


@by_identity
def _statuses(borne: Sequence[Borne], library: Library) -> tuple[StatusView, ...]:
    return tuple(
        StatusView(id, s.name, s.text, does(s, library), lasting(s, left), s.harmful)
        for id, s, left in [(each.id, each.status, each.left) for each in borne]
    )


def _draw(state: State, character: Character, for_gm: bool) -> DrawView | None:
    if (draw := character.draw) is None:
        return None
    trial, judgement = draw.trial, draw.judgement
    return DrawView(
        title_of(trial),
        trial.purpose,
        judgement.cards,
        () if draw.veiled and not for_gm else judgement.counted,
        judgement.passed,
        trial.pushed,
        explained(state, character, draw, for_gm),
        trial.stakes,
        trial.foe,
        trial.red_black,
    )


def _activity(conflict: Conflict | None, character: Character) -> Activity:
    if character.draw or character.surplus:
        return "deciding"
    if character.calls:
        return "called"
    if not character.grit:
        return "down"
    if conflict is None:
        return ""
    if character.name in conflict.fled or character.name in conflict.fleeing:
        return "fled" if character.name in conflict.fled else "fleeing"
    if conflict.phase == "foes":
        return ""
    return "acted" if character.name in conflict.acted else "to-act"


def _conflict(state: State, conflict: Conflict, library: Library, for_gm: bool) -> ConflictView:
    doing = "the party acts" if conflict.phase == "party" else "the foes attack"
    foes = tuple(
        _with_intent(_foe(each, library, for_gm), intent_of(state, conflict, each, library, for_gm))
        for each in conflict.foes.values()
    )
    foes = tuple(foe_with_triggers(each, state, library, for_gm) for each in foes)
    return ConflictView(conflict.round, conflict.phase, f"Round {conflict.round}: {doing}", foes)


def _with_intent(foe: FoeView, intent: Intent | None) -> FoeView:
    return replace(foe, intent=intent) if intent else foe


@by_identity
def _foe(opponent: Opponent, library: Library, for_gm: bool) -> FoeView:
    name, foe, statuses = opponent.name, opponent.foe, _statuses(opponent.statuses, library)
    seen = FoeView(
        name=name,
        text=foe.text,
        hidden=opponent.hidden,
        rank="",
        wounds=None,
        max_wounds=None,
        harm=None,
        attacks=(),
        does="",
        staggered=False,
        statuses=statuses,
        surprised=opponent.surprised,
        emblem=foe.emblem or "shade",
        phase=foe.phases[opponent.plan.phase - 1].name if opponent.plan.phase else "",
        picture=foe.picture,
    )
    if opponent.hidden and not for_gm:
        return seen
    return replace(
        seen,
        rank=foe.rank,
        wounds=opponent.wounds,
        max_wounds=opponent.most,
        harm=foe.harm,
        attacks=_attacks(foe, library),
        does=does(foe, library),
        staggered=opponent.off_balance,
        moves=_moves(foe, library),
        phases=_phases(foe, library),
    )


@by_identity
def _attacks(foe: Foe, library: Library) -> tuple[str, ...]:
    return tuple(blow_words(foe, attack, library) for attack in foe.attacks)


@by_identity
def _moves(foe: Foe, library: Library) -> tuple[str, ...]:
    return tuple(moves_words(foe, library))


@by_identity
def _phases(foe: Foe, library: Library) -> tuple[str, ...]:
    return tuple(phase_words(foe, phase, library) for phase in foe.phases)


def foe_at_rest(foe: Foe, library: Library) -> FoeView:
    """A foe as written, before it is scaled to any party."""
    return _foe(Opponent(foe.name, foe, foe.wounds, foe.wounds), library, True)
