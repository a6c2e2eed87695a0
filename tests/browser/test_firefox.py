"""A short game of each in a second browser engine, across a restart of the server."""

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.api.seats import answer, table
from tests.firefox import firefox
from tests.serving import Server


class Fox:
    def __init__(self, driver):
        self.driver = driver
        # A push can replace an element between finding it and using it.
        self.until = WebDriverWait(driver, 40, 0.05, [WebDriverException]).until

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def reads(self, selector, text):
        def holds(_):
            return any(text in each.get_property("textContent") for each in self.find(selector))

        self.until(holds, f"{selector} never held {text}")

    def click(self, selector):
        def clicked(_):
            self.driver.find_element(By.CSS_SELECTOR, selector).click()
            return True

        self.until(clicked, f"{selector} could not be clicked")
        self.until(lambda _: not self.find("[aria-busy]"))

    def enter(self, selector, text):
        self.until(lambda _: self.find(selector))[0].send_keys(text, Keys.ENTER)


@pytest.fixture(scope="module")
def fox():
    with firefox() as driver:
        driver.set_window_size(1280, 900)
        yield Fox(driver)


@pytest.mark.parametrize("game", ["beyond", "through"])
def test_a_friend_joins_plays_and_outlasts_an_outage(fox, tmp_path, game):
    with Server(tmp_path) as server, server.client() as http:
        (gm,) = table(http, game, players=0)
        fox.driver.get(answer(gm.post("/invite"))["link"])
        fox.reads("main", "You are invited")
        fox.enter("[data-field=name] input", "Zoë")
        fox.until(lambda _: fox.find("[data-status=live]"))
        fox.click("#stage [data-send]")
        fox.until(lambda _: gm.view()["characters"])
        foe = {"beyond": "empty-coat", "through": "husk"}[game]
        gm.do("add_foes", foes=[foe])
        fox.reads("#tray", "Attack")
        for _ in range(6):
            if gm.view()["waiting"]:
                fox.click("#tray .prompt [data-send]:not([hidden])")
        fox.reads("#log", " attacks ")

        server.kill()
        fox.reads("#status", "Connection lost")
        server.start()
        gm.do("say", text="Are you still there?")
        fox.reads("#log", "Are you still there?")
        fox.enter("#chat input", "/roll 2d6+40")
        fox.reads("#log", "2d6")
        assert any("2d6" in text for text in gm.texts())
        page = fox.find("html")[0]
        assert page.get_property("scrollWidth") <= page.get_property("clientWidth")


def test_a_result_plays_and_comes_to_rest(fox, tmp_path):
    with Server(tmp_path) as server, server.client() as http:
        (gm,) = table(http, "through", players=0)
        fox.driver.get(answer(gm.post("/invite"))["link"])
        fox.enter("[data-field=name] input", "Zoë")
        fox.until(lambda _: fox.find("[data-status=live]"))
        fox.driver.execute_script(
            """window.flew = []; window.errors = [];
            addEventListener('error', ({message}) => errors.push(message));
            new MutationObserver(() => flew.push(flying.textContent))
                .observe(flying, {childList: true});"""
        )
        fox.click("#stage [data-send]")
        fox.until(lambda _: gm.view()["characters"])
        gm.do("make_up_foe", name="Rat", hp=5)
        fox.reads("#stage", "Rat")
        gm.do("damage", character="Rat", amount=5)
        fox.reads("#recent:not([data-playing])", "Victory")
        flew, errors = fox.driver.execute_script("return [flew.join(), errors]")
        assert "−5" in flew
        assert errors == []


def test_a_gm_runs_a_fight_from_the_palette_and_a_television_shows_it(fox, tmp_path):
    with Server(tmp_path) as server, server.client() as http:
        gm, _ = table(http, "beyond", players=1)
        gm.do("make_up_foe", name="Rat")
        for seat in (gm, watcher := gm.watcher()):
            fox.driver.get(server.url)
            fox.driver.add_cookie({"name": f"veil-{seat.table}-{seat.id}", "value": seat.token})
        fox.driver.get(f"{server.url}/t/{gm.table}/{gm.id}")
        fox.until(lambda _: fox.find("[data-status=live]"))
        fox.find("body")[0].send_keys(Keys.CONTROL, "k")
        fox.enter("veil-palette input", "hide intnet rat")
        fox.until(lambda _: not fox.find("dialog[open]"))
        fox.click(".managed summary")
        fox.reads(".managed", "Deal damage")
        fox.driver.get(f"{server.url}/t/{gm.table}/{watcher.id}")
        fox.reads("#tray", "Waiting for Brann")
        assert fox.find("#stage .intent.unknown")
        assert not any(each.is_displayed() for each in fox.find("#bar button"))
