"""Solids made by joining outlines one to the next, and the STL files that hold them.

An outline is a loop of points round the upright axis, always in the same directions, so that neighbouring outlines
join in quadrilaterals. That gives pockets and bores without any library of solid geometry.
"""

import struct
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import cos, hypot, sin, sqrt, tau

Vertex = tuple[float, float, float]
Outline = list[Vertex]
Triangle = tuple[Vertex, Vertex, Vertex]

_DIRECTIONS = 96  # A multiple of eight, so that a square keeps its corners.


def disc(diameter: float, z: float) -> Outline:
    """Return a circle whose flats, not its points, are this far apart, so that a round part fits in it."""
    return _outline(lambda _x, _y: diameter / 2 / cos(tau / _DIRECTIONS / 2), z)


def square(width: float, z: float, cut: float = 0) -> Outline:
    """Return a square with ``cut`` taken off each corner, measured along the diagonal."""
    reach = width / sqrt(2) - cut
    return _outline(lambda x, y: min(width / 2 / max(abs(x), abs(y)), reach * sqrt(2) / (abs(x) + abs(y))), z)


def centre(z: float) -> Outline:
    """Return the point on the axis at which a flat face closes."""
    return [(0.0, 0.0, z)] * _DIRECTIONS


def solid(*outlines: Outline) -> list[Triangle]:
    """List the outlines outward along the bottom, up the outside and inward over the top.

    Begin and end with a ``centre``, or for a part with a hole right through, end with the first outline.
    """
    triangles = []
    for lower, upper in pairwise(outlines):
        for here in range(_DIRECTIONS):
            next_ = (here + 1) % _DIRECTIONS
            triangles += [(lower[here], lower[next_], upper[next_]), (lower[here], upper[next_], upper[here])]
    return [triangle for triangle in triangles if len(set(triangle)) == 3]


def as_stl(triangles: Sequence[Triangle]) -> bytes:
    """Write a solid as binary STL, in millimetres."""
    faces = (struct.pack("<12f2x", *_normal(a, b, c), *a, *b, *c) for a, b, c in triangles)
    return b"magmaboard, millimetres".ljust(80) + struct.pack("<I", len(triangles)) + b"".join(faces)


def _outline(distance: Callable[[float, float], float], z: float) -> Outline:
    directions = [(cos(tau * at / _DIRECTIONS), sin(tau * at / _DIRECTIONS)) for at in range(_DIRECTIONS)]
    return [(x * distance(x, y), y * distance(x, y), z) for x, y in directions]


def _normal(a: Vertex, b: Vertex, c: Vertex) -> Vertex:
    (ux, uy, uz), (vx, vy, vz) = ([q - p for p, q in zip(a, other, strict=True)] for other in (b, c))
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    length = hypot(x, y, z)
    return x / length, y / length, z / length
