"""Gathers what each seat owes and what else it can do."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.core.offers import ANSWER_FOR, Form, Option, Prompt
from veil.core.words import counted
from veil.games.beyond.checks import calls
from veil.games.beyond.checks.complications import complication_prompt
from veil.games.beyond.checks.decisions import decision_prompt, other_swaps
from veil.games.beyond.checks.draws import hit_wounds
from veil.games.beyond.conflict.turns import Attack, EndTurn, Flee, has_turn
from veil.games.beyond.gm import override_forms, overrides
from veil.games.beyond.hands import hands
from veil.games.beyond.hands.surplus import surplus_prompt
from veil.games.beyond.model.content import Library
from veil.games.beyond.model.state import Character, Conflict, Play, State
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party import gear
from veil.games.beyond.party.rests import Rest
from veil.games.beyond.party.shops import CloseShop
from veil.games.beyond.present import character_offers, downtime_offers, foe_offers
from veil.kit.house_rules import house_rule_forms
from veil.kit.shops import closing_option
from veil.kit.writing import description_form, notes_form


def owes(state: State, character: Character) -> bool:
    turn = state.conflict is not None and has_turn(state.conflict, character)
    return turn or bool(character.draw or character.surplus or character.calls)


def waiting(state: State) -> list[str]:
    owing = [name for name, each in state.characters.items() if owes(state, each)]
    return [*owing, "the GM"] if state.complications else owing


def _own(play: Play) -> list[Character]:
    if play.seat.role == "watcher":
        return []
    return [each for each in play.state.characters.values() if each.seat == play.seat.id]


def _first_to_answer(play: Play) -> Character | None:
    owing = [each for each in _own(play) if owes(play.state, each)]
    return min(owing, key=lambda each: each.draw is None, default=None)


def prompt(play: Play) -> Prompt | None:
    if play.seat.is_gm and play.state.complications:
        return complication_prompt(play.state.complications[0])
    character = _first_to_answer(play)
    return _prompt_for(play, character) if character else None


def _prompt_for(play: Play, character: Character) -> Prompt | None:
    if character.draw:
        return decision_prompt(play, character, character.draw)
    if character.surplus:
        return surplus_prompt(play.state, character)
    if character.calls:
        return calls.call_prompt(character, character.calls[0])
    if (conflict := play.state.conflict) and has_turn(conflict, character):
        return _turn_prompt(play, character, conflict)
    return None


def _attacks(state: State, character: Character, conflict: Conflict) -> Iterator[Option]:
    """Of foes that look alike, all but the first are attacked from their own cards."""
    seen: list[object] = []
    for foe in conflict.foes.values():
        wounds = counted(hit_wounds(rules_for(state, character, foe), False), "wound")
        hint = "" if foe.hidden else f"Deals {wounds}; it has {foe.wounds} left"
        look = foe.foe.name, hint, foe.statuses
        yield Option(
            f"Attack {foe.name}",
            Attack(character.name, foe.name, conflict.question),
            "Attack",
            hint,
            about=foe.name * (look in seen),
            weight="plain" if seen else "main",
        )
        seen.append(look)


def _turn_prompt(play: Play, character: Character, conflict: Conflict) -> Prompt:
    name = character.name
    options = [each for each in _attacks(play.state, character, conflict) if not each.about]
    abilities = [each for each in hands.ability_options(play, character) if not each.about]
    text = "You can play a hand first, and still attack." if abilities else "Choose your target."
    title = f"{name}: round {conflict.round}"
    return Prompt(text, (*options, *abilities), title=title, rules=("B21", "B22"))


def _beyond_the_prompt(play: Play, character: Character, asked: bool) -> Iterator[Option]:
    """A character's other moves. `asked` says that its prompt is on show as well."""
    state, name, conflict = play.state, character.name, play.state.conflict
    if character.draw:
        yield from other_swaps(play, character, character.draw)
    if character.draw or character.surplus:
        return
    in_prompt = asked and conflict is not None and not character.calls
    yield from (o for o in hands.ability_options(play, character) if o.about or not in_prompt)
    yield from hands.hand_options(state, character)
    yield from gear.gear_options(play, character)
    yield from downtime_offers.trade_options(play, character)
    if conflict and has_turn(conflict, character):
        yield from (o for o in _attacks(state, character, conflict) if o.about or not in_prompt)
        hint = "For anything else that you describe."
        yield Option(
            "End the turn without attacking", EndTurn(name, conflict.question), "Fight", hint
        )
        hint = "You get away if you are still up once the foes have attacked."
        yield Option("Flee", Flee(name, conflict.question), "Fight", hint, weight="risky")


