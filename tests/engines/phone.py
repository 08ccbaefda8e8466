"""A phone in any engine. All that these tests know of the pages' markup is here and in find.js."""

import itertools
import os
import re
import time
from pathlib import Path

from tests.engines.browsers import DRIVER_ERRORS

PATIENCE = 30  # seconds; only a failing test waits this long
DOUBLE_TAP = 0.55  # seconds in which the page takes a second tap on one spot for a slip
FIND = Path(__file__).with_name("find.js").read_text()
numbers = itertools.count(1)


def starting(words):
    """A name that begins with these words."""
    return re.compile(f"^{re.escape(words)}")


class Phone:
    """A window of its own. Its own host name gives it its own cookies and storage."""

    def __init__(self, browser, port, width=360, height=560):
        self._browser, self._window = browser, browser.new_window()
        self.origin = f"http://phone-{next(numbers)}.test:{port}"
        self._last_tap = (0, 0, 0)
        browser.resize(width, height)

    @property
    def browser(self):
        self._browser.switch_to(self._window)
        return self._browser

    def run(self, script, *arguments):
        return self.browser.run(script, *arguments)

    def until(self, look, wanted, holds=bool):
        """Look again and again, until what is seen holds. A look may fail while a page is being replaced."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                if holds(seen := look()):
                    return seen
            except DRIVER_ERRORS as error:
                seen = error
            if time.monotonic() > deadline:
                raise AssertionError(f"Wanted {wanted}, and got {seen!r}. {self.path} says: {self.text()}")
            time.sleep(0.03)

    # Going from page to page

    @property
    def path(self):
        return self.run("return location.pathname + location.search")

    def _page(self):
        """What tells this page from the last, once it has loaded."""
        return self.run("return document.readyState === 'complete' && performance.timeOrigin")

    def _leave_by(self, action):
        left = self.until(self._page, "the page to load")
        action()
        self.until(self._page, "another page", lambda page: page and page != left)

    def open(self, path):
        self._leave_by(lambda: self.browser.open(self.origin + path))

    def back(self):
        self._leave_by(self.browser.back)

    def there_and_back(self, *keys):
        """For a page that reloads when it comes from the back/forward cache. A tap before that is lost."""
        cached = self.until(self._page, "the page to load")
        self.follow(*keys)
        self.back()
        self.until(self._page, "the page to load afresh", lambda page: page and page != cached)

    def forward(self):
        self._leave_by(self.browser.forward)

    def reloads_on_popstate(self):
        """Older WebKit sends that event to a page that it takes from its back/forward cache."""
        popstate = "dispatchEvent(new PopStateEvent('popstate', {state: history.state}))"
        self._leave_by(lambda: self.run(popstate))

    def follow(self, *keys):
        """Tap each in turn, where the last leads to another page."""
        self._leave_by(lambda: self.tap(*keys))

    # Tapping and typing

    def _find(self, role, name):
        pattern = name.pattern if isinstance(name, re.Pattern) else f"^{re.escape(name)}$"
        return self.run(FIND, role, pattern)

    def _use(self, role, name, action):
        """Act on the one thing with this role and name, as soon as it is there and enabled."""

        def attempt():
            found = [match["element"] for match in self._find(role, name)]
            if len(found) == 1 and found[0].is_enabled():
                action(found[0])
                return "done"
            return f"{len(found)} of them"

        self.until(attempt, f"one enabled {role} {name!r}", lambda seen: seen == "done")

    def _click(self, element):
        x, y = self.run(
            """arguments[0].scrollIntoView({block: "center", behavior: "instant"});
            const box = arguments[0].getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2]""",
            element,
        )
        at, last_x, last_y = self._last_tap
        if abs(x - last_x) < 30 and abs(y - last_y) < 30:
            time.sleep(max(0, at + DOUBLE_TAP - time.monotonic()))
        element.click()
        self._last_tap = time.monotonic(), x, y

    def tap(self, *keys):
        for key in keys:
            self._use("key", key, self._click)

    def do(self, *keys):
        """Tap each in turn, and wait until the server has it."""
        self.tap(*keys)
        self.until(self.text, "no tap waiting", lambda text: not re.search(r"\d waiting", text))

    def type(self, label, text):
        def replace(field):
            field.clear()
            field.send_keys(text)

        self._use("field", label, replace)

    def choose(self, label, choice):
        self._use("field", label, lambda menu: menu.find_element("xpath", f'.//option[.="{choice}"]').click())

    # Looking

    def text(self):
        return " ".join(self.run("return document.body?.innerText ?? ''").split())

    def sees(self, words):
        self.until(lambda: words in self.text(), repr(words))

    def does_not_see(self, words):
        self.until(lambda: words not in self.text(), f"no {words!r}")

    def sees_scores(self, **scores):
        """Every seat, in order. A seat's words begin with the name and end with the score."""

        def shown():
            seats = [seat.split() for group in self._find("group", "Scores") for seat in group["rows"]]
            return [(seat[0], seat[-1]) for seat in seats]

        wanted = [(name, str(score)) for name, score in scores.items()]
        self.until(shown, wanted, lambda seen: seen == wanted)

    def shoot(self, name):
        """With REFEREE_SHOTS set to a folder, keep a screenshot to look at."""
        if folder := os.environ.get("REFEREE_SHOTS"):
            engine = type(self.browser).__name__.lower()
            Path(folder, f"{name}-{engine}.png").write_bytes(self.browser.screenshot())
