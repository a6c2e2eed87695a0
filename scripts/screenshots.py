"""Takes the manual's screenshots from real play: python -m scripts.screenshots"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.chromium import chromium
from tests.devices import LAPTOP, Device
from tests.serving import Server

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PHONE = (375, 720)


def gather(browser, url, game, *characters):
    gm = Device(browser, LAPTOP).start(url, game, "Thursday night")
    invite, phones = gm.invite(), []
    for seat, character in zip(("North", "East", "West"), characters, strict=True):
        phones.append(Device(browser, PHONE).join(invite, seat))
        phones[-1].tap(f"Play {character}")
    return gm, phones


def play(phones, moves):
    for _ in range(moves):
        if phone := next((each for each in phones if each.asked()), None):
            phone.tap(phone.asked()[0], phone.tray)


def picture(device):
    device.page.mouse.move(0, 0)
    device.page.wait_for_timeout(300)
    return device.page.screenshot()


def leave(*devices):
    for device in devices:
        device.context.close()


def beyond(browser, url):
    gm, phones = gather(browser, url, "beyond", "Hob", "Odile", "Nessa")
    gm.tap("Start a conflict")
    gm.pick("Church Grim", "Sore Loser", "Bailiff")
    gm.submit()
    expect(phones[0].tray).to_contain_text("Attack")
    play(phones, 1)
    phones[1].tap("Attack ", phones[1].tray)
    draw = picture(phones[1])
    phones[0].page.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
    (IMAGES / "beyond.png").write_bytes(picture(phones[0]))
    leave(gm, *phones)
    return draw


def journey(browser, url):
    alone = Device(browser, PHONE).start(url, "beyond", gm=False)
    alone.tap("Play Jory")
    alone.tap("Begin ", alone.tray)
    alone.tap("Take the rent money", alone.tray)
    alone.tap("Stout Heart", alone.stage)
    expect(alone.stage.locator(".map")).to_be_visible()
    road = picture(alone)
    leave(alone)
    return road


def through(browser, url):
    gm, phones = gather(browser, url, "through", "Maud", "Sorrel", "Ysolde")
    gm.tap("Start a fight")
    gm.pick("Toll archer", "Effigy", "Tallow ox")
    gm.submit()
    expect(phones[0].tray).to_contain_text("Attack")
    fight = picture(phones[0])
    play(phones, 2)
    (IMAGES / "through.png").write_bytes(picture(gm))
    gm.tap("End the fight")
    gm.submit()
    gm.tap("Deal damage")
    gm.pick("Sorrel")
    gm.dialog.get_by_role("textbox").fill("40")
    gm.submit()
    expect(phones[1].stage.locator(".death")).to_be_visible()
    death = picture(phones[1])
    leave(gm, *phones)
    return fight, death


def side_by_side(browser, pictures):
    page = browser.new_page(viewport={"width": 1600, "height": PHONE[1]})
    sources = (base64.b64encode(each).decode() for each in pictures)
    images = "".join(
        f'<img src="data:image/png;base64,{each}" style="border-radius: 18px">' for each in sources
    )
    row = "margin: 0; display: flex; justify-content: space-between"
    page.set_content(f'<body style="{row}">{images}')
    return page.screenshot(omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        url = server.url
        shown = [beyond(browser, url), journey(browser, url), *through(browser, url)]
        (IMAGES / "phones.png").write_bytes(side_by_side(browser, shown))
