import re

import pytest
from playwright.sync_api import expect

from tests.devices import LAPTOP

GAMES = [("beyond", "Hob"), ("through", "Maud")]


def pages(page, size):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size)))


def downloaded(device, words, folder, within=None):
    with device.page.expect_download() as download:
        device.tap(words, within)
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def test_real_dice_are_tapped_in_and_marked(party):
    gm, ana = party("through", "Maud")
    ana.use_real_cards()
    ana.tap(re.compile("Luck"))
    ana.enter_dice("Luck", 10)
    gm.reads(re.compile(r"10.*fail.*Entered by hand"))
    gm.menu("Table settings")
    gm.pick("Allow real cards and dice", "Show the odds")
    gm.submit()
    ana.reads("real cards and dice are not allowed")
    expect(ana.page.locator(".odds")).to_have_count(0)


@pytest.mark.parametrize(("game", "character"), GAMES)
def test_sheets_and_the_reference_print_on_one_page(party, server, game, character):
    gm, _ = party(game, character)
    table = gm.page.url
    filled = gm.look_up("Print the sheet", gm.tile(character)).get_attribute("href")
    for path in (filled, f"/rules/{game}/sheet", f"/rules/{game}/reference"):
        gm.page.goto(server.url + path)
        assert [pages(gm.page, size) for size in ("A4", "Letter")] == [1, 1], path
    gm.page.goto(f"{table}/paper/foes")
    assert gm.page.locator(".box").count() >= 10


@pytest.mark.parametrize(("game", "character"), GAMES)
def test_a_printed_sheet_has_the_description_and_keeps_notes_private(
    party, device, game, character
):
    gm, ana = party(game, character)
    ben = device().join(gm.invite(), "Ben")
    for form, words in (("Description", "Tall and <b>stooped</b>"), ("Notes", "Owes the ferryman")):
        ana.tap(form, ana.tile(character))
        ana.fill(form, words)
        ana.submit()
    query = ana.button("Print the sheet", ana.tile(character)).evaluate("link => link.search")
    for reader, notes in ((ana, 1), (gm, 1), (ben, 0)):
        reader.page.goto(f"{reader.page.url}/paper/sheet{query}")
        expect(reader.page.get_by_text("Tall and <b>stooped</b>")).to_be_visible()
        expect(reader.page.get_by_text("Owes the ferryman")).to_have_count(notes)


@pytest.mark.parametrize("name", ["Źdźbło", "李雷", "ليلى", "<b>Bob</b>"])
@pytest.mark.long
def test_a_name_survives_the_page_a_download_and_an_upload(party, tmp_path, name):
    (gm,) = party("beyond")
    sheet = tmp_path / "sheet.toml"
    spread = "health = 1, sense = 1, determination = 1, charisma = 1"
    sheet.write_text(f'name = "{name}"\naspect = "sense"\nattributes = {{ {spread} }}', "utf-8")
    for _ in range(2):
        gm.tap("Bring a sheet from a file")
        gm.dialog.get_by_label("A character sheet").set_input_files(sheet)
        gm.submit()
        printable = gm.look_up("Print the sheet", gm.tile(name)).evaluate("link => link.href")
        sheet = downloaded(gm, "Download the sheet", tmp_path, gm.dialog)
        assert re.sub("</?b>", "", name) in sheet.name
        printed = gm.context.new_page()
        printed.goto(printable)
        expect(printed.get_by_role("heading", level=1)).to_have_text(name)
        gm.tap("Remove from the game")
        gm.submit()


@pytest.mark.parametrize(("game", "character"), GAMES)
def test_a_table_is_exported_and_imported(party, device, server, tmp_path, game, character):
    gm, ana = party(game, character)
    ana.say("Remember the ferry")
    gm.reads("Remember the ferry")
    gm.tap("Menu")
    file = downloaded(gm, "Export the table", tmp_path)
    cut = tmp_path / "cut.json"
    cut.write_bytes(file.read_bytes()[:-40])
    other = device(LAPTOP)
    other.page.goto(server.url)
    other.unfold("Import a table")
    form = other.page.locator("[data-action=import]")
    form.get_by_label("An exported table").set_input_files(cut)
    other.submit(form)
    expect(form).to_contain_text("cut off")
    form.get_by_label("An exported table").set_input_files(file)
    other.submit(form)
    other.seated().reads("Remember the ferry")
    expect(other.party).to_contain_text(character)


def test_the_log_the_recap_and_the_fairness_page(party, tmp_path):
    gm, ana = party("beyond", "Hob")
    ana.say("/roll 2d1+1")
    gm.reads("Ana rolls 2d1+1 (1 and 1): 3.")
    # Leaving the chat would clear its error, so this stays there.
    ana.show("log")
    ana.page.get_by_label("Say something").fill("/roll 2d")
    ana.page.keyboard.press("Enter")
    expect(ana.page.locator("#chat")).to_contain_text("how many sides")
    expect(ana.page.get_by_label("Say something")).to_have_value("/roll 2d")
    gm.say("/note Kill the ferryman")

    gm.menu("The whole log")
    gm.fill("Search", "ROLLS ana")
    gm.tap("Search")
    expect(gm.page.locator(".line")).to_have_count(1)
    gm.tap("Back to the table")
    gm.menu("Recaps")
    recap = downloaded(gm, "Download", tmp_path).read_text("utf-8")
    assert "Hob" in recap
    assert "ferryman" not in recap
    gm.tap("Back to the table")
    gm.menu("Is it fair?")
    expect(gm.page.get_by_role("table").first).to_be_visible()


def test_an_explanation_links_to_its_rule_with_this_table_s_house_rule(party):
    gm, ana = party("beyond", "Hob")
    gm.menu("House rules")
    gm.dialog.locator('[data-field="rules.check_cards"] label').last.click()
    gm.submit()
    ana.make_check("Health ♥ Check")
    ana.tray.locator("summary").first.click()
    with ana.context.expect_page() as opened:
        ana.tap("Rule B6", ana.tray)
    rule = opened.value.locator(":target")
    expect(rule).to_contain_text("Origin: reading")
    expect(rule.locator("mark")).to_have_text("their sum")
    opened.value.get_by_label("Search the rules").fill("complication")
    opened.value.keyboard.press("Enter")
    expect(opened.value.locator("#B5")).to_have_count(0)
    expect(opened.value.locator("#B14")).to_be_visible()
