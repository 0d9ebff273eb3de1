"""Suspects a loose cable where many neighbouring switches let go at once, and their wiring cannot tell."""

import re
from collections.abc import Collection, Sequence
from math import inf

from hw.board import Board
from magmaboard.tracker.plausibility import NOISE_MS

FEWEST = 5
"""No hand lifts or puts down so many pieces within one scan."""


class CableWatch:
    """Follows the switches that changed in one instant."""

    def __init__(self, board: Board) -> None:
        self._watched = {site for part in board.sensors.values() if not part.notices_cable for site in part.sites}
        self._began, self._landed, self._together = -inf, False, set[str]()
        self._lost: set[str] = set()

    def sensed(self, site: str, occupied: bool, at: float) -> None:
        """Take in a reading that is believed."""
        if not self._watched:
            return
        if at - self._began > NOISE_MS or occupied != self._landed:
            self._lost = set() if self._landed else self._together
            self._began, self._landed, self._together = at, occupied, set()
        self._together |= {site} & self._watched

    def words(self, standing: Collection[str]) -> str:
        """Name the cable, if the last thing that happened was that a whole patch of pieces vanished."""
        if self._landed or len(self._together) < FEWEST or any(_is_among(one, self._together) for one in standing):
            return ""
        remedy = "if they are still there, a cable has come loose, so mend that before you move any"
        return f"{len(self._together)} pieces vanished at once: {remedy}."

    def mended(self) -> bool:
        """Whether just those pieces have come back in one instant. It says so only once."""
        is_back = self._landed and len(self._lost) >= FEWEST and self._together == self._lost
        self._lost = set() if is_back else self._lost
        return is_back


def silent_together(sites: Sequence[str]) -> list[str]:
    """Return one warning for all these silent sensors, if they are too many to have failed one by one."""
    if len(sites) < FEWEST:
        return []
    first, *_, last = sorted(sites)
    return [f"{len(sites)} sensors, from {first} to {last}, are silent: check the cable and supply that they share."]


def _is_among(site: str, others: Collection[str]) -> bool:
    """Whether a cell lies within the files and the ranks that other sites span."""
    here, *cells = (re.fullmatch(r"([a-z])(\d+)", one) for one in (site, *others))
    files, ranks = [cell[1] for cell in cells if cell], [int(cell[2]) for cell in cells if cell]
    return bool(here and files and min(files) <= here[1] <= max(files) and min(ranks) <= int(here[2]) <= max(ranks))
