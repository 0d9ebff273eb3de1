"""Finds the squares or hexes that a board file has left out of a list, which shifts every site after the gap."""

import re
from collections.abc import Collection
from typing import NamedTuple

from hw.board import Board
from hw.sites import squares_of

MOST_BY_MISTAKE = 8
"""With more missing than this, the board is more likely half built."""


class Omission(NamedTuple):
    """The cells that have no ``part``, a sensor or an LED, in the list ``place``."""

    part: str
    place: str
    cells: list[str]
    may_shift: bool
    """Whether a name may have been left out. A list that names every channel, if only as unused, cannot be shifted."""

    def is_deliberate(self, played_around: Collection[str]) -> bool:
        """Whether the file marks the sensors as unused, as the wizard does dead ones, and play goes on without them."""
        return not self.may_shift and set(self.cells) <= set(played_around)

    @property
    def words(self) -> str:
        named, more = self.cells[:MOST_BY_MISTAKE], len(self.cells) - MOST_BY_MISTAKE
        cells = ", ".join(named) + f" and {more} more" * (more > 0)
        return f"The board file has no {self.part} for {cells}: missing from {self.place}."

    @property
    def is_mistake(self) -> bool:
        return len(self.cells) <= MOST_BY_MISTAKE

    @property
    def remedy(self) -> str:
        if not self.is_mistake:
            return "That will do for a trial, though not for a game."
        if not self.may_shift:
            return f"Fit or mend the {self.part}, then redo its place in the workshop."
        return (
            f"If the {self.part} is wired, the sites listed after the gap are shifted: write each missing name in its "
            "place, or run the wizard in the workshop."
        )


def omissions(board: Board) -> list[Omission]:
    """A hex board's outline is its own, so there a hex is missing only if the other list has it."""
    lit = {site for site in board.lit if re.fullmatch(r"[a-z]\d+", site)}
    sensed = {site for site in board.sensed if re.fullmatch(r"[a-z]\d+", site)}
    cells = {*squares_of(board.shape), *lit, *sensed}
    lists = " or ".join(f"{table}.sites" for table in board.sensors)
    is_short = any(len(part.sites) < part.channels for part in board.sensors.values())
    found = [Omission("sensor", lists, sorted(cells - sensed), is_short)]
    if lit:
        found.append(Omission("LED", "leds.sites", sorted(cells - lit), may_shift=True))
    return [one for one in found if one.cells]
