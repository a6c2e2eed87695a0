"""Writing, showing and finding pages, as people at a table do it."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_easy_to_find import order
from tests.devices import LAPTOP, PHONE
from tests.tables.pictures import photo, plain

COMMANDS = "**/commands"
_HAND_OVER = """(target, [kind, encoded]) => {
    const files = new DataTransfer(), bytes = Uint8Array.from(atob(encoded), c => c.charCodeAt(0));
    files.items.add(new File([bytes], 'map.png', {type: 'image/png'}));
    const options = {bubbles: true, cancelable: true, dataTransfer: files, clipboardData: files};
    target.dispatchEvent(new (kind === 'drop' ? DragEvent : ClipboardEvent)(kind, options));
}"""


def words(page):
    return page.get_by_role("textbox", name="The page")


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def new_page(person, title, text="", kind="", notes=""):
    person.tap("Notebook")
    person.tap("New page")
    if kind:
        person.page.get_by_role("radio", name=kind).check()
    person.page.get_by_label("Title").fill(title)
    words(person.page).fill(text)
    if notes:
        person.fill("For the GM alone", notes)
    saved(person.page)


def to_table(person):
    person.tap("Back to the table")
    person.seated()


def open_page(person, title):
    person.tap("Notebook")
    expect(person.dialog).to_be_visible()
    person.tap(title)
    expect(person.dialog.locator(".leaflet")).to_contain_text(title)


def choose_picture(person, file):
    with person.page.expect_file_chooser() as chooser:
        person.button(re.compile("(Add a|Change the) picture")).click()
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": file})


def is_drawn(image):
    expect(image).to_be_visible()
    expect(image).not_to_have_js_property("naturalWidth", 0)


@pytest.mark.long
def test_a_page_is_written_shown_and_found_again_with_its_secrets_kept(party):
    gm, ana, ben = party("beyond", "Hob", "Odile")
    new_page(gm, "The Crypt", "Bones.", "Place")
    to_table(gm)
    text = (
        "It is **locked**. See [[The Crypt|the stairs]]. <i>Hm</i> ![a map](https://example.com/m)"
    )
    new_page(gm, "The Mill", text, "Place", notes="The miller did it")
    choose_picture(gm, b"not a picture")
    expect(gm.page.locator("veil-picture")).to_contain_text("no picture that Veil reads")
    choose_picture(gm, photo(6))
    is_drawn(gm.page.locator("#preview img"))
    assert gm.barriers() == []
    gm.unfold("Show to some")
    gm.pick("Ana")
    gm.submit(gm.page.locator("#preview"))

    shown = ana.stage.locator(".leaflet")
    expect(shown.locator(".written")).to_have_text("It is locked. See the stairs. <i>Hm</i> a map")
    expect(shown.locator(".written a")).to_have_text(["a map"])
    is_drawn(shown.locator("img"))
    assert (ana.too_wide(), ana.barriers()) == ([], [])
    assert "Mill" not in ben.page.content() and "miller" not in ana.page.content()

    to_table(gm)
    open_page(gm, "The Crypt")
    gm.tap("Show to everyone")
    expect(ben.stage.locator(".leaflet")).to_contain_text("Bones.")
    gm.tap("Take it off the stage")
    expect(shown).to_have_count(0)
    ana.tap("Notebook")
    ana.fill("Search the notebook", "LOCKED")
    expect(ana.dialog.locator(".shelf a")).to_have_text([re.compile("The Mill.*It is locked")])
    ana.tap("The Mill")
    ana.tap("the stairs")
    expect(ana.dialog).to_contain_text(re.compile(r"Bones\.\s+Mentioned in The Mill"))


@pytest.fixture
def writer(server, device):
    gm = device(LAPTOP).start(server.url, "through")
    new_page(gm, "The Gate", "Rust.")
    return gm


def test_words_typed_with_no_connection_outlast_a_reload_and_a_closed_tab(writer):
    page, address = writer.page, writer.page.url
    writer.context.route(COMMANDS, lambda route: route.abort())
    words(page).fill("Rust. Moss")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    words(page).fill("Rust. Moss grows.")
    page.reload()
    expect(words(page)).to_have_value("Rust. Moss grows.")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    page.close()
    writer.context.unroute(COMMANDS)
    page = writer.context.new_page()
    page.goto(address)
    expect(page.locator("#preview .written")).to_have_text("Rust. Moss grows.")
    expect(words(page)).to_have_value("Rust. Moss grows.")


def test_a_save_whose_answer_is_lost_leaves_no_half_sentence(writer):
    page = writer.page
    page.route(COMMANDS, lambda route: (route.fetch(), route.abort()))
    words(page).fill("Rust. Moss")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    words(page).fill("Rust. Moss grows.")
    page.unroute_all(behavior="wait")
    saved(page)
    expect(page.locator("#preview .written")).to_have_text("Rust. Moss grows.")


def test_two_tabs_keep_each_others_words_and_an_earlier_version_comes_back(writer):
    first, second = writer.page, writer.context.new_page()
    second.goto(first.url)
    words(first).fill("Moss covers all of the hinges and the bars. Rust.")
    words(second).fill("Rust. Ivy.")
    whole = "Moss covers all of the hinges and the bars. Rust. Ivy."
    for tab in second, first:
        expect(words(tab)).to_have_value(re.compile(whole.replace(" ", r"\s+")))
    words(first).fill("Oops")
    saved(first)
    writer.unfold("Earlier versions")
    writer.unfold("by GM")
    writer.tap("Go back to this version")
    expect(words(first)).to_have_value(re.compile(r"^Moss.*\s+Ivy\.$"))


def test_a_picture_is_dropped_or_pasted_and_a_page_comes_back_from_the_bin(writer):
    image = writer.page.locator("#preview img")
    for shade, kind in enumerate(("drop", "paste")):
        words(writer.page).evaluate(_HAND_OVER, [kind, base64.b64encode(plain(shade)).decode()])
        is_drawn(image)
        writer.tap("Remove it")
        expect(image).to_have_count(0)
    writer.button("Put in the bin").click()
    expect(writer.page.locator("#editor")).to_have_count(0)
    writer.unfold("The bin")
    writer.tap("Bring back The Gate")
    expect(writer.page.locator(".shelf a")).to_contain_text(["The Gate"])


def test_clocks_voices_and_where_things_stood(party):
    gm, ana = party("beyond", "Hob")
    new_page(gm, "Old Nan", "She knits.", "Person")
    gm.tap("Pin")
    to_table(gm)
    gm.menu("Start a clock")
    gm.fill("What does it count towards?", "The flood")
    gm.submit()
    gm.tap("Tick The flood")
    expect(ana.page.locator("#clocks .filled")).to_have_count(1)
    expect(ana.button("Tick The flood")).to_have_count(0)
    gm.page.get_by_label("Speak as").select_option("Old Nan")
    gm.say("Mind the *river*, https://example.com/tide ¯\\_(ツ)_/¯")
    line = ana.log.locator(".line").last
    expect(line.locator("em").first).to_have_text("river")
    expect(line).to_have_text("Old Nan: Mind the river, https://example.com/tide ¯\\_(ツ)_/¯")
    expect(line.locator("a")).to_have_attribute("href", "https://example.com/tide")
    order(gm, "end_session")
    gm.tap("Begin session 2", gm.stage)
    for person in gm, ana:
        expect(person.stage).to_contain_text(re.compile("Last time.*Hob.*The flood.*1 of 6", re.S))
    expect(gm.stage).to_contain_text("Old Nan")
    expect(ana.stage).not_to_contain_text("Old Nan")


@pytest.mark.parametrize(("game", "name"), [("beyond", "Hob"), ("through", "Maud")])
def test_a_portrait_takes_the_place_of_an_emblem(party, game, name):
    gm, ana = party(game, name)
    ana.tap("Portrait", ana.tile(name))
    choose_picture(ana, photo(3))
    ana.submit()
    is_drawn(gm.stage.locator("img.emblem"))


def test_the_enter_that_confirms_a_composed_word_sends_nothing(server, device):
    person = device(PHONE)
    person.page.goto(f"{server.url}/new/beyond")
    keys = person.context.new_cdp_session(person.page)

    def confirm_as_safari_does(label):
        person.fill(label, "日本")
        enter = {"key": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", **enter})
        person.page.keyboard.insert_text("語")
        person.page.keyboard.press("Enter")

    confirm_as_safari_does("Name the table")
    expect(person.seated().page.locator("h1")).to_have_text("日本語")
    person.show("log")
    confirm_as_safari_does("Say something")
    expect(person.log.locator(".chat")).to_have_text(["GM: 日本語"])
