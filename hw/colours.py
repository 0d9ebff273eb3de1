"""What one field sensor's reading says of the piece over it."""

from collections.abc import Sequence
from math import copysign, dist, hypot, inf, log
from typing import NamedTuple

from hw.kinds.field import TOLERANCE, UNKNOWN_PIECE, FieldSensors
from hw.magnets import PLUGS, Vector, locate
from hw.sites import centre_of

PRESENT = 2.7
"""A field of this many mT is a piece's. The neighbours give at most half of it, and the deepest plug nearly twice."""
MOST_OFF_CENTRE = 6
"""Any further, in mm, and a piece overhangs its square."""
_UNCLAIMED = 0.04


class Fit(NamedTuple):
    """The kind of piece that a field fits: a plug's, ``UNKNOWN_PIECE``, or ``None`` for an empty square."""

    kind: str | None
    margin: float
    """From 1 for an exact fit down to 0 at the edge of what is taken for that kind."""


class Fields:
    """Keeps every sensor's latest field, and takes off the chip's own errors and the fields of its neighbours."""

    def __init__(self, part: FieldSensors, pitch: float) -> None:
        self._part, self._strengths = part, part.strengths
        channels = range(part.channels)
        self.offsets = [part.offset(channel) for channel in channels]
        self.raw = list(self.offsets)
        self._centres = [centre_of(site, pitch) for site in part.sites]
        self._sources: list[str | None] = [None for _ in channels]
        """The kind of piece that each sensor seems to feel, which is near enough for its effect on the others."""

    def set(self, channel: int, raw: Vector) -> None:
        self.raw[channel] = raw
        x, y, z = self._calibrated(channel)
        size = hypot(x, y, z)
        self._sources[channel] = (
            misses[0][1] if size >= PRESENT and (misses := self._misses(copysign(size, z))) else None
        )

    def own(self, channel: int) -> Vector:
        """Return the field of whatever is over one sensor.

        Only the neighbours' vertical field is taken off. Their sideways field matters far less, and leaving it lets the
        chips lie any way round.
        """
        x, y, z = self._calibrated(channel)
        if here := self._centres[channel]:
            for there, kind in zip(self._centres, self._sources, strict=True):
                if kind and there and there != here:
                    z -= self._strengths[kind] * PLUGS[kind].share_at(dist(there, here))[1]
        return x, y, z

    def fit(self, channel: int) -> Fit:
        field = self.own(channel)
        if (size := hypot(*field)) < PRESENT:
            return Fit(None, 1 - size / PRESENT)
        off_centre, strength = locate(field)
        (miss, kind), (next_miss, _), *_ = [*self._misses(strength), *[(inf, UNKNOWN_PIECE)] * 2]
        # Between two colours that a builder's magnets bring close, there is still a stretch that fits neither.
        limit = min(TOLERANCE, (miss + next_miss) / 2 - _UNCLAIMED)
        return Fit(kind, 1 - miss / limit) if miss < limit and off_centre <= MOST_OFF_CENTRE else Fit(UNKNOWN_PIECE, 0)

    def shift_offset(self, channel: int, by: Sequence[float]) -> None:
        """Take so much more of a sensor's field for its own offset."""
        gain = self._part.gain(channel)
        x, y, z = (offset + gain * shift for offset, shift in zip(self.offsets[channel], by, strict=True))
        self.offsets[channel] = x, y, z

    def _calibrated(self, channel: int) -> Vector:
        (x, y, z), (x0, y0, z0), gain = self.raw[channel], self.offsets[channel], self._part.gain(channel)
        return (x - x0) / gain, (y - y0) / gain, (z - z0) / gain

    def _misses(self, strength: float) -> list[tuple[float, str]]:
        """Return the kinds that have this pole, nearest first, each after the logarithm of its miss."""
        return sorted((abs(log(strength / its)), kind) for kind, its in self._strengths.items() if its * strength > 0)
