"""A game in the small numbers that searches work with.

Chambers are cells from 0, and sides run from 0 (n) to 5. Compounded counters are one group: the gauge loses a step
for each turn on which counters enter after the first such turn, whatever their number, so group sizes never matter.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from rules.under_pressure.game import UnderPressure
from rules.under_pressure.hexes import SIDES, Border, border
from rules.under_pressure.maps import Map

Groups = tuple[int, ...]
"""The occupied cells, in rising order."""
Faces = tuple[int, ...]
"""For each cell, a bit for each side that has a tunnel."""
Blocks = tuple[int, ...]
"""For each block, the number of its border, or ``MAT``."""
Mouths = tuple[tuple[int, int], ...]
"""Cells, each with a side across which the Main Chamber lies."""

EDGE = MAT = -1
OPEN = 0b111111
ALL_SIDES = range(6)
OPPOSITE = (3, 4, 5, 0, 1, 2)

STEP_LOST = 1000.0
"""The turns that the advisor would spend to save one step of the gauge."""


class Caves:
    """The chambers that counters can reach. A region is a part of them that is joined without crossing Main."""

    def __init__(self, map_: Map) -> None:
        region_of = _regions(map_)
        self.names = [name for name in map_.tiles if name in region_of]
        self.cell = {name: cell for cell, name in enumerate(self.names)}
        self.main = len(self.names)
        """The number that stands for any hex of the Main Chamber; also the number of cells."""
        self.exits = [
            [self.cell.get(found[side], self.main) if side in found else EDGE for side in SIDES]
            for found in (map_.exits[name] for name in self.names)
        ]
        self._numbers: dict[Border, int] = {}
        self.borders = [
            [self._numbers.setdefault(border(name, side), len(self._numbers)) for side in SIDES] for name in self.names
        ]
        self.region = [region_of[name] for name in self.names]
        self.mouths: Mouths = tuple(
            (cell, side) for cell in range(self.main) for side in ALL_SIDES if self.is_mouth(cell, side)
        )
        self.ways_in = [0] * len(map_.starts)
        """For each region, a bit for each direction in which it has a mouth."""
        for cell, side in self.mouths:
            self.ways_in[self.region[cell]] |= 1 << side
        self.risky = len({side for _, side in self.mouths}) < len(self.mouths)
        """Whether two mouths face the same way. If not, one block can always prevent an early entry."""

    def is_mouth(self, cell: int, side: int) -> bool:
        """Whether the Main Chamber lies across this side."""
        return self.exits[cell][side] == self.main

    def groups(self, state: UnderPressure) -> Groups:
        """Where the counters stand."""
        return tuple(sorted({self.cell[name] for name in state.chambers}))

    def faces(self, state: UnderPressure) -> Faces:
        """The tunnels as they lie now."""
        if state.mode == "easy":
            return (OPEN,) * self.main
        return tuple(sum(1 << SIDES.index(side) for side in state.tunnels(name)) for name in self.names)

    def blocks(self, state: UnderPressure) -> Blocks:
        """Where the blocks stand."""
        placed = state.blocks
        return tuple(self._numbers[placed[token].border] if token in placed else MAT for token in SIDES)

    def walls(self, faces: Faces, cell: int, side: int) -> int:
        """How many tiles, 0 to 2, would have to be rotated to open a side that is not the map's edge."""
        other = self.exits[cell][side]
        return (~faces[cell] >> side & 1) + (other != self.main and ~faces[other] >> OPPOSITE[side] & 1)

    def passable(self, faces: Faces, cell: int, side: int) -> bool:
        """Whether a counter would leave by this side, blocks apart."""
        return self.exits[cell][side] != EDGE and not self.walls(faces, cell, side)

    def entry_sides(self, groups: Iterable[int]) -> tuple[int, ...]:
        """The fewest directions by which all these groups can enter. More than one rules out a full eruption."""
        return _fewest_sides(frozenset(self.ways_in[self.region[cell]] for cell in groups))

    def is_stuck(self, cell: int, side: int, blocks: Blocks) -> bool:
        """Whether a block on this side cannot be moved for as long as the only group stays in this cell."""
        ahead, behind = self.borders[cell][side], self.borders[cell][OPPOSITE[side]]
        return ahead in blocks and (behind in blocks or blocks[OPPOSITE[side]] == MAT)

    def is_sealed(self, groups: Groups, blocks: Blocks) -> bool:
        """Whether the last group is shut in by blocks that can never be moved, so that the game cannot end."""
        return len(groups) == 1 and all(
            other == EDGE or self.is_stuck(groups[0], side, blocks) for side, other in enumerate(self.exits[groups[0]])
        )


@lru_cache(maxsize=8)
def caves_of(map_: Map) -> Caves:
    """The one ``Caves`` of a map, by whose identity its tables are cached."""
    return Caves(map_)


def rotated(faces: Faces, cell: int, steps: int) -> Faces:
    """The faces after one tile is turned clockwise."""
    face = faces[cell]
    return (*faces[:cell], (face << steps | face >> 6 - steps) & OPEN, *faces[cell + 1 :])


@lru_cache(maxsize=256)
def _fewest_sides(ways_in: frozenset[int]) -> tuple[int, ...]:
    choices = (sides for count in range(len(ways_in) + 1) for sides in combinations(ALL_SIDES, count))
    return next(sides for sides in choices if all(any(ways >> side & 1 for side in sides) for ways in ways_in))


def _regions(map_: Map) -> dict[str, int]:
    region_of: dict[str, int] = {}
    for region, start in enumerate(map_.starts):
        waiting = [start]
        while waiting:
            name = waiting.pop()
            if name in map_.index and name not in region_of:
                region_of[name] = region
                waiting += map_.exits[name].values()
    return region_of
