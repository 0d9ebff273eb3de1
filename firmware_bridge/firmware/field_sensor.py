"""Follows one field sensor, and decides when its field has moved, paused or come to rest.

Fields are in hundredths of a millitesla, on the chip's own axes. The host works out what they mean.
"""

from . import compiler as micropython
from .ticks import since
from .wire import AT_REST, HELD, MOVING, PAUSED

PAUSED_MS = 40
REST_MS = 120
"""A hand trembles at 8 Hz or more, so a piece that is held moves within this time."""
_FIRST_LOOK_MS = 10
"""A square that is empty when its chip starts has no colour to wait for."""
NEW = -1
_STEADY = 32
"""A field is steady within this and a 64th of itself, which is more than a neighbour's coming or going changes it."""
_MOVED = 80
"""A field has moved by this and a quarter of itself, which is more than a neighbour does to it."""
_SWING = 9
"""A vertical field turns back by this and a 64th of itself, which is over five times the noise for any piece."""
_SLOWEST_TURN_MS, _HELD_TURNS = 100, 4
"""A field that turns back so often in a row, each time so soon, is that of a piece in a hand."""
_OFFSET_STEP, _MOST_OFFSET = 15, 200
"""An empty square's field is within the second of these, and is reported when it has changed by the first."""
_WEAK, _DOUBT_MS = 1200, 1000
"""A steady hand can pass for rest at a field this weak, which is therefore watched for this long."""


class _Tremor:
    """Counts how often in a row a vertical field has turned back as quickly as a hand trembles."""

    def __init__(self) -> None:
        self.turns = 0
        self._way = self._extreme = self._turned_at = 0

    @micropython.native
    def turned(self, z: int, now: int) -> bool:
        """Take in a measurement, and return whether the field has turned back."""
        change, way = z - self._extreme, 1 if z > self._extreme else -1
        if way == self._way:
            self._extreme = z
        elif abs(change) > _SWING + (abs(z) >> 6):
            self.turns = self.turns + 1 if since(self._turned_at, now) <= _SLOWEST_TURN_MS else 1
            self._way, self._extreme, self._turned_at = way, z, now
            return True
        return False


class FieldSensor:
    """``state``, ``x``, ``y`` and ``z`` are what was last reported of it."""

    def __init__(self) -> None:
        self.state, self.resting = NEW, False
        self.x = self.y = self.z = 0
        self._band = self._step = -1
        self._low_x = self._low_y = self._low_z = self._high_x = self._high_y = self._high_z = 0
        self._steady_since, self._rest_ms = 0, REST_MS
        self._tremor = _Tremor()

    @micropython.native
    def take(self, x: int, y: int, z: int, now: int) -> bool:
        """Take in a measurement, and return whether there is something to report."""
        moved, size = max(abs(x - self.x), abs(y - self.y), abs(z - self.z)), max(abs(x), abs(y), abs(z))
        trembles = self._tremor.turned(z, now) and self._tremor.turns >= (_HELD_TURNS if self.resting else 2)
        if self.resting and moved <= self._band and not trembles:
            # The host takes an empty square's field for the chip's offset, and so is told of a smaller change.
            if moved <= _OFFSET_STEP or size > _MOST_OFFSET:
                return False
        elif self.resting or trembles or moved > self._step > 0 or self._spread(x, y, z) > self._band:
            self.resting, self._steady_since, self._band = False, now, _STEADY + (size >> 6)
            self._rest_ms = _FIRST_LOOK_MS if self.state == NEW and size <= _MOST_OFFSET else REST_MS
            self._low_x = self._high_x = x
            self._low_y = self._high_y = y
            self._low_z = self._high_z = z
            if not HELD <= self.state <= AT_REST:
                return False
            if moved > self._step:
                self.state = MOVING
            elif self.state == AT_REST and trembles and self._tremor.turns >= _HELD_TURNS and size < _WEAK:
                self.state = HELD
            else:
                return False
        elif since(self._steady_since, now) >= self._rest_ms:
            self.state, self.resting = AT_REST, True
        elif self.state == MOVING and since(self._steady_since, now) >= PAUSED_MS:
            self.state = PAUSED
        else:
            return False
        self.x, self.y, self.z = x, y, z
        self._step = _MOVED + (size >> 2)
        return True

    def needs_samples(self, now: int) -> bool:
        """Whether it is not at rest, or has just come to rest at a field so weak that a steady hand might give it."""
        return not self.resting or (_MOST_OFFSET < abs(self.z) < _WEAK and since(self._steady_since, now) < _DOUBT_MS)

    def wait(self, now: int) -> int:
        """How long until it has more to report, if the field holds still."""
        if self.resting:
            return _DOUBT_MS
        return (PAUSED_MS if self.state == MOVING else self._rest_ms) - since(self._steady_since, now)

    @micropython.native
    def _spread(self, x: int, y: int, z: int) -> int:
        """Add a measurement to those since the field was last unsteady, and return their widest range."""
        self._low_x, self._high_x = min(self._low_x, x), max(self._high_x, x)
        self._low_y, self._high_y = min(self._low_y, y), max(self._high_y, y)
        self._low_z, self._high_z = min(self._low_z, z), max(self._high_z, z)
        return max(self._high_x - self._low_x, self._high_y - self._low_y, self._high_z - self._low_z)
