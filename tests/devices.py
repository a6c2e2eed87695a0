"""People's phones and laptops, driven by what their screens say."""

import json
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from veil.core.pieces.cards import parse_cards

PHONE, SMALL, SIDEWAYS, LAPTOP = (390, 844), (320, 568), (568, 320), (1440, 900)

expect.set_options(timeout=30_000)

TAUGHT = """if (location.host) for (const game of ['beyond', 'through'])
    localStorage.setItem(`veil-learnt-${game}`, 'yes')"""
"""Someone who has had each game's first-time note."""

_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(
    '.pane, #tray, #log, dialog[open]')].filter(e => e.scrollWidth > e.clientWidth + 1)
    .map(e => e.id || e.nodeName)"""

_FOLDS_FILLED = """() => [...document.querySelectorAll('[data-fold]')]
    .every(fold => fold.filled || fold.closest('details:not([open])'))"""

# Whatever has a letter in it is a word, but for the index of a card or the label of a die.
_WORDS_IN_SIGHT = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), words = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, holder = node.parentElement, range = new Range();
        if (!holder.checkVisibility({visibilityProperty: true})) continue;
        if (holder.closest('.unseen, .card, .die, .bar h1') || holder.offsetWidth === 1) continue;
        range.selectNode(node);
        const box = range.getBoundingClientRect();
        if (box.bottom > 0 && box.top < innerHeight)
            words.push(...node.data.split(/\\s+/).filter(word => /\\p{L}/u.test(word)));
    }
    return words;
}"""

# A foe's figure and its name open the same card, and count as one.
_CONTROLS_IN_SIGHT = """() => {
    const all = [...document.querySelectorAll('button, a[href], summary, input, select, textarea')];
    const seen = all.filter(each => {
        const box = each.getBoundingClientRect();
        const shown = each.checkVisibility({opacityProperty: true, visibilityProperty: true});
        return shown && box.bottom > 0 && box.top < innerHeight && !each.closest('[inert]');
    });
    const figure = each => each.closest('.sheet') ? each : each.closest('.foe') ?? each;
    return [...new Set(seen.map(figure))].map(each => each.textContent.trim().slice(0, 30));
}"""


