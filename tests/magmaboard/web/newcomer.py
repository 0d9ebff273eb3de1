"""Somebody who plays on the screen, by touch on a small phone or by the keyboard alone."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.magmaboard.web.browsing import DOUBLE_TAP

FITS = """() => [".status", ".scoreline", ".board", ".step"].filter((part) => {
    const element = document.querySelector(part);
    const below = element.getBoundingClientRect().bottom + scrollY > innerHeight + 1;
    return below || element.scrollHeight > element.clientHeight + 1;
})"""
FOCUS = """(target) => {
    const here = document.activeElement;
    if (here === target) return "Enter";
    if (!(here.dataset.site && target.dataset.site)) return "Tab";
    const [x, y] = ["e", "f"].map((axis) => target.getCTM()[axis] - here.getCTM()[axis]);
    const keys = [x > 0 ? "ArrowRight" : "ArrowLeft", y > 0 ? "ArrowDown" : "ArrowUp"];
    return Math.abs(x) > Math.abs(y) ? keys : keys.reverse();
}"""
MOST_KEYS = 150


class Newcomer:
    """``SCREENSHOTS=folder`` keeps a picture of each screen that a test names."""

    def __init__(self, person, by, rng):
        self.person, self.page, self._by, self._rng = person, person.page, by, rng
        self.taps = 0

    @property
    def view(self):
        return self.person.view

    @property
    def words(self):
        return self.page.locator(".status p").inner_text()

    def press(self, name):
        self.use(self.person.button(name))

    def tap(self, site):
        self.use(self.person.site(site))

    def menu(self, entry):
        self.press("Menu")
        self.use(self.page.locator(".menu button", has=self.page.get_by_text(entry, exact=True)))

    def use(self, target):
        expect(target).to_be_enabled()
        self.taps += 1
        if self._by == "touch":
            self.page.wait_for_timeout(self._pause(target))
            target.tap()
            return
        for _ in range(MOST_KEYS):
            key = target.evaluate(FOCUS)
            # Arrows among hexes can go round in a circle, from which a person would try the other way.
            self.page.keyboard.press(key if isinstance(key, str) else key[self._rng.random() < 0.2])
            if key == "Enter":
                return
        raise AssertionError(f"The keyboard does not reach {target}.")

    def _pause(self, target):
        """Return how long to wait, so that a tap near the last is not taken for a double tap."""
        return target.evaluate(
            """(element, wait) => {
                const { x, y, width, height } = element.getBoundingClientRect();
                const [last, now] = [window.lastTap, { x: x + width / 2, y: y + height / 2, at: performance.now() }];
                const near = last && Math.hypot(last.x - now.x, last.y - now.y) < 60;
                const pause = near ? Math.max(0, last.at + wait + 100 - now.at) : 0;
                window.lastTap = { ...now, at: now.at + pause };
                return pause;
            }""",
            DOUBLE_TAP * 1000,
        )

    def waits(self, condition=lambda view: True):
        """Wait until the hands have nothing to do, and check that the whole turn is in sight."""
        self.person.until(lambda view: _is_still(view) and condition(view))
        self.page.locator(".board").wait_for()
        assert self.page.evaluate(FITS) == [], self.words

    def after(self, moves):
        self.waits(lambda view: len(view["game"]["moves"]) > moves)

    def starred(self):
        # The last step's star may still be drawn, so the first one is looked for where the view has it.
        self.person.until(lambda view: any("hint" in cues for cues in view["cues"].values()))
        site = next(site for site, cues in self.view["cues"].items() if "hint" in cues)
        expect(self.person.site(site)).to_have_class(re.compile("cue-hint"))
        return self.person.cued("hint")

    def told(self, pattern):
        expect(self.page.locator(".status p")).to_contain_text(re.compile(pattern))
        return re.search(pattern, self.words)

    def looks(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.wait_for_timeout(500)
            self.page.screenshot(path=Path(folder) / f"{name}-{self._by}.png")


def _is_still(view):
    screen = view["screen"]
    return screen and not (screen["busy"] or screen["chore"]) and screen["number"] == len(view["game"]["moves"]) + 1
