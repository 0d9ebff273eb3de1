"""A flat bottom face with letters sunk into it, as dots of the display's font."""

from itertools import product
from math import atan2, tau

from hw.font import GLYPHS
from scripts.printing.solids import Outline, Triangle, Vertex

_ROWS = 7
_WALL = 0.08
"""The share of a dot that parts it from the next. A slicer leaves out so thin a wall, and the dots join up."""


def lettered_bottom(rim: Outline, words: str, width: float, depth: float) -> list[Triangle]:
    """Close an outline at z = 0 with a face that reads from below, and whose words are so wide and so deep."""
    columns = b"".join(GLYPHS[letter] for letter in words)[:-1]
    dot = width / len(columns)

    def corner(column: float, row: float, z: float = 0) -> Vertex:
        return dot * (len(columns) / 2 - column), dot * (_ROWS / 2 - row), z

    triangles = []
    for column, row in product(range(len(columns)), range(_ROWS)):
        cell, mouth, ceiling = (
            [corner(column + x, row + y, z) for x, y in ((at, at), (at, 1 - at), (1 - at, 1 - at), (1 - at, at))]
            for at, z in ((0, 0), (_WALL, 0), (_WALL, depth))
        )
        if columns[column] >> row & 1:
            triangles += [*_band(cell, mouth), *_band(mouth, ceiling), *_quad(*ceiling)]
        else:
            triangles += _quad(*cell)
    edge = {
        corner(column, row)
        for column, row in product(range(len(columns) + 1), range(_ROWS + 1))
        if column in (0, len(columns)) or row in (0, _ROWS)
    }
    return triangles + _between(list(edge), rim)


def _quad(a: Vertex, b: Vertex, c: Vertex, d: Vertex) -> list[Triangle]:
    return [(a, b, c), (a, c, d)]


def _band(outer: Outline, inner: Outline) -> list[Triangle]:
    return [face for n in range(4) for face in _quad(outer[n - 1], outer[n], inner[n], inner[n - 1])]


def _between(inner: Outline, outer: Outline) -> list[Triangle]:
    """Fill the ring between two loops round the axis, by going round both at once."""
    points = sorted((atan2(y, x) % tau, loop, (x, y, z)) for loop, its in enumerate((inner, outer)) for x, y, z in its)
    last = {loop: point for _, loop, point in points}
    triangles = []
    for _, loop, point in points:
        triangles.append((last[0], point, last[1]))
        last[loop] = point
    return triangles
