"""Dims a board that nobody touches, and then darkens it."""

from math import inf

from magmaboard.app.panel.preferences import Preferences
from magmaboard.table import Table

DIMMED = 0.25
"""The share of their brightness that the lights keep, from half the time until the board sleeps."""


class Sleep:
    """Counts the time since the last touch, turn, press or action."""

    def __init__(self, table: Table, preferences: Preferences, now: float) -> None:
        self._table, self._preferences, self._stirred = table, preferences, now

    def stir(self, now: float) -> None:
        self._stirred = now

    def level(self, now: float) -> float:
        """Return the share of their brightness that the lights have, which is 0 while the board sleeps."""
        dims, sleeps = self._times
        return 1 if now < dims else DIMMED if now < sleeps else 0

    def due(self, now: float) -> float:
        """Return when the level next changes, if nothing is touched."""
        return min((time for time in self._times if time > now), default=inf)

    @property
    def _times(self) -> tuple[float, float]:
        # The table leaves out noise and failed sensors, which must not keep the board awake.
        since, ms = max(self._stirred, self._table.last_touch), self._preferences.sleep_minutes * 60_000 or inf
        return since + ms / 2, since + ms
