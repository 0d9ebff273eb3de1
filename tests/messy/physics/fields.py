"""The field of every magnet at every switch, and what the switches make of it."""

from functools import cache

import magpylib
import numpy as np
from scipy.ndimage import map_coordinates

STEP_MS = 2
SPREAD = 0.3
"""Each switch's thresholds differ from the typical ones by up to this share."""
_GRID_MM, _WIDEST_MM, _HIGHEST_MM = 0.25, 200, 90


@cache
def _table(disc):
    """The vertical field by distance from the axis and from the magnet's face."""
    across, below = np.meshgrid(np.arange(0, _WIDEST_MM, _GRID_MM), np.arange(0, _HIGHEST_MM, _GRID_MM), indexing="ij")
    magnet = magpylib.magnet.Cylinder(polarization=(0, 0, 1.3), dimension=np.array(disc) / 1000)
    points = np.stack([across, np.zeros_like(across), -below - disc.height / 2], axis=-1) / 1000
    return 1000 * magnet.getB(points.reshape(-1, 3))[:, 2].reshape(across.shape)


def field(disc, magnets, switches):
    """The field at each switch (columns) of a magnet at each position (rows). A position's z is its gap."""
    across = np.linalg.norm(magnets[:, None, :2] - switches[None], axis=-1)
    below = np.broadcast_to(magnets[:, 2:], across.shape)
    return map_coordinates(_table(disc), [across / _GRID_MM, below / _GRID_MM], order=1)


class Switches:
    """Turns fields into levels, with each switch's own thresholds, hysteresis and moments of sampling."""

    def __init__(self, switch, count, rng):
        self._switch = switch
        self._scale = np.array([rng.uniform(1 - SPREAD, 1 + SPREAD) for _ in range(count)])
        self._phase = np.array([rng.uniform(0, switch.sample_ms) for _ in range(count)])
        self.on = np.zeros(count, dtype=bool)

    def changes(self, start, fields):
        """Every (time, switch, level) that these fields bring, given a row for each step from ``start``."""
        switch, times = self._switch, start + STEP_MS * np.arange(len(fields))
        felt = (np.abs(fields) if switch.either_pole else fields) / self._scale
        marks = (felt >= switch.on).astype(int) - (felt <= switch.off)
        if switch.sample_ms:
            marks *= (times[:, None] - self._phase) % switch.sample_ms < STEP_MS
        marks = np.vstack([np.where(self.on, 1, -1), marks])
        latest = np.maximum.accumulate(np.arange(len(marks))[:, None] * (marks != 0))
        levels = np.take_along_axis(marks, latest, axis=0) > 0
        self.on = levels[-1]
        steps, numbers = np.nonzero(levels[1:] != levels[:-1])
        return [(float(times[s]), int(n), bool(levels[s + 1, n])) for s, n in zip(steps, numbers, strict=True)]
