"""The thirteen patterns of a hard face, and how each lies on its ring of switches."""

from functools import cache
from itertools import combinations

from rules.under_pressure import SIDES, turn

Tunnels = tuple[str, ...]


def turned(tunnels: Tunnels, steps: int) -> Tunnels:
    """Return the tunnels of a tile that is turned so many sides clockwise."""
    return tuple(side for side in SIDES if turn(side, -steps) in tunnels)


@cache
def pattern(tunnels: Tunnels) -> Tunnels:
    """Turn a tile until its tunnels are as early in n, ne, se, s, sw, nw as they can be."""
    return min((turned(tunnels, steps) for steps in range(6)), key=lambda sides: [*map(SIDES.index, sides)])


@cache
def rotations(tunnels: Tunnels) -> tuple[int, ...]:
    """Return what a ring reads while its tile shows these tunnels. A symmetrical tile has several readings."""
    return tuple(steps for steps in range(6) if turned(pattern(tunnels), steps) == tunnels)


def tag_kind(tunnels: Tunnels) -> str:
    """Return what a tile is enrolled as. Tiles of one pattern need no telling apart."""
    return "-".join(("tile", *pattern(tunnels)))


def patterns() -> list[Tunnels]:
    """Return every pattern, those with the fewest tunnels first."""
    return list(dict.fromkeys(pattern(sides) for count in range(1, 7) for sides in combinations(SIDES, count)))
