"""The geometry of flat-topped hexes, named ``a1`` to ``z99``. Columns b, d, f... sit half a hex higher."""

import re
from functools import lru_cache
from typing import NamedTuple

SIDES: tuple[str, ...] = ("n", "ne", "se", "s", "sw", "nw")
"""The six sides in clockwise order. They also name the spinner's directions and the blocks."""

_NAME = re.compile(r"[a-z][1-9][0-9]?")
# For each side: columns to the right, then rows up from a low column and from a high one.
_OFFSETS = {"n": (0, 1, 1), "ne": (1, 0, 1), "se": (1, -1, 0), "s": (0, -1, -1), "sw": (-1, -1, 0), "nw": (-1, 0, 1)}


class Border(NamedTuple):
    """The line between two hexes. Get one from ``border``, which gives both of its names the same value."""

    hex: str
    side: str

    def __str__(self) -> str:
        return f"{self.hex} {self.side}"


def is_hex(name: str) -> bool:
    """Whether this is the standard name of a hex."""
    return _NAME.fullmatch(name) is not None


@lru_cache(4096)
def column_and_row(name: str) -> tuple[int, int]:
    """A hex's column, from 0, and its row, from 1. Also the key by which hexes are sorted."""
    return ord(name[0]) - ord("a"), int(name[1:])


def turn(side: str, steps: int) -> str:
    """The side that lies so many steps clockwise; negative steps go anticlockwise."""
    return SIDES[(SIDES.index(side) + steps) % 6]


@lru_cache
def opposite(side: str) -> str:
    """The side that faces the other way."""
    return turn(side, 3)


def neighbour(name: str, side: str) -> str | None:
    """The hex across a side, on any map or none. ``None`` where the names run out, as below row 1."""
    column, row = column_and_row(name)
    right, *up = _OFFSETS[side]
    other = f"{chr(ord(name[0]) + right)}{row + up[column % 2]}"
    return other if is_hex(other) else None


@lru_cache(4096)
def border(name: str, side: str) -> Border:
    """The border on a side of a hex, named from the hex whose n, ne or se side it is, if that hex has a name."""
    other = neighbour(name, side) if side in SIDES[3:] else None
    return Border(other, opposite(side)) if other else Border(name, side)
