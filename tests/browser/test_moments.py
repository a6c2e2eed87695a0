"""Results are shown before their sums: in order, briefly, and never in the way of a tap."""

import pytest
from playwright.sync_api import expect

from tests.devices import LAPTOP

# Notes what flew, what sounded and what shook, as none of it stays to be looked at.
WITNESS = """
window.seen = {flew: [], said: [], moved: [], tones: 0, shakes: 0, states: []};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  seen.tones++;
  this.context.onstatechange = ({target}) => seen.states.push(target.state);
  start.call(this, at);
};
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  for (const kind of ['.card', '.die']) if (this.matches(kind)) seen.moved.push(kind);
  return animate.apply(this, how);
};
addEventListener('transitionrun', ({target}) => seen.moved.push(target.localName));
navigator.vibrate = () => seen.shakes++;
new MutationObserver((changes) => {
  for (const {target, addedNodes} of changes) for (const node of addedNodes) {
    if (target.id === 'flying') seen.flew.push(`${node.className}: ${node.textContent}`);
    if (target.matches?.('[data-playing] .gists')) seen.said.push(node.textContent);
  }
}).observe(document, {childList: true, subtree: true});
"""
# The first result of a run then plays until it is skipped, however slow the machine.
LINGER = """{ const wait = setTimeout;
window.setTimeout = (then, ms) => wait(then, then.name === 'playNext' ? 600000 : ms); }"""
SEND = """async (command) => {
  const {table, seat} = document.body.dataset;
  const headers = {'Veil-Seat': seat, 'Content-Type': 'application/json'};
  const body = JSON.stringify(command);
  const reply = await fetch(`/api/tables/${table}/commands`, {method: 'POST', headers, body});
  if (!reply.ok) throw new Error(await reply.text());
}"""


def send(device, type, **fields):
    device.page.evaluate(SEND, {"type": type, **fields})


def seen(device, what):
    return device.page.evaluate(f"seen.{what}")


def at_rest(phone, words):
    expect(phone.page.locator("#recent:not([data-playing])")).to_contain_text(words)


def add_foe(gm, name, game="beyond"):
    numbers = {"wounds": 5, "harm": 1} if game == "beyond" else {"hp": 5}
    send(gm, "make_up_foe", name=name, **numbers)


@pytest.fixture
def table(server, device):
    def gather(game="beyond", *scripts, motion="no-preference", **options):
        gm = device(LAPTOP).start(server.url, game)
        phone = device(reduced_motion=motion, **options)
        for script in (WITNESS, *scripts):
            phone.context.add_init_script(script)
        phone.join(gm.invite(), "Ana").tap("Play Hob" if game == "beyond" else "Play Maud")
        return gm, phone

    return gather


HOB = "Hob Marrable"


@pytest.mark.long
def test_a_number_flies_a_foe_falls_and_nothing_replays_on_a_reload(table):
    gm, phone = table("through")
    add_foe(gm, "Rat", "through")
    add_foe(gm, "Toad", "through")
    send(gm, "damage", character="Rat", amount=2)
    at_rest(phone, "Rat takes 2")
    assert "mark harm: −2" in seen(phone, "flew")
    # The dice of Maud's hit points have landed, and the Rat's bar has dropped.
    assert {".die", "rect"} <= set(seen(phone, "moved"))
    send(gm, "damage", character="Rat", amount=3)
    at_rest(phone, "Rat falls")
    assert "fallen: Rat" in seen(phone, "flew")
    send(gm, "damage", character="Toad", amount=5)
    at_rest(phone, "Victory")
    assert seen(phone, "said")[-2:] == ["Toad falls", "Victory"]
    assert any(each.startswith("curtain: Toad") for each in seen(phone, "flew"))
    expect(phone.page.locator("#flying > *")).to_have_count(0)

    phone.page.reload()
    phone.seated().say("Back again")
    at_rest(phone, "Back again")
    assert (seen(phone, "flew"), seen(phone, "said")) == ([], [])


def give_four_nines(gm):
    held = gm.page.evaluate(
        "async () => (await (await fetch(`/api/tables/${document.body.dataset.table}`,"
        " {headers: {'Veil-Seat': document.body.dataset.seat}})).json()).characters[0].baize"
    )
    send(gm, "take_cards", character=HOB, cards=" ".join(held))
    send(gm, "give_cards", character=HOB, cards="9H 9S 9D 9C")


def test_a_big_hand_gets_its_moment_and_the_tap_that_skips_it_still_counts(table):
    gm, phone = table("beyond", LINGER)
    add_foe(gm, "Rat")
    give_four_nines(gm)
    phone.reads("9♣")
    phone.page.keyboard.press("Shift")
    phone.page.evaluate("seen.moved = []")
    send(phone, "play_hand", character=HOB, hand="four-of-a-kind")
    expect(phone.page.locator("#recent[data-playing] .card")).to_have_count(4)
    assert seen(phone, "moved").count(".card") >= 4
    assert any("Four of a kind!" in each for each in seen(phone, "flew"))
    phone.tap("Attack Rat")
    expect(phone.log.locator("[data-kind=blow]")).to_have_count(1)
    # Had the hand not been skipped, the blow would still be waiting behind it.
    expect(phone.page.locator("#recent[data-playing] .card")).to_have_count(2)
    expect(phone.page.locator("#flying .banner")).to_have_count(0)


