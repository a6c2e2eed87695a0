"""Every command, from every role. A new command fails here until it has an entry."""

import msgspec
import pytest

from tests.api.seats import answer
from tests.api.test_routes_by_role import GM, OWNER, PLAYING, ROLES, cast
from tests.tables.room import GAMES, sheet
from veil.adventure.referee import Referee
from veil.games import open_game
from veil.tables.saves.codec import codec_of

RIGHTS = {
    PLAYING: """say whisper roll use_real_dice create_character take_ready_made upload_sheet
        ask_oracle write_journal play_on stop_play stand_in clear_stage""",
    ("owner",): "check",
    ("player",): "speak_to",
    ("player", "gm"): "remind",
    OWNER: """rename_seat enter_throw leave_to_veil describe write_notes equip stow
        use_item pass_item buy sell answer_call accept keep_card push stack_the_deck make_room
        play_hand attack end_turn flee reword_memory join_fight declare take_back contest follow_up
        brace guard break_wind_up
        leave_orders cast hold_spell drink write_spell speak_memory choose_bonus choose_compulsion
        choose_memory
        accept_compulsion write_epitaph recite take_level amend_orders
        write_page show_page hide_page pin_page remove_page restore_page set_clock set_portrait
        answer_trigger take_reward""",
    GM: """note undo remove_seat hand_over set_table add_pack set_house_rules end_session
        remove_pack unsay write_entry
        begin_session rest call_for_check withdraw_calls check_in_secret add_complication open_shop
        close_shop add_foes make_up_foe send_in_foes forget_foes put_away_foes overrule_foe
        wound_foe
        remove_character remove_foe end_conflict end_fight overrule bend_rule damage heal
        award_level award_graft award_friend rule_result rule_maneuver rule_exchange rule_check
        give_item take_item give_status take_status give_cards take_cards give_spell take_spell
        give_compulsion take_compulsion raise_dead give_memory take_memory reshuffle meet_someone
        go_to_stop resume_adventure pick_up_story step_forward
        begin_adventure close_adventure go_to_scene face_scene_fight choose_in_scene add_bot
        roll_table start_encounter
        dismiss_bot break_off change_intent hide_intent""",
}
ALLOWED = {tag: roles for roles, tags in RIGHTS.items() for tag in tags.split()}
COMMANDS = {game: codec_of(Referee(open_game(game))).commands for game in GAMES}


def test_every_command_has_an_entry():
    assert set(ALLOWED) == {tag for commands in COMMANDS.values() for tag in commands}


def anything(shape):
    """A value that the reader takes. A right must never hang on whether the value is of use."""
    match type(shape).__name__:
        case "Metadata":
            return anything(shape.type)
        case "UnionType":
            return anything(shape.types[0])
        case "StructType":
            return {
                field.encode_name: anything(field.type) for field in shape.fields if field.required
            }
        case "VarTupleType":
            return [anything(shape.item_type)]
        case "LiteralType":
            return shape.values[0]
        case "EnumType":
            return next(iter(shape.cls)).value
    return {"IntType": 1, "BoolType": True, "StrType": "1"}[type(shape).__name__]


def about_the_owner(game, tag, **known):
    known |= {"character": "Brann", "sheet": sheet(game, "Newcomer")}
    command = anything(msgspec.inspect.type_info(COMMANDS[game][tag]))
    return {name: known.get(name, value) for name, value in command.items()}


def asked_to_throw(owner):
    owner.do("use_real_dice")
    check = next(each for each in owner.view()["options"] if each["command"]["type"] == "check")
    return answer(owner.post("/commands", check["command"]))["seq"]


@pytest.mark.parametrize("game", GAMES)
def test_a_command_is_open_to_those_whom_it_should_be(http, game):
    """Each is about the owner's character or seat. Those who may send it can still be refused."""
    roles, wrong = cast(http, game), []
    for tag in COMMANDS[game]:
        question = asked_to_throw(roles["owner"]) if tag in ("enter_throw", "leave_to_veil") else 0
        command = about_the_owner(game, tag, seat=roles["owner"].id, question=question)
        if "page" in command:
            roles["owner"].do("write_page", page=command["page"])
        changed = bool(question)
        for role in ROLES:
            reply = roles[role].send(tag, **command)
            changed |= reply.is_success
            right = (200, 400) if role in ALLOWED[tag] else (401,) if role in ROLES[:2] else (403,)
            if reply.status_code not in right:
                wrong.append(f"{tag} from the {role}: {reply.status_code} {reply.text}")
        if changed:
            roles = cast(http, game)
    assert not wrong, "\n".join(wrong)
