"""From debounced switches, by channel number, to the readings of sites. The Pi and the bridge share it."""

from collections.abc import Sequence
from math import inf

from hw.events import EMPTY, OCCUPIED, UNKNOWN, Reading, Sensed
from hw.sites import RING_CODES, UNUSED, ring_of, ring_switches

RING_MS = 60
"""How long a ring must hold a code. Its three switches never trip together as a tile is set down or turned."""
_EARLY_RING_MS = 15

_RING_READINGS: dict[tuple[int, ...], Reading] = {
    (0, 0, 0): EMPTY,
    **{code: Reading(True, turned=sides) for sides, code in enumerate(RING_CODES)},
}


class Channels:
    """``names`` is a table's list of sites. A channel is on when its switch senses a magnet.

    If readings are ``corrected`` by whoever listens, a tile that is set down is reported early, perhaps with a code
    that is only passing.
    """

    def __init__(self, names: Sequence[str], *, corrected: bool = False) -> None:
        self._landing_ms = _EARLY_RING_MS if corrected else RING_MS
        self._sites = {number: ring_of(name) or name for number, name in enumerate(names) if name != UNUSED}
        rings = filter(None, map(ring_of, names))
        self._rings = {ring: [names.index(switch) for switch in ring_switches(ring)] for ring in rings}
        self._on = dict.fromkeys(self._sites, False)
        self._told: dict[str, Reading] = {}
        self._turning: dict[str, float] = {}

    @property
    def due(self) -> float:
        """When ``settled`` next has a ring to report."""
        return min(self._turning.values(), default=inf)

    def restart(self, on: Sequence[bool]) -> dict[str, Reading]:
        """Take every channel's state afresh, and return every site's reading."""
        self._on = {number: on[number] for number in self._sites}
        self._turning.clear()
        self._told = {site: self._reading(number) for number, site in self._sites.items()}
        return dict(self._told)

    def change(self, number: int, on: bool, now: float) -> list[Sensed]:
        if number not in self._sites:
            return []
        self._on[number] = on
        site, reading = self._sites[number], self._reading(number)
        self._turning.pop(site, None)
        if reading in (self._told[site], UNKNOWN):
            return []
        if reading.turned is not None:
            self._turning[site] = now + (RING_MS if self._told[site].occupied else self._landing_ms)
            return []
        self._told[site] = reading
        return [Sensed(now, site, reading)]

    def settled(self, now: float) -> list[Sensed]:
        """The rings that have now held a new code for long enough."""
        events = []
        for ring in [ring for ring, due in self._turning.items() if due <= now]:
            del self._turning[ring]
            self._told[ring] = self._reading(self._rings[ring][0])
            events.append(Sensed(now, ring, self._told[ring]))
        return events

    def _reading(self, number: int) -> Reading:
        switches = self._rings.get(self._sites[number])
        if switches is None:
            return OCCUPIED if self._on[number] else EMPTY
        return _RING_READINGS.get(tuple(self._on[switch] for switch in switches), UNKNOWN)
