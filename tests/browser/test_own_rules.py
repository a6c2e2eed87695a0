"""What a table reads and prints states its own rule values."""

import pytest
from playwright.sync_api import expect

from tests.devices import PHONE


@pytest.mark.parametrize(
    ("game", "rule", "ours", "default", "on_the_sheet"),
    [
        ("beyond", {"target": 12, "hand_slots": 3}, "12 or more", "9 or more", "×3"),
        ("through", {"flask_sips": 5, "hp_die": 12}, "5 sips", "3 sips", "d12"),
    ],
)
def test_the_rulebook_the_reference_and_the_blank_sheet(
    party, server, game, rule, ours, default, on_the_sheet
):
    (gm,) = party(game)
    table, page = gm.page.url, gm.page
    _, id, seat = table.rsplit("/", 2)
    command = {"type": "set_house_rules", "rules": rule}
    headers = {"Veil-Seat": seat, "Origin": server.url}
    sent = page.request.post(
        f"{server.url}/api/tables/{id}/commands", data=command, headers=headers
    )
    assert sent.ok, sent.text()
    gm.tap("Menu")
    links = [
        page.get_by_role("link", name=name).get_attribute("href")
        for name in ("Rulebook", "Rules reference", "Blank sheet")
    ]
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    for link in links[:2]:
        page.goto(server.url + link)
        expect(page.locator("main")).to_contain_text(ours)
        expect(page.locator("main")).not_to_contain_text(default)
        assert not gm.too_wide()
    page.goto(server.url + links[2])
    expect(page.locator("main")).to_contain_text(on_the_sheet)
    page.goto(f"{server.url}/rules/{game}/reference")
    expect(page.locator("main")).to_contain_text(default)
