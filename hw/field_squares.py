"""From the fields that a bridge reports to the readings of squares."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, exp, hypot, inf

from firmware_bridge.firmware.wire import AT_REST, HELD, MOVING
from hw.colours import PRESENT, Fields
from hw.events import EMPTY, Reading
from hw.kinds.field import UNKNOWN_PIECE
from hw.magnets import Vector

ARRIVING = Reading(True, settling=True)
DRIFT_MS = 30_000
"""An empty square's field becomes its sensor's offset over about this long, if nothing moves meanwhile."""
_MOST_DRIFT = 0.8
"""A larger step, in mT, is a magnet's doing."""
_SPIKE_MS = 15
"""A field that is back as it was this soon was electrical noise, and the piece never left."""
_NONE: Vector = (0, 0, 0)


@dataclass(slots=True)
class Square:
    """One sensor's square. A piece lifts when its field has halved, and lands when a field has grown by half."""

    fields: Fields
    channel: int
    reading: Reading = EMPTY
    _extreme: Vector = _NONE
    """The strongest field since the piece landed, or the weakest since it was lifted."""
    _rested: tuple[float, Vector] | None = None
    """When and at what field it came to rest, unless it has moved since."""
    _left: tuple[float, Vector, Reading] = (-inf, _NONE, EMPTY)
    """When it last moved from rest, with its field and its reading until then."""
    _creep: Sequence[float] = _NONE
    """How far the field has crept under a resting piece, through drift of either the chip's offset or its gain."""

    def take(self, state: int, raw: Vector, at: float) -> None:
        """Take in a report of a sensor that works."""
        rested, self._rested = self._rested, None
        if rested and self.reading == EMPTY:
            share = 1 - exp((rested[0] - at) / DRIFT_MS)
            self.fields.shift_offset(self.channel, [share * axis * (abs(axis) <= _MOST_DRIFT) for axis in rested[1]])
        self.fields.set(self.channel, raw)
        if state == AT_REST:
            self._rest(rested[1] if rested else None, at)
        elif state == MOVING:
            if rested:
                self._left = at, rested[1], self.reading
            self._move(self.fields.own(self.channel), at)
        elif state == HELD:
            self.reading = EMPTY
        elif self.reading == EMPTY or self.reading.settling:
            self._pause()

    def judge_afresh(self) -> None:
        """Read a square that is at rest again, now that its neighbours are known."""
        if self._rested:
            self._rest(None, self._rested[0])

    def _move(self, field: Vector, at: float) -> None:
        size, extreme, (left_at, rest, resting) = hypot(*field), hypot(*self._extreme), self._left
        if resting.occupied and at - left_at < _SPIKE_MS and dist(field, rest) < size / 4:
            self.reading, self._extreme = resting, rest
        elif self.reading == EMPTY:
            if size >= max(PRESENT, 1.5 * extreme):
                self.reading = ARRIVING
            if size < extreme or self.reading == ARRIVING:
                self._extreme = field
        elif size > extreme:
            self._extreme = field
        elif 2 * sum(now * then for now, then in zip(field, self._extreme, strict=True)) < extreme**2:
            self.reading, self._extreme = EMPTY, field

    def _pause(self) -> None:
        if (kind := self.fields.fit(self.channel).kind) not in (None, UNKNOWN_PIECE):
            self.reading, self._extreme = Reading(True, kind, settling=True), self.fields.own(self.channel)

    def _rest(self, before: Vector | None, at: float) -> None:
        field = self.fields.own(self.channel)
        has_colour = self.reading.tag not in (None, UNKNOWN_PIECE)
        if before and has_colour and dist(field, before) <= _MOST_DRIFT + hypot(*field) / 32:
            self._creep = [crept + now - then for crept, now, then in zip(self._creep, field, before, strict=True)]
        else:
            if self.reading == EMPTY:
                # What is left of the creep once the piece has gone was the offset's.
                left = [sorted((0, crept, axis))[1] for crept, axis in zip(self._creep, field, strict=True)]
                self.fields.shift_offset(self.channel, left)
            kind, self._creep = self.fields.fit(self.channel).kind, _NONE
            self.reading = Reading(True, kind) if kind else EMPTY
        self._extreme = self.fields.own(self.channel)
        self._rested = at, self._extreme
