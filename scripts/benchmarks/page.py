"""How soon the page answers a tap, and shows a first hint, in Chromium on a phone's screen.

Each round starts ``magmaboard play`` on an empty data directory, with the advisor's process cold, and taps Play. It
reads for two seconds, taps Hint, and then makes moves. Under Pressure's hint is for its first roll. The page itself
times each tap, from the finger's event to the frame after the one in which the answer is drawn. The browser shares the
computer with the companion, and there is no network between them.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from scripts.benchmarks._rows import Row, row

_TITLES = ("Magma", "Under Pressure", "Alchemy ICE")
_READING_MS = 2000
_TIME = """(answer) => {
    const count = () => document.querySelectorAll(answer).length;
    const before = count();
    window.answered = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
        const drawn = () => requestAnimationFrame(() => resolve(performance.now() - timeStamp));
        const look = () => (count() === before ? requestAnimationFrame(look) : drawn());
        look();
    }, { once: true, capture: true }));
}"""


def measure(quick: bool) -> list[Row]:
    program = import_module("tests.needs").program("chromium-headless-shell", "chromium", "chromium-browser")
    rows = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        for title in _TITLES:
            rounds = [[*_round(browser, title)] for _ in range(1 if quick else 3)]
            hints, taps = [times[0] for times in rounds], [ms for times in rounds for ms in times[1:]]
            rows += [
                row(f"{title}: a tap is answered, median of {len(taps)}", median(taps), "ms"),
                row(f"{title}: a tap is answered, slowest", max(taps), "ms", "at most 100"),
                row(f"{title}: the first hint, slowest of {len(hints)}", max(hints), "ms", "at most 300"),
            ]
    return rows


def _round(browser: Browser, title: str) -> Iterator[float]:
    """Yield the time of the first hint, and then of each tap that makes a move."""
    browsing = import_module("tests.magmaboard.web.browsing")
    with TemporaryDirectory(prefix="page-") as home, browser.new_context(**browsing.PHONE) as context:
        companion, person = browsing.Companion(Path(home)), browsing.Person(page := context.new_page())
        try:
            page.goto(companion.link)
            person.button(f"Play {title}").tap()
            _wait_for_a_turn(person, _READING_MS)
            yield _timed(page, person.button("Hint"), ".cue-hint")
            for _ in range(6):
                first = person.view["screen"]["choices"][0]
                target = page.locator(".step .go").first if "direction" in first else person.site(first["first"])
                yield _timed(page, target, ".flight, .landed, .cue-chosen, .step .go")
                if person.button("Leave it").count():
                    person.button("Leave it").tap()
                _wait_for_a_turn(person, 500)
        finally:
            companion.stop()


def _wait_for_a_turn(person: Any, reading_ms: int) -> None:
    person.page.wait_for_timeout(reading_ms)
    person.until(lambda view: view["status"] == "ready" and not (view["screen"]["busy"] or view["screen"]["chore"]))
    if (roll := person.button("Roll the die")).count():
        roll.tap()
        person.until(lambda view: view["screen"]["choices"])
        person.page.wait_for_timeout(500)


def _timed(page: Page, target: Locator, answer: str) -> float:
    """Tap something, and return how long it takes for the number of elements that match ``answer`` to change."""
    page.evaluate(_TIME, answer)
    target.tap()
    return float(page.evaluate("answered"))
