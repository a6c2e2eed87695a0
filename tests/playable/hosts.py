"""A plain static server, and a reader who plays the published game on it."""

import mimetypes
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from tests.chromium import HOME_NETWORK
from tests.devices import Device

STARTING = 120_000
"""Milliseconds. Python starts slowly on a machine that is running other tests."""

_SILENT = "if (location.host) localStorage.setItem('veil-sound', 'off')"

# Straight through the page: Playwright's checks before each tap would take minutes.
_ANSWER = """async most => {
    const changed = () => new Promise(wake => {
        const watch = new MutationObserver(() => (watch.disconnect(), wake()));
        watch.observe(document.body, {subtree: true, childList: true, attributes: true});
        setTimeout(() => (watch.disconnect(), wake()), 200);
    });
    const busy = () => document.querySelector('button[aria-busy]'), times = [];
    const first = selector => [...document.querySelectorAll(selector)].find(each =>
        each.checkVisibility() && !each.matches('.way-on *, [data-confirm], [data-asks]'));
    let began = performance.now();
    while (times.length < most && !document.querySelector('#stage .closing')) {
        if (performance.now() - began > 90_000) throw Error(document.body.innerText);
        const offer = first('.reward, button.stop') ?? first('#tray [data-send]');
        const tapped = performance.now();
        offer?.click();
        // The page ignores a tap until the last one has had its reply.
        if (!busy()) { await changed(); continue; }
        while (busy()) await changed();
        times.push((began = performance.now()) - tapped);
    }
    return times;
}"""

# Python's randomness comes from here, so that a test deals the same cards each time.
_SEEDED = """let state = %d;
crypto.getRandomValues = view => {
    for (let at = 0; at < view.length; at++)
        view[at] = (state = Math.imul(state, 1664525) + 1013904223) >>> 24;
    return view;
};
"""


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        """No init script reaches a worker, so ours is sent with the server's `prelude` first."""
        if "/worker.js" not in self.path:
            return super().do_GET()
        seed = sum("/worker.js" in path for path, _ in self.server.asked)
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        script = Path(self.translate_path(self.path)).read_bytes()
        return self.wfile.write((_SEEDED % seed + self.server.prelude).encode() + script)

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
        server.prelude = ""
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
        self.context.add_init_script(_SILENT)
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