def test_a_tap_on_the_curtain_at_a_fights_end_only_lifts_it(table):
    gm, phone = table("beyond", LINGER)
    add_foe(gm, "Rat")
    expect(phone.stage).to_contain_text("Rat")
    phone.page.keyboard.press("Shift")
    send(gm, "wound_foe", foe="Rat", wounds=5)
    expect(phone.page.locator(".curtain")).to_be_visible()
    for opens in (False, True):
        phone.press(phone.button("Sense", phone.page.locator("#actions")).first)
        assert phone.dialog.is_visible() is opens


def test_a_long_run_is_cut_short_and_keeps_its_order(table):
    gm, phone = table("through")
    send(gm, "make_up_foe", name="Ox", hp=99)
    expect(phone.stage).to_contain_text("Ox")
    # While it is cut off, the page misses twelve results, and then gets them all at once.
    phone.page.evaluate("() => { window.Socket = WebSocket; WebSocket = class { close() {} }; }")
    phone.context.set_offline(True)
    expect(phone.page.locator("#status")).to_contain_text("Connection lost")
    for amount in range(1, 13):
        send(gm, "damage", character="Ox", amount=amount)
    phone.page.evaluate("() => { window.WebSocket = Socket; }")
    phone.context.set_offline(False)
    at_rest(phone, "Ox takes 12")
    played = [int(each.split()[-1]) for each in seen(phone, "said") if "takes" in each]
    assert played == [1, 8, 9, 10, 11, 12]


def test_without_motion_the_result_is_there_at_once_and_its_sum_is_one_tap_away(table):
    gm, phone = table(motion="reduce")
    send(gm, "damage", character=HOB, amount=2)
    at_rest(phone, f"{HOB} takes 2")
    expect(phone.page.locator("#voice")).to_contain_text("Grit from 8 to 6")
    assert (seen(phone, "flew"), seen(phone, "said")) == ([], [])
    assert "from 8" not in phone.page.locator("#recent").inner_text()
    phone.tap("Why?")
    sums = phone.page.locator("#sums")
    expect(sums).to_contain_text("from 8 to 6")
    expect(sums.get_by_role("link", name="Rule ").last).to_be_in_viewport()
    assert phone.barriers() == []
    phone.page.keyboard.press("Escape")
    expect(sums).to_be_hidden()


@pytest.mark.long
def test_the_chime_sounds_in_a_background_tab_and_silence_is_remembered(table):
    gm, phone = table(motion="reduce")

    def is_called():
        """The tones and the vibrations that a call for a Check brings to a tab out of sight."""
        phone.page.evaluate(
            "Object.defineProperty(document, 'hidden', {value: true, configurable: true});"
            "seen.tones = seen.shakes = 0"
        )
        send(gm, "call_for_check", attribute="health")
        expect(phone.tray).to_contain_text("Health Check")
        heard = seen(phone, "tones") > 0, seen(phone, "shakes")
        send(gm, "withdraw_calls", character=HOB)
        expect(phone.tray).not_to_contain_text("Health Check")
        phone.page.evaluate("delete document.hidden")
        return heard

    def hears_a_blow():
        phone.page.evaluate("seen.tones = 0")
        lines = phone.log.locator("[data-kind=harm]").count()
        send(gm, "damage", character=HOB, amount=1)
        expect(phone.log.locator("[data-kind=harm]")).to_have_count(lines + 1)
        return seen(phone, "tones") > 0

    assert (is_called(), hears_a_blow()) == ((True, 1), True)
    phone.page.wait_for_function("() => seen.states.at(-1) === 'suspended'")
    assert is_called() == (True, 1)
    phone.page.wait_for_function("() => seen.states.join().includes('suspended,running')")
    phone.menu("Only when I am waited for")
    phone.close_dialog()
    assert (is_called(), hears_a_blow()) == ((True, 1), False)
    phone.tap("Mute")
    phone.page.reload()
    expect(phone.seated().button("Mute")).to_have_attribute("aria-pressed", "true")
    phone.page.keyboard.press("Shift")
    assert (is_called(), hears_a_blow()) == ((False, 0), False)


def test_beyond_teaches_at_the_first_failure_and_only_then(table):
    _, phone = table(motion="reduce", untaught=True)
    lesson = phone.page.locator("#lesson")
    phone.use_real_cards()
    held = phone.page.locator(".card").evaluate_all("all => all.map(card => card.dataset.key)")
    high = [card for card in ("KH", "KS", "KD", "KC", "QH", "QS") if card not in held]
    low = [card for card in ("2S", "2D", "2C", "3S", "3D", "3C", "4S") if card not in held]
    for cards, taught in ((high[:2], False), (low[:2], True), (low[2:4], False)):
        phone.make_check("Health ♥ Check")
        phone.enter_cards(" ".join(cards))
        expect(phone.tray).to_contain_text("Accept")
        assert lesson.is_visible() == taught
        phone.page.keyboard.press("Escape")
        expect(lesson).to_be_hidden()
        phone.tap("Accept", phone.tray)
        phone.page.reload()
        phone.seated()


def test_through_teaches_at_the_first_fight_and_a_tap_dismisses_it(table):
    gm, phone = table("through", motion="reduce", untaught=True)
    lesson = phone.page.locator("#lesson")
    expect(lesson).to_be_hidden()
    add_foe(gm, "Rat", "through")
    expect(lesson).to_be_visible()
    expect(phone.page.locator("#voice")).to_contain_text("Stamina dice pay to attack and to defend")
    assert phone.barriers() == []
    phone.tap("Got it")
    expect(lesson).to_be_hidden()
    phone.page.reload()
    assert not phone.seated().page.locator("#lesson").is_visible()
