"""Smooth paths of a hand that moves one piece. A path has a row of x, y and height for each step of time."""

import numpy as np

from tests.messy.physics.fields import STEP_MS

HIGH, LOW, SLID = "carried high", "carried low", "slid"
HEIGHTS = {HIGH: (30, 60), LOW: (2, 10), SLID: (0, 0)}
OFF_CENTRE_MM = 3
"""The most by which a piece misses its site's centre. A recess would hold it to 0.5 mm."""


def _ease(share):
    """The minimum-jerk curve, which is how an arm moves from rest to rest."""
    share = np.clip(share, 0, 1)
    return share**3 * (10 - 15 * share + 6 * share**2)


def _shares(ms):
    return np.linspace(0, 1, round(ms / STEP_MS))


def off_centre(rng):
    angle, miss = rng.uniform(0, 2 * np.pi), min(OFF_CENTRE_MM, abs(rng.gauss(0, 1.5)))
    return miss * np.array([np.cos(angle), np.sin(angle)])


def carry(start, end, style, rng):
    """From rest on the board to rest on the board. Now and then the hand hesitates, and takes twice as long."""
    ms = (rng.uniform(250, 600) + 2 * np.linalg.norm(end - start)) * (2 if rng.random() < 0.15 else 1)
    share, climb = _shares(ms), rng.uniform(0.25, 0.45)
    lag = 0.12 * (style == HIGH)
    along = start + np.outer(_ease((share - lag) / (1 - 2 * lag)), end - start)
    height = rng.uniform(*HEIGHTS[style]) * _ease(share / climb) * _ease((1 - share) / climb)
    return _with_tremor(np.column_stack([along, height]), rng, in_the_air=style != SLID)


def arrival(via, end, style, rng):
    """From high above ``via`` to rest on the board. Unless it is carried high, it comes down early and travels on."""
    if style == HIGH:
        share = _shares(rng.uniform(400, 1100))
        along = via + np.outer(_ease(share / 0.8), end - via)
        return _with_tremor(np.column_stack([along, 80 * _ease(1 - share)]), rng, in_the_air=True)
    share, height = _shares(rng.uniform(700, 1500)), rng.uniform(*HEIGHTS[style])
    along = via + np.outer(_ease((share - 0.2) / 0.75), end - via)
    heights = (80 - height) * _ease(1 - share / 0.35) + height * _ease((1 - share) / 0.25)
    return _with_tremor(np.column_stack([along, heights]), rng, in_the_air=style != SLID)


def with_hover(path, rng):
    """Make the hand stop for up to two seconds on the way down, from 1 to 15 mm above the board."""
    above = np.flatnonzero(path[:, 2] > rng.uniform(1, 15))
    if not len(above):
        return path
    hover = _with_tremor(np.tile(path[above[-1]], (len(_shares(rng.uniform(200, 2000))), 1)), rng, in_the_air=True)
    return np.concatenate([path[: above[-1]], hover, path[above[-1] :]])


def _with_tremor(path, rng, *, in_the_air):
    """A hand shakes at 8 to 12 Hz, by up to a millimetre, for as long as it holds the piece."""
    share, seconds = np.linspace(0, 1, len(path)), np.arange(len(path)) * STEP_MS / 1000
    size = rng.uniform(0.2, 1) * _ease(share / 0.1) * _ease((1 - share) / 0.1)
    for axis in range(2 + in_the_air):
        path[:, axis] += size * np.sin(2 * np.pi * (rng.uniform(8, 12) * seconds + rng.random()))
    path[:, 2] = np.maximum(path[:, 2], 0)
    return path