class Device:
    """One browser with its own cookies. It notes its taps, and any error in the page."""

    def __init__(self, browser, size=PHONE, untaught=False, **options):
        self.touch = size != LAPTOP
        viewport = {"width": size[0], "height": size[1]}
        options = {"reduced_motion": "reduce", "has_touch": self.touch, **options}
        self.context = browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(30_000)
        if not untaught:
            self.context.add_init_script(TAUGHT)
        self.errors, self.taps = [], 0
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.context.on("console", self._note)
        self.page = self.context.new_page()
        self.tray, self.log = self.page.locator("#tray"), self.page.locator("#log")
        self.dialog, self.party = self.page.locator("#dialog"), self.page.locator("#party")
        self.stage = self.page.locator("#stage")

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def press(self, target):
        self.taps += 1
        # Two moves made faster than a person could make them would count as one double tap.
        is_move = self.touch and target.get_attribute("data-send") is not None
        target.tap() if self.touch and not is_move else target.click()

    def button(self, words, within=None):
        scope = within or (self.dialog if self.dialog.is_visible() else self.page)
        name = words if isinstance(words, re.Pattern) else re.compile(re.escape(words))
        return scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name))

    def tap(self, words, within=None):
        """Taps, and waits until the server's answer is on the screen."""
        button = self.button(words, within)
        if self.is_gm() and not self.dialog.is_visible() and not button.count():
            button = self.look_up(words, within) or button
        if not self.dialog.is_visible() and within in (None, self.tray):
            offer = self.page.locator("#reach [data-of]", has_text=words)
            expect(button.or_(offer).first).to_be_attached()
            if offer.count():
                self.bring_up(offer.first)
                button = offer
        self.press(button.first)
        self.settle()

    def is_gm(self):
        return self.page.locator("#open-palette").count() > 0

    def look_up(self, words, tile=None):
        """Opens the GM's palette, or a card's own, which stays open if it has the offer."""
        opener = tile.locator(".further") if tile else self.page.locator("#open-palette")
        if not opener.count():
            return None
        self.press(opener.first)
        expect(self.dialog.get_by_role("searchbox")).to_be_visible()
        found = self.button(words)
        if not found.count() and isinstance(words, str):
            self.dialog.get_by_role("searchbox").fill(words)
        if found.count():
            return found
        self.close_dialog()
        return None

    def controls_in_sight(self):
        return self.page.evaluate(_CONTROLS_IN_SIGHT)

    def thing(self, name):
        return self.page.locator(f"[data-touch={json.dumps(name, ensure_ascii=False)}]:visible")

    def touch_thing(self, name):
        self.press(self.thing(name).first)

    def bring_up(self, offer):
        """Touches the things that lead to an offer, until it is the one on show."""
        for name in reversed(json.loads(offer.get_attribute("data-of"))):
            unchosen = self.thing(name).and_(self.page.locator("[aria-pressed=false]"))
            if not offer.is_visible() and unchosen.count():
                self.press(unchosen.first)

    def words_in_sight(self):
        return self.page.evaluate(_WORDS_IN_SIGHT)

    def settle(self):
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def pick(self, *labels):
        for label in labels:
            self.press(self.page.locator("form:visible label.pick", has_text=label).first)

    def fill(self, label, text):
        boxes = self.page.locator("input:visible, textarea:visible")
        boxes.and_(self.page.get_by_label(label)).first.fill(str(text))

    def step(self, label, by):
        for _ in range(abs(by)):
            self.tap(f"{'More' if by > 0 else 'Less'} {label}")

    def make_check(self, label, stakes="My footing"):
        self.tap(label)
        self.fill("What is at stake?", stakes)
        self.submit()

    def buy(self, ware):
        for words in ("The shop is open", f"Buy {ware}", "Leave the shop"):
            self.tap(words)

    def use_real_cards(self):
        self.menu("Real cards and dice")
        self.pick("I use real cards and dice")
        self.submit()

    def enter_cards(self, cards):
        for card in parse_cards(cards):
            self.press(self.tray.get_by_role("checkbox", name=card.spoken))
        self.submit(self.tray)

    def enter_dice(self, why, *faces):
        expect(self.tray).to_contain_text(re.compile(f"Roll .*{why}"))
        for face in faces:
            self.tap(re.compile(f"^{face}$"), self.tray)
        self.submit(self.tray)

    def asked(self):
        """The labels of the decision that is owed."""
        # A check or a sip may be within reach too, while the answers are all plain buttons.
        touched = ".prompt:has([data-suggested]) [data-of] .words"
        labels = self.tray.locator(f".prompt > .offers button .words, {touched}")
        return labels.evaluate_all("all => all.map(each => each.firstChild.data.trim())")

    def answer_all(self):
        while labels := self.asked():
            self.tap(labels[0], self.tray)

    def submit(self, within=None):
        self.press((within or self.dialog).locator("[type=submit]"))
        self.settle()

    def show(self, pane):
        if (tab := self.page.locator(f"[data-show={pane}]")).is_visible():
            self.press(tab)

    def unfold(self, words, within=None):
        summary = (within or self.page).locator("summary:visible", has_text=words).first
        if summary.locator("..").get_attribute("open") is None:
            self.press(summary)
        self.page.wait_for_function(_FOLDS_FILLED)

    def menu(self, words):
        self.tap("Menu")
        self.tap(words)

    def close_dialog(self):
        self.tap("Close", self.dialog)

    def tile(self, name):
        """A character's card in the party, with its actions unfolded."""
        self.show("party")
        tile = self.party.locator("article", has=self.page.get_by_role("heading", name=name))
        self.unfold("Actions", tile)
        return tile

    def say(self, text):
        self.show("log")
        self.page.get_by_label("Say something").fill(text)
        self.page.keyboard.press("Enter")
        self.settle()
        self.show("table")

    def reads(self, text):
        expect(self.log).to_contain_text(text)

    def seated(self):
        expect(self.page.locator("body")).to_have_attribute("data-status", "live")
        return self

    def start(self, url, game, name="Our table", gm=True):
        self.page.goto(f"{url}/new/{game}")
        self.fill("Name the table", name)
        if not gm:
            self.pick("Veil is the GM")
        self.submit(self.page)
        return self.seated()

    def shown_link(self):
        link = self.dialog.get_by_label("The link", exact=True).input_value()
        self.close_dialog()
        return link

    def invite(self):
        self.menu("Invite players")
        return self.shown_link()

    def join(self, invite, name):
        self.page.goto(invite)
        self.fill("Your name", name)
        self.submit(self.page)
        return self.seated()

    def too_wide(self):
        return self.page.evaluate(_TOO_WIDE)

    def barriers(self):
        """What axe finds serious or critical."""
        found = Axe().run(self.page).response["violations"]
        return [
            (each["id"], [node["html"][:160] for node in each["nodes"][:3]])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
