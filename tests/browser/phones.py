"""A small phone on a home network: plain HTTP, a host name that is not localhost, and one thumb."""

import os
import re
import time
from pathlib import Path

from playwright.sync_api import expect

HOST = "table.test"
REPEAT = 0.45  # seconds in which the page takes a second tap on one spot for a slip

expect.set_options(timeout=8_000)


def launch(playwright, program):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    only_ours = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    return playwright.chromium.launch(executable_path=program, args=[*quiet, only_ours, "--no-proxy-server"])


class Phone:
    def __init__(self, browser, port, width=360, height=560, **options):
        self.origin = f"http://{HOST}:{port}"
        size = {"width": width, "height": height}
        self.context = browser.new_context(viewport=size, is_mobile=True, has_touch=True, **options)
        self.context.set_default_timeout(8_000)
        self.errors, self.taps, self._last = [], 0, (0, 0, 0)
        self.new_page()

    def new_page(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))

    def open(self, path):
        self.page.goto(self.origin + path)

    @property
    def path(self):
        return self.page.url.removeprefix(self.origin)

    def key(self, name):
        """The one visible button, link or menu with this name."""
        by_role = self.page.get_by_role
        text = name if isinstance(name, re.Pattern) else re.compile(f"^{re.escape(name)}$")
        found = by_role("button", name=text).or_(by_role("link", name=text)).or_(by_role("radio", name=text))
        return found.or_(self.page.locator("summary").filter(has_text=text)).filter(visible=True)

    def tap(self, *keys, scroll=False):
        """Tap each in turn, and count it. Unless `scroll`, it must be in view already."""
        for key in keys:
            key = self.key(key) if isinstance(key, str | re.Pattern) else key
            if scroll:
                key.scroll_into_view_if_needed()
            expect(key).to_be_in_viewport(ratio=0.9)
            box, (at, x, y) = key.bounding_box(), self._last
            spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            if abs(spot[0] - x) < 20 and abs(spot[1] - y) < 20:
                self.page.wait_for_timeout(max(0, at + REPEAT - time.monotonic()) * 1000)
            key.tap()
            self._last = time.monotonic(), *spot
            self.taps += 1

    def do(self, *keys, scroll=False):
        """Tap, and wait until nothing is waiting. Gives the number of taps."""
        before = self.taps
        self.tap(*keys, scroll=scroll)
        self.settle()
        return self.taps - before

    def say(self, *texts):
        for text in texts:
            self.page.get_by_label("Type or dictate a move").fill(text)
            self.page.keyboard.press("Enter")
            self.settle()

    def settle(self):
        expect(self.page.locator("body.waiting")).to_have_count(0)

    def sees(self, text, within="body"):
        expect(self.page.locator(within).get_by_text(text).filter(visible=True).first).to_be_visible()

    def does_not_see(self, text, within="#view"):
        expect(self.page.locator(within).get_by_text(text).filter(visible=True)).to_have_count(0)

    def scores(self):
        seats = self.page.locator(".seats li").all()
        return {seat.locator("bdi").inner_text(): seat.locator("b").inner_text() for seat in seats}

    def shoot(self, name, **options):
        """With REFEREE_SHOTS set to a folder, keep a screenshot to look at."""
        if folder := os.environ.get("REFEREE_SHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled", **options)
