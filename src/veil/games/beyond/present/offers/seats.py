"""Gathers what each seat owes and what else it can do."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.core.offers import Form, Option, Prompt
from veil.games.beyond.checks import calls
from veil.games.beyond.conflict.turns import EndTurn, has_turn
from veil.games.beyond.gm.overrides import Reshuffle
from veil.games.beyond.model.content import Library
from veil.games.beyond.model.state import Character, Play, State
from veil.games.beyond.moves.seats import (
    complication_owed,
    first_to_answer,
    is_interrupted,
    opening,
    own_characters,
    unasked_checks,
)
from veil.games.beyond.party.rests import Rest
from veil.games.beyond.party.shops import CloseShop
from veil.games.beyond.present.offers import characters, downtime, foes, overrides
from veil.games.beyond.present.offers.answers import answer_options
from veil.games.beyond.present.offers.cards import decision_prompt, surplus_prompt, swap_options
from veil.games.beyond.present.offers.checks import (
    call_forms,
    call_prompt,
    check_option,
    complication_prompt,
)
from veil.games.beyond.present.offers.gear import gear_forms, gear_options
from veil.games.beyond.present.offers.hands import ability_options, hand_forms, hand_options
from veil.games.beyond.present.offers.turns import attack_options, turn_prompt, way_out_options
from veil.games.beyond.present.wording import trigger_sentence
from veil.games.beyond.triggers.dialect import AnswerTrigger
from veil.kit.house_rules import house_rule_forms
from veil.kit.shops import closing_option
from veil.kit.writing import description_form, notes_form


def prompt(play: Play) -> Prompt | None:
    if owed := complication_owed(play.state, play.seat):
        return complication_prompt(owed)
    character = first_to_answer(play.state, play.seat)
    return _prompt_for(play, character) if character else None


def _prompt_for(play: Play, character: Character) -> Prompt | None:
    if asked := AnswerTrigger.asked(play, character.name):
        words = trigger_sentence(asked.trigger, play.library)
        cards = character.draw.judgement.cards if character.draw else ()
        return replace(AnswerTrigger.prompt(play, character.name, words), cards=cards)
    if is_interrupted(play.state, character):
        return None
    if character.draw:
        return decision_prompt(play, character, character.draw)
    if character.surplus:
        return surplus_prompt(play.state, character)
    if character.calls:
        return call_prompt(play, character, character.calls[0])
    if (conflict := play.state.conflict) and has_turn(conflict, character):
        return turn_prompt(play, character, conflict)
    return None


def _beyond_the_prompt(play: Play, character: Character, asked: bool) -> Iterator[Option]:
    """A character's other moves. `asked` says that its prompt is on show as well."""
    state, conflict = play.state, play.state.conflict
    if is_interrupted(state, character):
        return
    if character.draw:
        yield from swap_options(play, character, character.draw)
    if character.draw or character.surplus:
        return
    in_prompt = asked and conflict is not None and not character.calls
    yield from (o for o in ability_options(play, character) if o.about or not in_prompt)
    first = opening(play, character) if in_prompt else None
    yield from (o for o in hand_options(play, character) if o.command != first)
    yield from gear_options(play, character)
    yield from downtime.trade_options(play, character)
    if conflict:
        attacks = attack_options(play, character, conflict)
        yield from (o for o in attacks if o.about or not in_prompt)
        yield from answer_options(play, conflict, character, pressing=False if in_prompt else None)
        yield from way_out_options(character, conflict)


def options(play: Play) -> list[Option]:
    own, found = own_characters(play.state, play.seat), list[Option]()
    asked, several = first_to_answer(play.state, play.seat), len(own) > 1 or play.seat.is_gm
    for character in own:
        name = character.name
        more = [check_option(each, character.aspect) for each in unasked_checks(play, character)]
        more += _beyond_the_prompt(play, character, character is asked)
        found += (replace(o, label=f"{name}: {o.label}") for o in more) if several else more
    if play.seat.is_gm:
        found += _gm_options(play)
    elif not own and play.seat.role == "player":
        found += characters.ready_made_options(play)
    if play.seat.is_gm or play.seat.host:
        found += downtime.session_options(play.state)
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
            group=f"Answer for {name}",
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
    for bearer in state.names:
        yield from overrides.status_options(state, bearer)
    yield from foes.foe_options(play)
    if state.characters and not state.conflict:
        yield Option(
            "Let the party rest", Rest(), "Party", "All Grit returns, and most Statuses end."
        )
    if state.shop:
        yield closing_option(CloseShop())
    if play.allows(Reshuffle()):
        yield Option("Shuffle the discards in", Reshuffle(), "Table")


def forms(play: Play) -> list[Form]:
    state, seat, own = play.state, play.seat, own_characters(play.state, play.seat)
    if seat.role == "watcher":
        return []
    found = _gm_forms(state, play.library) if seat.is_gm else []
    for character in own:
        found += hand_forms(play, character)
        found += gear_forms(state, character)
    for character in state.characters.values() if seat.is_gm else own:
        found.append(description_form(character.name, character.text))
        found.append(notes_form(character.name, character.notes))
    found.append(characters.creation_form(play.library, state.rules, not (own or seat.is_gm)))
    if seat.host or seat.is_gm:
        found += house_rule_forms(state.rules, play.library.house_rules)
    return found


def _gm_forms(state: State, library: Library) -> list[Form]:
    found = call_forms(state) if state.characters else []
    found += foes.muster_forms(library, state.conflict is not None)
    if state.characters:
        found += overrides.gift_forms(state, library)
    for character in state.characters.values():
        found += overrides.character_forms(state, character)
    if state.conflict:
        found += map(foes.wounding_form, state.conflict.foes.values())
        found += map(foes.overrule_form, state.conflict.foes.values())
        found += foes.intent_forms(state, state.conflict)
    return found + downtime.shop_forms(library)
