"""What the wizard measures of a board with field sensors: each chip's offset and gain, and each colour's field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import log
from statistics import fmean
from typing import Self

from hw.kinds.field import LEAST_STRENGTH, MOST_OFFSET, MOST_STRENGTH, FieldSensors, too_alike
from hw.magnets import PLUGS, Vector, locate
from magmaboard.errors import Refused
from magmaboard.model import Json
from rules.pyramids import COLOURS

_GAINS_APART = 1.65
"""The gains of two chips differ by a factor of 1.5 at most, and the fields of two plugs by 1.9 at least."""


def colour_of(kind: str) -> str:
    """Name the colour of a medium, given its code."""
    return COLOURS[kind[0]]


def _in_order(ratio: float, expected: float) -> bool:
    """Whether two pieces have the poles that their plugs give, and the deeper has the weaker field."""
    return ratio * expected > 0 and log(abs(ratio)) * log(abs(expected)) >= 0


@dataclass(frozen=True)
class Calibration:
    """Offsets and gains by channel, and fields by kind of piece, as far as they are known. Fields are in mT."""

    offsets: Mapping[int, Vector] = field(default_factory=dict)
    gains: Mapping[int, float] = field(default_factory=dict)
    pieces: Mapping[str, float] = field(default_factory=dict)
    walked: float = 0
    """The field of the piece that is walked round the board."""

    @classmethod
    def of(cls, part: FieldSensors | None) -> Self:
        """Return what a board file says."""
        if not (part and part.offsets and part.gains):
            return cls()
        return cls(dict(enumerate(part.offsets)), dict(enumerate(part.gains)), part.strengths)

    def with_offsets(self, fields: Sequence[Vector | None]) -> Self:
        """Take the fields of an empty board. One that is too strong for an offset is left out."""
        return replace(
            self, offsets={n: its for n, its in enumerate(fields) if its and max(map(abs, its)) <= MOST_OFFSET}
        )

    def with_gain(self, channel: int, raw: Vector) -> Self:
        """Take the field of the walked piece, or of a measured one, on a channel. Raises ``Refused``."""
        strength = self._strength(channel, raw)
        known = [its for its in (*self.pieces.values(), self.walked) if its] or [strength]
        gain = min((strength / its for its in known if strength * its > 0), key=lambda gain: abs(log(gain)), default=0)
        if not 1 / _GAINS_APART < gain < _GAINS_APART:
            raise Refused("That is not the field of the piece that you began with. Stand that one flat on the square.")
        gains = {**self.gains, channel: gain}
        if self.pieces:
            return replace(self, gains=gains)
        mean = fmean(gains.values())
        return replace(self, gains={n: its / mean for n, its in gains.items()}, walked=known[0] * mean)

    def with_piece(self, kind: str, channel: int, raw: Vector) -> Self:
        """Take the field of one kind of piece on a channel. Raises ``Refused``."""
        if channel not in self.gains:
            raise Refused("That square's sensor has not been found. Use another square.")
        strength = round(self._strength(channel, raw) / self.gains[channel], 2)
        if not LEAST_STRENGTH <= abs(strength) <= MOST_STRENGTH:
            limits = f"outside {LEAST_STRENGTH} to {MOST_STRENGTH}"
            raise Refused(f"That piece gives {abs(strength):.1f} mT, which is {limits}. Check its plug and its magnet.")
        for other, others in self.pieces.items():
            if other != kind and too_alike(strength, others):
                raise Refused(
                    f"That is the field of the {colour_of(other)} piece. If this is the {colour_of(kind)} one, check "
                    "the letter on its plug and its magnet's way up."
                )
            if other != kind and not _in_order(strength / others, PLUGS[kind].strength / PLUGS[other].strength):
                raise Refused(
                    f"That field does not suit a {colour_of(kind)} plug, beside the {colour_of(other)} piece's. Check "
                    "the letters on both plugs, and their magnets' way up. Back measures an earlier piece again."
                )
        return replace(self, pieces={**self.pieces, kind: strength})

    def as_keys(self, channels: int) -> Json:
        """Return the keys of a ``[field]`` table, which has none of them until a piece has been measured."""
        keys = {
            "offsets": [[round(axis, 2) for axis in self.offsets.get(n, (0, 0, 0))] for n in range(channels)],
            "gains": [round(self.gains.get(n, 1), 3) for n in range(channels)],
            "pieces": dict(self.pieces),
        }
        return keys if self.pieces else dict.fromkeys(keys)

    def _strength(self, channel: int, raw: Vector) -> float:
        if channel not in self.offsets:
            raise Refused("That sensor felt a magnet while the board was to be empty. Go back, and clear the board.")
        x, y, z = (axis - offset for axis, offset in zip(raw, self.offsets[channel], strict=True))
        return locate((x, y, z))[1]
