"""The vent and the two eruptions. They differ in reach, pace and length as well as in colour."""

from dataclasses import dataclass
from math import cos, tau

from hw.rig import Colour
from magmaboard.lights.scene import Show


@dataclass(frozen=True, slots=True)
class _Waves:
    hot: Colour
    cool: Colour
    reach: float
    period_ms: float
    lasts_ms: float


_WAVES = {
    "vent": _Waves((220, 230, 255), (20, 25, 50), reach=1.2, period_ms=1500, lasts_ms=1500),
    "minor-eruption": _Waves((255, 140, 0), (90, 5, 0), reach=2.5, period_ms=1300, lasts_ms=4000),
    "eruption": _Waves((255, 235, 140), (200, 15, 0), reach=99, period_ms=800, lasts_ms=12000),
}
_MS_PER_SITE = 180


def lasts(show: Show) -> float:
    """Return how many milliseconds a show runs."""
    return _WAVES[show.name].lasts_ms


def frame(show: Show, ms: float) -> dict[str, Colour]:
    """Paint rings of lava that run outward from the source, and die away over the last quarter."""
    waves = _WAVES[show.name]
    fade = min(1, 4 * (1 - ms / waves.lasts_ms))
    rings: dict[float, Colour] = {}
    for distance in set(show.distances.values()):
        if distance <= waves.reach and (age := ms - distance * _MS_PER_SITE) >= 0:
            heat = ((1 + cos(tau * age / waves.period_ms)) / 2) ** 2
            red, green, blue = (int(fade * (c + (h - c) * heat)) for h, c in zip(waves.hot, waves.cool, strict=True))
            rings[distance] = red, green, blue
    return {site: rings[distance] for site, distance in show.distances.items() if distance in rings}
