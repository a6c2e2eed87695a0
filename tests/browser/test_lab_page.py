"""A designer who never opens a terminal uses the Lab, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.devices import SMALL


@pytest.mark.long
def test_odds_a_fight_and_a_comparison(server, device):
    phone = device(SMALL)
    page, answer = phone.page, phone.page.locator("#answer")
    phone.context.set_default_timeout(60_000)

    def work_out(*expected):
        phone.tap("Work it out")
        for words in expected:
            expect(answer).to_contain_text(words, timeout=60_000)
        expect(answer).to_be_in_viewport()
        assert (phone.too_wide(), phone.barriers()) == ([], [])

    page.goto(server.url)
    phone.tap("Lab")
    assert (phone.too_wide(), phone.barriers()) == ([], [])
    phone.tap("One Check")
    phone.fill("Health bonus", "−1")
    phone.fill("Cards missing", "8 of hats")
    work_out("is not a card")
    expect(page.get_by_label("Health bonus")).to_have_value("−1")
    phone.fill("Cards missing", "")
    work_out("67.51%", "322/477")

    page.goto(f"{server.url}/lab/through/fight")
    work_out("against", "Won", "from seed 1")
    phone.unfold("Read the first")
    expect(answer.get_by_text("Round 1", exact=True)).to_be_visible()

    phone.tap("A comparison")
    phone.unfold("Change any other")
    phone.fill("Extra hit points", "99")
    work_out("“Rounds” rises", "more than noise")
    expect(page.get_by_label("Extra hit points")).to_have_value("99")
    page.set_viewport_size({"width": 375, "height": 667})
    cells = answer.locator("td")
    assert cells.count() > 4
    assert cells.evaluate_all("all => all.every(cell => cell.clientWidth > 120)")
    assert phone.too_wide() == []
