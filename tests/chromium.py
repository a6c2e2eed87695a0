"""A real browser for tests, benchmarks and screenshots: the system's, or else Playwright's own."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

HOME_NETWORK = "veil.test"
"""A name for the loopback address that browsers, unlike `localhost`, do not treat as secure."""

# The shell is the same engine with no window around it, and opens a page much faster.
_NAMES = ["chromium-headless-shell", "chromium", "google-chrome"]
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
]


@contextmanager
def chromium():
    found = next(filter(None, map(shutil.which, _NAMES)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


if __name__ == "__main__":  # `./run test` asks whether there is one.
    with chromium() as opened:
        opened.new_page()
