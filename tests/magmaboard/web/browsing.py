"""The real ``magmaboard play``, and a person in front of its page."""

import json
import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from threading import Event, Thread

from playwright.sync_api import Page, expect

from magmaboard.web.access import Access

PATIENCE = 30
"""Seconds to wait for anything. Only a failing test waits this long."""
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DOUBLE_TAP = 0.36
IN_VIEW = """element => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const again = window.lastClicked === element;
    window.lastClicked = element;
    return [x + width / 2, y + height / 2, again];
}"""
SEEDED = """
from random import Random
from magmaboard.app import event_loop
from magmaboard.cli import main
from magmaboard.games.alchemy import game
event_loop.Random = game.SystemRandom = lambda: Random({seed})
main()
"""
ADDRESS = re.compile(r"http://[^\s:]+:(\d+)")


class Companion:
    """A running ``magmaboard play``. ``link`` is the owner's, and always on loopback. A ``seed`` fixes its deals."""

    def __init__(self, home: Path, *arguments: str, port: int = 0, seed: int | None = None):
        program = ["-m", "magmaboard"] if seed is None else ["-c", SEEDED.format(seed=seed)]
        self.home = home
        self.output, self._announced = "", Event()
        self._process = subprocess.Popen(
            [sys.executable, *program, "play", "--no-browser", "--port", str(port), *arguments],
            env=os.environ | {"MAGMABOARD_HOME": str(home), "PYTHONUNBUFFERED": "1", "COLUMNS": "200"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()
        self._announced.wait(PATIENCE)
        if not (address := ADDRESS.search(self.output)):
            self.stop()
            raise AssertionError(f"magmaboard play printed no address:\n{self.output}")
        self.port = int(address[1])
        self.address = f"http://127.0.0.1:{self.port}/"
        self.link = self.link_for("owner") if "--lan" in arguments else self.address

    def _read(self):
        with self._process.stdout as lines:
            for line in lines:
                self.output += line
                if ADDRESS.search(line):
                    self._announced.set()
        self._announced.set()

    def link_for(self, role: str) -> str:
        return f"{self.address}join/{Access(self.home).token(role)}"

    def ended(self) -> int:
        """Wait for it to end by itself, and return its status."""
        self._reader.join(PATIENCE)
        return self._process.wait(PATIENCE)

    def stop(self):
        self._process.terminate()
        try:
            self._process.wait(PATIENCE)
        finally:
            self._process.kill()
            self._reader.join(PATIENCE)


class Person:
    """Works one page through what it shows. ``view`` and ``received`` are what its socket was sent."""

    def __init__(self, page: Page):
        self.page = page
        self.view: dict = {}
        self.received: list[str] = []
        self.errors: list[str] = []
        self._clicked: list[tuple[float, list]] = []
        page.on("websocket", lambda socket: socket.on("framereceived", self.receive))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))

    def receive(self, text: str):
        self.received.append(text)
        self.view = json.loads(text).get("view", self.view)

    def site(self, site: str):
        return self.page.locator(f'[data-site="{site}"]')

    def button(self, name: str):
        """The button of this name, in the dialog if one is open."""
        within = self.page.locator("dialog, main:not(:has(~ dialog)), header.top:not(:has(~ dialog))")
        return within.get_by_role("button", name=name, exact=True)

    def click(self, target, *, twice=False):
        """Click on something, but no sooner after a click on or near it than the page takes for a new tap."""
        expect(target).to_be_enabled()
        *box, again = target.evaluate(IN_VIEW)
        for at, last in self._clicked:
            if again or math.dist(box, last) < 20:
                self.page.wait_for_timeout(max(0, DOUBLE_TAP - (time.monotonic() - at)) * 1000)
        target.dblclick() if twice else target.click()
        self._clicked = [(time.monotonic(), box)]

    def press(self, name: str):
        self.click(self.button(name))

    def menu(self, entry: str):
        self.press("Menu")
        self.click(self.page.locator(".menu button", has=self.page.get_by_text(entry, exact=True)))

    def tap(self, *sites: str):
        for site in sites:
            self.click(self.site(site))

    def drag(self, source, target):
        """Each end is a site's name or a locator."""
        source, target = (self.site(end) if isinstance(end, str) else end for end in (source, target))
        for at, _ in self._clicked:
            self.page.wait_for_timeout(max(0, DOUBLE_TAP - (time.monotonic() - at)) * 1000)
        source.drag_to(target, steps=3)

    def until(self, condition):
        """Wait for a view that satisfies ``condition``."""
        deadline = time.monotonic() + PATIENCE
        while not (self.view and condition(self.view)):
            assert time.monotonic() < deadline, f"The view stayed at {self.view}"
            self.page.wait_for_timeout(10)

    def sees_status(self, status: str):
        expect(self.page.locator(".status")).to_have_attribute("data-status", status)

    def sees_notice(self, words: str):
        expect(self.page.locator(".notice")).to_contain_text(words)

    def cued(self, cue: str) -> list[str]:
        """The sites that the page marks with this cue."""
        return self.page.locator(f".cue-{cue}").evaluate_all("sites => sites.map(site => site.dataset.site)")

    def upload(self, label: str, name: str, text: str):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.get_by_label(label).set_input_files(file)
