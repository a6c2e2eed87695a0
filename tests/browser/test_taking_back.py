"""Slips that the page lets people mend: a secret said aloud, a blow, a wrong file."""

import re

from playwright.sync_api import expect


def test_a_line_is_taken_back_from_every_screen(party):
    gm, ana, ben = party("beyond", "Hob", "")
    ana.say("I pocket the key")
    ana.say("And the purse")
    ben.reads("And the purse")
    ben.show("log")
    expect(ben.button("Take back this line")).to_have_count(0)
    ana.show("log")
    ana.press(ana.button("Take back this line").first)
    expect(ana.dialog).to_contain_text("“I pocket the key” will be erased")
    ana.tap("Take it back")
    for each in (gm, ana, ben):
        each.reads("Ana took back a line.")
        expect(each.page.locator("body")).not_to_contain_text(
            "I pocket the key", use_inner_text=True
        )

    gm.page.goto(gm.page.url + "/log")
    gm.page.once("dialog", lambda question: question.accept())
    gm.tap("Take back this line")
    ben.reads("GM took back a line of Ana's.")
    for each in (gm, ben):
        expect(each.page.locator("body")).not_to_contain_text("And the purse")


def test_undo_keeps_the_notes_that_were_saved_after_the_move(party):
    gm, ana = party("through", "Maud")
    gm.tap("Deal damage")
    gm.pick("Maud")
    gm.submit()
    ana.tap("Notes", ana.tile("Maud"))
    ana.fill("Notes", "The key is false")
    ana.submit()
    gm.reads("notes were saved")
    gm.tap(re.compile("^Undo$"))
    expect(gm.button("Undo:")).not_to_contain_text("notes")
    gm.tap("Undo:")
    ana.reads("the GM took back their own latest move")
    ana.tap("Notes", ana.tile("Maud"))
    expect(ana.dialog.get_by_role("textbox")).to_have_value("The key is false")


def test_a_pack_is_read_as_bytes_then_replaced_and_removed(party, tmp_path):
    (gm,) = party("beyond")
    file = tmp_path / "my  pack.toml"

    def upload(foe, encoding):
        text = f'game = "beyond"\nfoes.one = {{ name = "{foe}", wounds = 2, harm = 1 }}'
        file.write_text(text, encoding)
        gm.menu("Add a pack")
        gm.dialog.get_by_label("Pack file").set_input_files(file)
        gm.submit()

    upload("Zoë", "cp1252")
    expect(gm.dialog).to_contain_text("my pack.toml is not UTF-8 text")
    gm.close_dialog()
    upload("Zoë", "utf-8")
    upload("Chloë", "utf-8")
    gm.reads("took the place of its earlier upload")
    gm.menu("Remove a pack")
    gm.pick("my pack.toml")
    gm.submit()
    gm.reads("my pack.toml was removed")
