"""The board's brightness, whether it makes sounds and when it sleeps, which outlast a restart."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import Field

from magmaboard.errors import Unusable
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import Who, action, offer, one_of
from magmaboard.store.text import check_format, read_toml, write_toml
from rules import setup
from rules.errors import BadSetup

BRIGHTNESSES = (25, 50, 75, 100)
SLEEPS = {10: "10 min", 30: "30 min", 120: "2 hours", 0: "Never"}
USUAL_SLEEP, LONGEST_SLEEP = 30, 24 * 60


class Preferences:
    """Keeps ``preferences.toml``. Without a ``home`` they last only as long as the table."""

    def __init__(self, home: Path | None = None) -> None:
        self._path = home and home / "preferences.toml"
        self.brightness = 100
        """In percent of what the board file allows."""
        self.sound = True
        self.sleep_minutes = USUAL_SLEEP
        """How long an untouched board stays lit, or 0 for ever."""
        self.problem: str | None = None
        """Why the file cannot be read or written."""
        self.read()

    def read(self) -> None:
        """Take what the file says, if there is one."""
        if not (path := self._path) or not os.path.exists(path):  # noqa: PTH110 - Path.exists can raise
            return
        try:
            check_format(keys := read_toml(path), str(path))
        except Unusable as error:
            self.problem = str(error)
            return
        # Each key is read by itself, since the next save would make a default of any that had been passed over.
        with self._naming_a_fault():
            setup.only_keys(keys, ("brightness", "sound", "sleep_minutes"))
        with self._naming_a_fault():
            self.brightness = setup.number(keys, "brightness", 1, 100, 100)
        with self._naming_a_fault():
            self.sleep_minutes = setup.number(keys, "sleep_minutes", 0, LONGEST_SLEEP, USUAL_SLEEP)
        with self._naming_a_fault():
            sound = {"sound": str(keys.get("sound", True))}
            self.sound = setup.choice(sound, "sound", ("true", "false", "yes", "no")) in ("true", "yes")

    @contextmanager
    def _naming_a_fault(self) -> Iterator[None]:
        try:
            yield
        except BadSetup as error:
            self.problem = self.problem or f"{self._path}: {error}"

    def offers(self, viewer: Viewer) -> list[Json]:
        """Return the buttons that change them, for the page and the knob's menu alike."""
        sleeps = {self.sleep_minutes: f"{self.sleep_minutes} min"} if self.sleep_minutes not in SLEEPS else {}
        return [
            *(
                offer(
                    f"{percent}%",
                    "brightness",
                    group="Brightness",
                    selected=percent == self.brightness,
                    percent=percent,
                )
                for percent in BRIGHTNESSES
            ),
            *(offer(label, "sound", group="Sound", selected=on == self.sound, on=on) for label, on in _SOUND.items()),
            *(
                offer(label, "sleep", group="Sleep after", selected=minutes == self.sleep_minutes, minutes=minutes)
                for minutes, label in (sleeps | SLEEPS).items()
                if viewer.owner
            ),
        ]

    @action("brightness", Who.ANYONE)
    def _set_brightness(self, percent: int) -> None:
        self.brightness = one_of("percent", percent, BRIGHTNESSES)
        self._save()

    @action("sound", Who.ANYONE)
    def _set_sound(self, on: bool) -> None:
        self.sound = on
        self._save()

    @action("sleep", Who.OWNER)
    def _set_sleep(self, minutes: Annotated[int, Field(ge=0, le=LONGEST_SLEEP)]) -> None:
        self.sleep_minutes = minutes
        self._save()

    def _save(self) -> None:
        self.problem = None
        keys = {"format": 1, "brightness": self.brightness, "sound": self.sound, "sleep_minutes": self.sleep_minutes}
        try:
            if self._path:
                write_toml(self._path, keys)
        except Unusable as error:
            self.problem = f"The brightness, the sound and the time to sleep will not outlast a restart. {error}"


_SOUND = {"On": True, "Off": False}