def options(play: Play) -> list[Option]:
    own, found = _own(play), list[Option]()
    asked, several = _first_to_answer(play), len(own) > 1 or play.seat.is_gm
    for character in own:
        name = character.name
        # B6: in a conflict, a Check that nobody asked for would be a free card.
        free = play.state.conflict is None and calls.can_check(character)
        if free and play.allows(calls.Check(name, "health")):
            found += calls.check_options(name, character.aspect, several)
        more = _beyond_the_prompt(play, character, character is asked)
        found += (replace(o, label=f"{name}: {o.label}") for o in more) if several else more
    if play.seat.is_gm:
        found += _gm_options(play)
    elif not own and play.seat.role == "player":
        found += character_offers.ready_made_options(play)
    if play.seat.is_gm or play.seat.host:
        found += downtime_offers.session_options(play.state)
    return found


def _answers_for(play: Play, character: Character, owed: Prompt) -> Iterator[Option]:
    """All that the character's own player could do about a draw or a turn."""
    name, answers = character.name, list(owed.options)
    if character.draw or play.allows(EndTurn(name)):
        answers += _beyond_the_prompt(play, character, True)
    for option in answers:
        yield replace(
            option,
            label=f"{name}: {option.label}",
            group=ANSWER_FOR + name,
            about="",
            for_absent=True,
            weight="risky" if option.weight == "risky" else "plain",
        )


def _gm_options(play: Play) -> Iterator[Option]:
    state = play.state
    for name, character in state.characters.items():
        if character.seat != play.seat.id and (owed := _prompt_for(play, character)):
            yield from _answers_for(play, character, owed)
        if character.calls:
            yield Option(f"Withdraw the call on {name}", calls.WithdrawCalls(name), about=name)
        yield from overrides.override_options(character)
    for bearer in (*state.characters, *(state.conflict.foes if state.conflict else ())):
        yield from overrides.status_options(state, bearer)
    yield from foe_offers.foe_options(play)
    if state.characters and not state.conflict:
        yield Option(
            "Let the party rest", Rest(), "Party", "All Grit returns, and most Statuses end."
        )
    if state.shop:
        yield closing_option(CloseShop())
    if play.allows(overrides.Reshuffle()):
        yield Option("Shuffle the discards in", overrides.Reshuffle(), "Table")


class Forms:
    """Builds a seat's forms, keeping those that depend on the library alone."""

    def __init__(self, library: Library) -> None:
        self.gifts = override_forms.GiftFields(library)
        self.muster = {flag: list(foe_offers.muster_forms(library, flag)) for flag in (False, True)}
        self.shop = list(downtime_offers.shop_forms(library))

    def of(self, play: Play) -> list[Form]:
        state, seat, own = play.state, play.seat, _own(play)
        if seat.role == "watcher":
            return []
        found = self._for_gm(state) if seat.is_gm else []
        for character in own:
            found += hands.hand_forms(play, character)
            found += gear.gear_forms(state, character)
        for character in state.characters.values() if seat.is_gm else own:
            found.append(description_form(character.name, character.text))
            found.append(notes_form(character.name, character.notes))
        found.append(
            character_offers.creation_form(play.library, state.rules, not (own or seat.is_gm))
        )
        if seat.host or seat.is_gm:
            found += house_rule_forms(state.rules, play.library.house_rules)
        return found

    def _for_gm(self, state: State) -> list[Form]:
        found = calls.call_forms(state) if state.characters else []
        found += self.muster[state.conflict is not None]
        if state.characters:
            found += override_forms.gift_forms(state, self.gifts)
        for character in state.characters.values():
            found += override_forms.character_forms(state, character)
        if state.conflict:
            found += map(foe_offers.overrule_form, state.conflict.foes.values())
        return found + self.shop
