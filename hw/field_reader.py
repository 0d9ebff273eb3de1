"""Turns a bridge's reports of its field sensors into events, and names the sensors that fail."""

from collections.abc import Sequence
from math import inf

from firmware_bridge.firmware.wire import AT_REST, FORGOT, HOLDS_BUS, MISSING
from hw.colours import Fields
from hw.events import EMPTY, UNKNOWN, Event, Fault, Felt, Offline, Reading, Sensed, Snapshot
from hw.field_squares import Square
from hw.kinds.field import RECALIBRATE, FieldSensors
from hw.sites import UNUSED

SNAPSHOT_MS = 400
"""How long a snapshot waits for every field to be at rest."""
_FAILURE_SHOWN_MS = 60_000
_FAILURES = {
    MISSING: "{} does not answer. Check its solder joints, and its supply from the 74HC595.",
    HOLDS_BUS: "{} held the I2C bus low, so its supply was cut. Look for a solder bridge at its legs, or replace it.",
    FORGOT: "{} lost power and forgot its address. If that happens again, check its supply and its capacitor.",
}
_NONE_ANSWERS = (
    "No field sensor answers. Check the 3.3 V supply, the pull-ups on SDA and SCL, the three wires to the 74HC595s, "
    "and that the chips are TMAG5273A1s or A2s."
)
NOT_CALIBRATED = f"This board cannot tell colours until it is calibrated. To do that, {RECALIBRATE}."


class FieldReader:
    """Reads one ``[field]`` table. A probe, whose sites are ``channel.N``, also gets each field as it was measured."""

    def __init__(self, part: FieldSensors, pitch: float) -> None:
        self._part, self._fields = part, Fields(part, pitch)
        self._can_read = part.calibrated or part.probing
        self._squares = {n: Square(self._fields, n) for n, site in enumerate(part.sites) if site != UNUSED}
        self._states: dict[int, int] = {}
        self._failures: dict[int, float] = {}
        """The sensors that are named as failed, each with when that ends."""
        self._told: dict[int, Reading] = {}
        self._snapshot_due = inf

    @property
    def due(self) -> float:
        """When ``settled`` next has work."""
        return min([self._snapshot_due, *self._failures.values()])

    def restart(self, at: float) -> None:
        """Make a snapshot of the reports that follow."""
        self._states, self._told, self._snapshot_due = {}, {}, at + SNAPSHOT_MS

    def lost(self) -> None:
        """Give up the snapshot that is being made, since the link is down."""
        self._snapshot_due = inf

    def report(self, channel: int, state: int, hundredths: Sequence[int], at: float) -> list[Event]:
        """Take in one ``field`` change."""
        if channel not in self._squares:
            return []
        events: list[Event] = []
        site, self._states[channel] = self._part.sites[channel], state
        if state in _FAILURES:
            self._failures[channel] = inf
            sensor = self._part.label(channel).capitalize() + f", under {site}," * (not self._part.probing)
            events.append(Fault(at, self._part.label(channel), _FAILURES[state].format(sensor)))
        else:
            if self._failures.get(channel) == inf:
                self._failures[channel] = at + _FAILURE_SHOWN_MS
            # The chip's z points down, and its x to the left while its first leg is at the far left.
            raw = -hundredths[0] / 100, hundredths[1] / 100, -hundredths[2] / 100
            self._squares[channel].take(state, raw, at)
            events += [Felt(at, site, raw)] * self._part.probing
        if self._snapshot_due < inf:
            if all(self._states.get(number, -1) >= AT_REST for number in self._squares):
                events.append(self._snapshot(at))
        elif not self._told:
            if state == AT_REST and self._can_read:
                self._snapshot_due = at + SNAPSHOT_MS
        elif (reading := self._reading(channel)) != self._told[channel]:
            self._told[channel] = reading
            events.append(Sensed(at, site, reading))
        return events

    def settled(self, now: float) -> list[Event]:
        """Return the snapshot if it can wait no longer, and the end of each failure that is long past."""
        events: list[Event] = [self._snapshot(now)] if now >= self._snapshot_due else []
        for channel in [channel for channel, until in self._failures.items() if until <= now]:
            del self._failures[channel]
            events.append(Fault(now, self._part.label(channel), None))
        return events

    def _reading(self, channel: int) -> Reading:
        return self._squares[channel].reading if self._states.get(channel, MISSING) <= AT_REST else UNKNOWN

    def _snapshot(self, at: float) -> Event:
        self._snapshot_due = inf
        if all(self._reading(channel) == UNKNOWN for channel in self._squares):
            return Offline(at, _NONE_ANSWERS)
        if not self._can_read:
            return Offline(at, NOT_CALIBRATED)
        for square in self._squares.values():
            square.judge_afresh()
        readings = {channel: self._reading(channel) for channel in self._squares}
        self._told = {channel: EMPTY if reading.settling else reading for channel, reading in readings.items()}
        return Snapshot(at, {self._part.sites[channel]: reading for channel, reading in self._told.items()})
