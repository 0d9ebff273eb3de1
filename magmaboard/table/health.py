"""Which sensors can be trusted. One that cannot is named, and played around until it behaves again."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf
from typing import Literal

from hw.board import Board
from hw.events import Reading
from magmaboard.model import Box, listed
from rules.pyramids import COLOURS

Ailment = Literal["flickering", "stuck", "silent", "missing"]

STEADY_MS = 5000
"""A sensor is trusted again once it has changed, held still for this long, and agrees with the table."""

_WORDS = {
    "flickering": "The sensor on {} is flickering. Check its solder joints and that the magnet sits over it.",
    "stuck": "The sensor on {} seems stuck. Check its wires, and the magnet's polarity and gap.",
    "silent": "The sensor on {} is not answering. Check its wires and supply.",
    "missing": "No sensor reads {}.",
}


def uncalibrated(board: Board, box: Box) -> list[str]:
    """Warn of the colours in a game that a board's field sensors have not been shown."""
    if not board.field:
        return []
    measured = board.field.strengths
    missing = [COLOURS[kind[0]] for kind in map(box.tag_of, box.counts) if kind and kind not in measured]
    if not missing:
        return []
    remedy = "In the workshop, choose Redo one place and then Measure the pieces again, or play another design."
    return [f"The board cannot read this game's {listed(missing)} pieces, which it has not measured. {remedy}"]


@dataclass(slots=True)
class _Sick:
    ailment: Ailment
    changed: float = inf
    occupied: bool | None = None


class Health:
    """Keeps track of the sensors that are being played around."""

    def __init__(self) -> None:
        self._sick: dict[str, _Sick] = {}

    @property
    def blind(self) -> list[str]:
        """The sites whose sensors are not believed."""
        return list(self._sick)

    @property
    def silent(self) -> list[str]:
        """The sites whose sensors do not answer."""
        return [site for site, sick in self._sick.items() if sick.ailment == "silent"]

    @property
    def due(self) -> float:
        """When a sensor may next have recovered."""
        return min(sick.changed for sick in self._sick.values()) + STEADY_MS if self._sick else inf

    def warnings(self, but: Collection[str] = ()) -> list[str]:
        """Name each failing sensor, with the remedy, unless it has one of these ailments."""
        return [
            _WORDS[sick.ailment].format(site) + " Play goes on: when the lights wait on it, press OK."
            for site, sick in self._sick.items()
            if sick.ailment not in but
        ]

    def trusts(self, site: str, reading: Reading, now: float) -> bool:
        """Note a reading, and say whether to believe it."""
        sick = self._sick.get(site)
        if reading.occupied is None:
            self._sick[site] = _Sick("silent")
        elif sick is None or sick.ailment == "silent":
            self._sick.pop(site, None)
            return True
        else:
            sick.changed, sick.occupied = now, reading.occupied
        return False

    def flickering(self, site: str, reading: Reading, now: float) -> None:
        """Stop believing a sensor that will not hold still."""
        self._sick[site] = _Sick("flickering", now, reading.occupied)

    def feels(self, site: str) -> bool:
        """Whether a sensor that is not believed last said that its site is occupied."""
        return site in self._sick and bool(self._sick[site].occupied)

    def last_readings(self) -> dict[str, tuple[bool, float | None]]:
        """Return what each sensor that is not believed last said, and when, if it may yet recover by holding that."""
        return {
            site: (sick.occupied, sick.changed if sick.changed < inf else None)
            for site, sick in self._sick.items()
            if sick.occupied is not None
        }

    def overrule(self, site: str, ailment: Ailment = "stuck") -> None:
        """Stop believing a sensor, because a player says that it is wrong or the board file that it is not there."""
        self._sick.setdefault(site, _Sick(ailment))

    def recover(self, now: float, standing: set[str]) -> None:
        """Trust again each sensor that has settled on what stands there."""
        settled = [site for site, sick in self._sick.items() if now >= sick.changed + STEADY_MS]
        for site in settled:
            if self._sick[site].occupied == (site in standing):
                del self._sick[site]
            else:
                self._sick[site].changed = inf
