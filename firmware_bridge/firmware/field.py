"""Scans the field sensors, and reports each field as it moves and as it comes to rest.

Fields are in hundredths of a millitesla, on the chip's own axes. The host works out what they mean.
"""

from .ticks import since
from .tmag5273 import Chips
from .wire import AT_REST, MAX_FIELD_SENSORS, MOVING, PAUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .hardware import Hardware

PAUSED_MS = 40
REST_MS = 120
"""A hand trembles at 8 Hz or more, so a piece that is held moves within this time."""
_STEADY = 20
"""A field is steady within this and a 64th of itself: over five times the noise, and less than a hand's tremor."""
_MOVED = 80
"""A field has moved by this and a quarter of itself, which is more than a neighbour does to it."""
_REFRESH_MS = 8
_RETRY_MS = 2000
_NEW = -1


class _Sensor:
    """Follows one chip's field. ``state`` is what was last reported of it."""

    def __init__(self) -> None:
        self.state = _NEW
        self.told = [0, 0, 0]
        self.resting = False
        self.z_byte = 0
        self._low, self._high = [0, 0, 0], [0, 0, 0]
        self._band = self._step = -1
        self._steady_since = 0

    def take(self, field: "list[int]", now: int) -> bool:
        """Take in a measurement, and return whether there is something to report."""
        told, low, high, band = self.told, self._low, self._high, self._band
        moved = spread = 0
        for axis in range(3):
            value = field[axis]
            moved = max(moved, abs(value - told[axis]))
            low[axis], high[axis] = min(low[axis], value), max(high[axis], value)
            spread = max(spread, high[axis] - low[axis])
        if self.resting and moved <= band:
            return False
        if self.resting or spread > band:
            self.resting, self._steady_since = False, now
            low[0], low[1], low[2] = high[0], high[1], high[2] = field
            self._band = _STEADY + (_size(field) >> 6)
        steady_ms = since(self._steady_since, now)
        if steady_ms >= REST_MS:
            self.resting = True
            return self._tell(AT_REST, field)
        if self.state == MOVING and steady_ms >= PAUSED_MS:
            return self._tell(PAUSED, field)
        return MOVING <= self.state <= AT_REST and moved > self._step and self._tell(MOVING, field)

    def wait(self, now: int) -> int:
        """How long until it has more to report, if the field holds still."""
        return (PAUSED_MS if self.state == MOVING else REST_MS) - since(self._steady_since, now)

    def _tell(self, state: int, field: "list[int]") -> bool:
        self.state, self._step = state, _MOVED + (_size(field) >> 2)
        self.told[0], self.told[1], self.told[2] = field
        return True


def _size(field: "list[int]") -> int:
    return max(abs(field[0]), abs(field[1]), abs(field[2]))


class Field:
    """``report`` is given each change, in the protocol's words."""

    def __init__(self, hardware: "Hardware", numbers: "list[int]", report: "Callable[[str], None]") -> None:
        if not 0 < numbers[-1] <= MAX_FIELD_SENSORS:
            raise ValueError("a board has 1 to %d field sensors" % MAX_FIELD_SENSORS)
        self._waiting, self._report = hardware.waiting, report
        self._sensors = [_Sensor() for _ in range(numbers[-1])]
        self._chips = Chips(hardware, numbers, self._failed)
        self._byte, self._bytes, self._field = bytearray(1), bytearray(6), [0, 0, 0]
        self._next = self._refreshed = self._refreshed_at = self._retried = self._retried_at = 0
        self._scanned_at, self._wait = -1, 0
        for chip in range(len(self._sensors)):
            self._chips.start(chip)

    def scan(self, now: int, longest: int) -> int:
        """Look at each chip once, but stop early for news or for the host. Returns how long until there is more to do.

        The bus is the slow part, so a chip at rest is asked only for the high byte of its vertical field.
        """
        if now == self._scanned_at:
            return min(longest, self._wait)
        sensors, read_z, byte, on = self._sensors, self._chips.read_z, self._byte, self._chips.on
        count, chip = len(sensors), self._next
        for asked in range(count):
            chip = (chip + 1) % count
            sensor = sensors[chip]
            unchanged = sensor.resting and read_z[chip](byte) and byte[0] - sensor.z_byte + 1 & 0xFF <= 2
            if (not unchanged and on[chip] and self._measure(chip, now)) or (asked & 3 == 3 and self._waiting()):
                self._next = chip
                return 0
        self._refresh(now)
        self._scanned_at, self._wait = now, self._retry(now)
        for chip in range(count):
            if not sensors[chip].resting and on[chip]:
                self._wait = min(self._wait, sensors[chip].wait(now))
        return min(longest, self._wait)

    def restate(self) -> None:
        """Report every chip again, for a host that may know nothing of them."""
        for chip, sensor in enumerate(self._sensors):
            if sensor.state != _NEW:
                self._say(chip)

    def _refresh(self, now: int) -> None:
        """Measure the resting chips in turn, since a high byte does not show a small change."""
        count = len(self._sensors)
        for _ in range(min(count, since(self._refreshed_at, now) // _REFRESH_MS)):
            self._refreshed_at, self._refreshed = now, (self._refreshed + 1) % count
            if self._sensors[self._refreshed].resting:
                self._measure(self._refreshed, now)

    def _retry(self, now: int) -> int:
        """Try one of the failed chips again now and then, and return how long until the next try."""
        on = self._chips.on
        if False in on and since(self._retried_at, now) >= _RETRY_MS:
            self._retried_at = now
            off = [chip for chip in range(len(on)) if not on[chip]]
            self._retried = off[0] if off[-1] <= self._retried else min(chip for chip in off if chip > self._retried)
            self._start(self._retried)
        return _RETRY_MS

    def _measure(self, chip: int, now: int) -> bool:
        """Read all three axes, and return whether that brought a report."""
        read, raw, field, sensor = self._chips.read_all[chip], self._bytes, self._field, self._sensors[chip]
        if not (read(raw) or read(raw)):
            for off in self._chips.find_failures():
                self._start(off)
            return False
        full_scale = self._chips.ranges[chip]
        for axis in range(3):
            field[axis] = ((raw[2 * axis] << 8 | raw[2 * axis + 1]) ^ 0x8000) - 0x8000
            field[axis] = field[axis] * full_scale >> 15
        sensor.z_byte = raw[4]
        if not sensor.take(field, now):
            return False
        self._say(chip)
        return True

    def _start(self, chip: int) -> None:
        # What it reads before its first conversion is no field, so it says nothing more until it is at rest.
        if self._chips.start(chip):
            self._sensors[chip] = _Sensor()
        self._sensors[chip].resting = False

    def _failed(self, chip: int, cause: int) -> None:
        sensor = self._sensors[chip]
        if sensor.state != cause:
            sensor.state, sensor.resting = cause, False
            self._say(chip)

    def _say(self, chip: int) -> None:
        sensor = self._sensors[chip]
        x, y, z = sensor.told
        self._report("field %d %d %d %d %d" % (chip, sensor.state, x, y, z))
