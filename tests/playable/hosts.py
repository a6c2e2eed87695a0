"""A plain static server, and a reader who plays the published game on it."""

import mimetypes
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.chromium import HOME_NETWORK
from tests.devices import Device

STARTING = 120_000
"""Milliseconds. Python starts slowly on a machine that is running other tests."""

# Straight through the page: Playwright's checks before each tap would take minutes.
_ANSWER = """async most => {
    const pause = () => new Promise(wake => setTimeout(wake, 2)), times = [];
    const busy = () => document.querySelector('button[aria-busy]');
    const first = selector => [...document.querySelectorAll(selector)].find(each =>
        each.checkVisibility() && !each.matches('.way-on *, [data-confirm], [data-asks]'));
    let began = performance.now();
    while (times.length < most && !document.querySelector('#stage .closing')) {
        if (performance.now() - began > 90_000) throw Error(document.body.innerText);
        (first('.reward, button.stop') ?? first('#tray [data-send]'))?.click();
        // The page ignores a tap until the last one has had its reply.
        if (!busy()) { await pause(); continue; }
        began = performance.now();
        while (busy()) await pause();
        times.push(performance.now() - began);
    }
    return times;
}"""


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """As an old host would: it has heard of neither WebAssembly nor modules."""
        known = path.endswith((".html", ".css", ".js", ".svg", ".txt"))
        return mimetypes.guess_type(path)[0] if known else "application/octet-stream"

    def log_request(self, code="-", size="-"):
        self.server.asked.append((self.path, int(code)))

    def log_message(self, *_):
        pass


@contextmanager
def static_server(folder):
    """Its `url` is plain HTTP under a name, so a browser allows no service worker there."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        server.asked, server.url = [], f"http://{HOME_NETWORK}:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Reader(Device):
    """`tab` is the browser's page, and `page` the frame in it that shows the game."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.tab, self.requests = self.page, []
        self.context.on("request", lambda request: self.requests.append(request.url))

    def look(self, shell=None):
        """Waits for the game to start, and turns to its frame."""
        self.shell = shell or self.tab.main_frame
        expect(self.shell.locator("#page")).to_be_visible(timeout=STARTING)
        self.page = self.shell.locator("#page").element_handle().content_frame()
        self.tray, self.log = self.page.locator("#tray"), self.page.locator("#log")
        self.dialog, self.party = self.page.locator("#dialog"), self.page.locator("#party")
        self.stage = self.page.locator("#stage")
        return self

    def visit(self, address):
        self.tab.goto(address)
        return self.look()

    def reload(self):
        self.tab.reload()
        return self.look()

    def other_tab(self):
        other = object.__new__(Reader)
        vars(other).update(vars(self), tab=self.context.new_page())
        return other

    def begin(self, story="", companion=None):
        self.tap("Begin a new game")
        self.seated().tap(re.compile("^Play "))
        if companion is not None:
            self.tap("Add a bot companion")
            self.pick(*companion)
            self.submit()
        if story:
            self.tap(f"Begin {story}")
        return self

    def answer(self, most):
        """Takes the first offer that many times, or to an ending. Gives each tap's milliseconds."""
        return self.page.evaluate(_ANSWER, most)

    def say(self, text):
        self.show("log")
        self.page.get_by_label("Say something").fill(text)
        self.tab.keyboard.press("Enter")
        self.settle()
        self.show("table")

    def export(self, path):
        self.tap("Menu")
        with self.tab.expect_download() as download:
            self.tap("Export the game")
        download.value.save_as(path)
        self.close_dialog()
        return path
