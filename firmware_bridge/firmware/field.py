"""Scans the field sensors, and reports each field as it moves and as it comes to rest."""

from . import compiler as micropython
from .field_sensor import NEW, FieldSensor
from .ticks import since
from .tmag5273 import FIRST_ADDRESS, X_RESULT, Z_RESULT, Chips
from .wire import MAX_FIELD_SENSORS, MOVING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .hardware import Hardware

_ANSWER_MS = 12  # By this long after a report, its lights have usually been shown.
_SAMPLE_MS = 16
"""How often a field that is not at rest is measured: often enough to show a tremor of 12 Hz."""
_REFRESH_MS = 20
_RETRY_MS = 2000
_SOONEST_COLLECTION_MS, _LATEST_COLLECTION_MS = 250, 3000


class Field:
    """``report`` is given each change, in the protocol's words."""

    def __init__(self, hardware: "Hardware", numbers: "list[int]", report: "Callable[[str], None]") -> None:
        count = numbers[-1]
        if not 0 < count <= MAX_FIELD_SENSORS:
            raise ValueError("a board has 1 to %d field sensors" % MAX_FIELD_SENSORS)
        self._waiting, self._collect_garbage, self._report = hardware.waiting, hardware.collect, report
        self._sensors = [FieldSensor() for _ in range(count)]
        self._chips = Chips(hardware, numbers, self._failed)
        self._byte, self._bytes, self._z_bytes = bytearray(1), bytearray(6), bytearray(count)
        self._sampled: "list[int]" = []  # the working chips that need samples, in the order of their last
        self._orders = [bytes((first + step) % count for step in range(count)) for first in range(count)]
        self._measured_at = [0] * count
        self._next = self._refreshed = self._retried = 0
        self._refreshed_at = self._retried_at = self._moved_at = self._collected_at = 0
        self._swept_at = -1
        for chip in range(count):
            self._start(chip)

    @micropython.native
    def scan(self, now: int, longest: int) -> int:
        """Look at each chip once, but stop early for news. Returns how long until there is more to do."""
        try:
            if (now != self._swept_at and self._sweep(now)) or self._collect(now) or self._sample(now):
                return 0
        except OSError:
            for chip in self._chips.find_failures():
                self._start(chip)
            return 0
        self._retry(now)
        for chip in self._sampled:
            longest = min(longest, self._sensors[chip].wait(now))
        return longest

    def restate(self) -> None:
        """Report every chip again, for a host that may know nothing of them."""
        for chip, sensor in enumerate(self._sensors):
            if sensor.state != NEW:
                self._say(chip)

    @micropython.native
    def _sweep(self, now: int) -> bool:
        """Ask each chip for the high byte of its vertical field, which is quick, and measure those that have changed.

        Returns whether it stopped early, for a report or for the host's answer to one.
        """
        read, on = self._chips.read, self._chips.on
        byte, z_bytes = self._byte, self._z_bytes
        expects_answer = since(self._moved_at, now) < _ANSWER_MS
        for chip in self._orders[self._next]:
            if expects_answer and self._waiting():
                self._next = chip
                return True
            if on[chip]:
                read(FIRST_ADDRESS + chip, Z_RESULT, byte)
                if byte[0] - z_bytes[chip] + 1 & 0xFF > 2 and self._measure(chip, now):
                    self._next = chip  # Its field may be on its way to more.
                    return True
        self._swept_at = now
        return False

    def _collect(self, now: int) -> bool:
        """Collect the garbage if a touch has just been answered, or if it is overdue. Returns whether it did.

        No hand makes its next touch so soon. Left to itself, a collection comes at any moment and takes longer.
        """
        waited = since(self._collected_at, now)
        if waited < _SOONEST_COLLECTION_MS or self._waiting():
            return False
        if waited < _LATEST_COLLECTION_MS and not _ANSWER_MS <= since(self._moved_at, now) < 3 * _ANSWER_MS:
            return False
        self._collected_at = now
        self._collect_garbage()
        return True

    @micropython.native
    def _sample(self, now: int) -> bool:
        """Measure one chip that is due, since a high byte shows no small change. Returns whether more may be due."""
        for chip in self._sampled:
            if since(self._measured_at[chip], now) >= _SAMPLE_MS or self._sensors[chip].wait(now) <= 0:
                self._measure(chip, now)
                return True
        count = len(self._sensors)
        owed = min(count, since(self._refreshed_at, now) // _REFRESH_MS)
        if owed:
            self._refreshed_at, self._refreshed = now - (owed - 1) * _REFRESH_MS, (self._refreshed + 1) % count
            if self._sensors[self._refreshed].resting:
                self._measure(self._refreshed, now)
        return owed > 1

    def _retry(self, now: int) -> None:
        """Try one of the failed chips again now and then, and the next for as long as they come back."""
        on = self._chips.on
        if since(self._retried_at, now) >= _RETRY_MS:
            self._retried_at = now
            for _ in on:
                self._retried = (self._retried + 1) % len(on)
                if not on[self._retried]:
                    self._start(self._retried)
                    if not on[self._retried]:
                        return

    @micropython.native
    def _measure(self, chip: int, now: int) -> bool:
        """Read all three axes, and return whether that brought a report."""
        raw, sensor, full_scale = self._bytes, self._sensors[chip], self._chips.ranges[chip]
        self._chips.read(FIRST_ADDRESS + chip, X_RESULT, raw)
        self._z_bytes[chip], self._measured_at[chip] = raw[4], now
        has_news = sensor.take(
            ((raw[0] << 8 | raw[1]) - (raw[0] >> 7 << 16)) * full_scale >> 15,
            ((raw[2] << 8 | raw[3]) - (raw[2] >> 7 << 16)) * full_scale >> 15,
            ((raw[4] << 8 | raw[5]) - (raw[4] >> 7 << 16)) * full_scale >> 15,
            now,
        )
        if chip in self._sampled:
            self._sampled.remove(chip)
        if sensor.needs_samples(now):
            self._sampled.append(chip)
        if has_news:
            self._say(chip)
            if sensor.state == MOVING:
                self._moved_at = now
        return has_news

    def _start(self, chip: int) -> None:
        if chip in self._sampled:
            self._sampled.remove(chip)
        self._sensors[chip].resting = False
        if self._chips.start(chip):
            # What it reads before its first conversion is no field, so it says nothing until it is at rest.
            self._sensors[chip] = FieldSensor()
            self._sampled.append(chip)

    def _failed(self, chip: int, cause: int) -> None:
        if self._sensors[chip].state != cause:
            self._sensors[chip].state = cause
            self._say(chip)

    def _say(self, chip: int) -> None:
        sensor = self._sensors[chip]
        self._report("field %d %d %d %d %d" % (chip, sensor.state, sensor.x, sensor.y, sensor.z))
