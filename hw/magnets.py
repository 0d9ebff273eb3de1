"""The field of the one magnet that every piece holds, and the plugs that code a colour by its pole and its gap.

Lengths are in mm and fields in mT. A gap runs from the magnet's lower face to the sensing element. An upward field is
positive, which is what a south pole gives above a sensor.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import atan2, cos, hypot, pi, sin, sqrt
from typing import NamedTuple

Vector = tuple[float, float, float]

DIAMETER, HEIGHT = 6, 3
REMANENCE = 1200
"""That of an N35 disc. Calibration measures the builder's own."""
SURFACE = 3.6
"""From the sensing element up to the face that the pieces stand on."""
GAPS = (4.0, 5.7, 7.7, 10.1, 13.0)
"""Each nearly halves the field of the one before. The last is as deep as a medium's hollow allows."""

_COSINES = [cos(pi * (step + 0.5) / 8) for step in range(8)]


class Plug(NamedTuple):
    """How a piece holds its magnet. ``pole`` is 1 with the south pole down, and -1 with the north."""

    pole: int
    gap: float

    @property
    def strength(self) -> float:
        """The upward field when the piece is centred."""
        return self.pole * disc_field(0, self.gap)[1]

    def share_at(self, off_centre: float) -> tuple[float, float]:
        """Return the field towards the piece and the upward field, this far away, as shares of its strength."""
        return _shares(off_centre, self.gap)

    @property
    def pole_name(self) -> str:
        return "south" if self.pole > 0 else "north"


# The colours that designs use most have the strongest fields.
PLUGS: Mapping[str, Plug] = {
    f"{colour}2": Plug(-1 if number % 2 else 1, GAPS[number // 2]) for number, colour in enumerate("RYGBKOPCWT")
}
"""By the code of the medium that holds each."""


@lru_cache(maxsize=4096)
def _shares(off_centre: float, gap: float) -> tuple[float, float]:
    (inward, upward), centred = disc_field(off_centre, gap), disc_field(0, gap)[1]
    return inward / centred, upward / centred


def disc_field(off_centre: float, gap: float) -> tuple[float, float]:
    """Return the field towards the axis and the upward field, under a disc with its south pole down.

    A disc's field is that of a sheet of current round its rim, which is summed here in sixteen strips.
    """
    radius, inward, upward = DIAMETER / 2, 0.0, 0.0
    for cosine in _COSINES:
        across = radius**2 + off_centre**2 - 2 * radius * off_centre * cosine
        near, far = sqrt(across + gap**2), sqrt(across + (gap + HEIGHT) ** 2)
        inward += cosine * (1 / near - 1 / far)
        upward += (radius - off_centre * cosine) / across * ((gap + HEIGHT) / far - gap / near)
    scale = REMANENCE * radius / 2 / len(_COSINES)
    return scale * inward, scale * upward


def locate(field: Vector) -> tuple[float, float]:
    """Return how far off centre a magnet stands, and its strength: the upward field that it would give if centred.

    The direction of a magnet's field gives the direction of the magnet, and its size then gives the distance.
    """
    x, y, z = field
    size, slope = max(hypot(x, y, z), 0.01), atan2(hypot(x, y), abs(z))
    distance, bearing = 20 / size ** (1 / 3), slope / 1.6
    for _ in range(10):
        gap = max(0.5, distance * cos(bearing) - HEIGHT / 2)
        inward, upward = disc_field(off_centre := distance * sin(bearing), gap)
        distance *= (hypot(inward, upward) / size) ** (1 / 2.7)
        bearing += (slope - atan2(inward, upward)) / 1.6
    return abs(off_centre), disc_field(0, gap)[1] * (1 if z > 0 else -1)
