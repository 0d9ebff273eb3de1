"""Where a board's sites lie, and what they are called from another side of the table."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from hw.board import Board
from hw.sites import SIDES, ring_switches, squares_of

Point = tuple[int, int]

_SQUARE_SEATS = ("near", "right", "far", "left")
_HEX_SEATS = ("near", "near right", "far right", "far", "far left", "near left")


def cell_of(site: str) -> str | None:
    """Return the square or hex that a site is, or is part of."""
    found = re.match(r"[a-z][0-9]+", site)
    return found[0] if found else None


def group_of(site: str) -> str:
    """Return a site's group: ``cells``, ``borders``, ``rings``, or its first word, such as ``mat``."""
    if (cell := cell_of(site)) is None:
        return site.partition(".")[0]
    return "cells" if site == cell else "rings" if ".turn" in site else "borders"


def in_order(sites: Iterable[str]) -> list[str]:
    """Sort sites group by group, and within a group as people count."""
    return sorted(sites, key=_rank)


@lru_cache(maxsize=4096)
def _rank(site: str) -> tuple[int, list[str]]:
    groups, group = ("cells", "mat", "spinner", "borders", "rings"), group_of(site)
    words = [f"{SIDES.index(word)}" if word in SIDES else word for word in re.findall(r"[a-z]+|[0-9]+", site)]
    return groups.index(group) if group in groups else len(groups), [word.rjust(8) for word in words]


def cells(shape: str, sites: Iterable[str]) -> list[str]:
    """Return the squares of a shape, or the hexes that these sites belong to."""
    return squares_of(shape) or in_order({cell for site in sites if (cell := cell_of(site))})


def point(shape: str, cell: str) -> Point:
    """Return how far right and away a cell lies. Hexes count half rows, since every other column sits higher."""
    x, y = ord(cell[0]) - ord("a"), int(cell[1:]) - 1
    return x, 2 * y + x % 2 if shape == "hex" else y


def seats(board: Board, sites: Collection[str]) -> dict[str, dict[str, str]]:
    """Return what these sites are called from each side where the player can sit.

    A hex board must look the same from that side, or no map would fit it. A ring has a switch on every other corner,
    so it reads the same only from every other side.
    """
    names = _HEX_SEATS if board.shape == "hex" else _SQUARE_SEATS
    outline = cells(board.shape, [*sites, *board.sensed, *board.lit])
    rings = any(group_of(site) == "rings" for site in sites)
    found = {}
    for turns, seat in enumerate(names):
        if not (rings and turns % 2) and (moved := _turned(board.shape, outline, turns)) is not None:
            found[seat] = {site: _renamed(site, moved, turns) for site in sites}
    return found


def turns_to(shape: str, moves: Sequence[str]) -> int:
    """Return by how many sides the picture has turned, once the player has moved to each of these seats in turn."""
    names = _HEX_SEATS if shape == "hex" else _SQUARE_SEATS
    return sum(map(names.index, moves)) % len(names)


def names_after(board: Board, sites: Collection[str], moves: Sequence[str]) -> dict[str, str]:
    """Return what these sites are called, once the player has moved to each of these seats in turn."""
    turns = turns_to(board.shape, moves)
    moved = turns and _turned(board.shape, cells(board.shape, [*board.sensed, *board.lit]), turns)
    return {site: _renamed(site, moved, turns) if moved else site for site in sites}


def _turned(shape: str, outline: list[str], turns: int) -> dict[str, str] | None:
    """Return where each cell comes to lie when the outline is turned clockwise, if it then covers itself."""
    at = {point(shape, cell): cell for cell in outline}
    points = list(at)
    for _ in range(turns):
        points = [((x + y) // 2, (y - 3 * x) // 2) if shape == "hex" else (y, -x) for x, y in points]
    (x0, y0), (x1, y1) = min(at, default=(0, 0)), min(points, default=(0, 0))
    points = [(x + x0 - x1, y + y0 - y1) for x, y in points]
    return dict(zip(outline, (at[p] for p in points), strict=True)) if set(points) == set(at) else None


def _renamed(site: str, moved: Mapping[str, str], turns: int) -> str:
    head, *rest = site.split(".")
    head = moved.get(head, head)
    if len(rest) == 2:
        return ring_switches(f"{head}.turn")[(int(rest[1]) - 1 + turns // 2) % 3]
    return ".".join([head, *(SIDES[(SIDES.index(word) + turns) % 6] if word in SIDES else word for word in rest)])
