"""Magnets, switches and the ways of putting them together. Lengths are in mm and fields in mT."""

from typing import NamedTuple


class Disc(NamedTuple):
    """A neodymium disc of 1.3 T."""

    diameter: float
    height: float

    def __str__(self):
        return f"{self.diameter:g} × {self.height:g}"


class Switch(NamedTuple):
    """A hall switch, by its typical thresholds. ``sample_ms`` is 0 for one that looks all the time."""

    name: str
    on: float
    off: float
    either_pole: bool = False
    sample_ms: float = 0
    debounce_ms: int = 10


DRV5023AJ = Switch("DRV5023AJ", 6.9, 3.2)
DRV5033FA = Switch("DRV5033FA", 3.5, 2, either_pole=True)
# Its datasheet promises that it is on by 3.9 mT. These typical thresholds are assumed.
DRV5032DU = Switch("DRV5032DU", 2.5, 1.8, sample_ms=50, debounce_ms=120)


class Build(NamedTuple):
    board: str
    pitch: float
    magnet: Disc
    gap: float
    switch: Switch

    def __str__(self):
        return f"{self.board}, {self.pitch:g} mm pitch, {self.magnet} at {self.gap:g} mm, {self.switch.name}"


GUIDE = (
    Build("volcano-hall", 32, Disc(5, 2), 4, DRV5023AJ),
    Build("chess-hall", 40, Disc(6, 3), 4, DRV5023AJ),
    Build("hex-hall", 60, Disc(6, 3), 4, DRV5023AJ),
)
"""The builds that the guide describes."""
_VOLCANO, _CHESS, _HEX = GUIDE

OTHERS = (
    *(build._replace(magnet=Disc(8, 3)) for build in GUIDE),
    *(build._replace(magnet=Disc(10, 3)) for build in GUIDE),
    *(build._replace(switch=DRV5033FA) for build in GUIDE),
    *(build._replace(switch=DRV5032DU) for build in GUIDE),
    _VOLCANO._replace(magnet=Disc(6, 3), switch=DRV5033FA),
    _VOLCANO._replace(magnet=Disc(8, 3), switch=DRV5033FA),
    _VOLCANO._replace(magnet=Disc(6, 3), switch=DRV5033FA, pitch=25.4),
    _VOLCANO._replace(magnet=Disc(3, 2), gap=5),
    _CHESS._replace(magnet=Disc(10, 3), switch=DRV5033FA),
    _CHESS._replace(gap=8),
    _CHESS._replace(gap=10),
    _HEX._replace(magnet=Disc(10, 3), switch=DRV5033FA),
)
