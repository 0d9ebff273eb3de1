"""Shortest routes, which guide play where a table would be too large or there is no time to build one."""

from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from rules.under_pressure.advisor.caves import EDGE, Blocks, Caves, Faces, Groups, Mouths

# Rough costs in turns: of waiting for a direction that suits, of a rotation, of merging two groups that have met, and
# of clearing a block that lies ahead or that is stuck on the group's own chamber.
# They are all halves, which add up exactly, so that routes of equal length compare equal.
STEP = 2.5
WALL = 1.5
MERGE = 4.0
BLOCK_AHEAD = 1.0
BLOCK_STUCK = 7.0


class Routes:
    """A guide that leads each group along its shortest route to one of the ``goals``."""

    def __init__(self, caves: Caves, faces: Faces, groups: Groups, *, together: bool) -> None:
        self._left = distances(caves, faces, goals(caves, groups, together=together))

    def turns(self, groups: Groups, spinner: int) -> float:
        """A score in which every group's progress counts. The spinner is not considered."""
        lengths = [self._left[cell] for cell in groups]
        return (max(lengths, default=0) + sum(lengths)) / 2 + MERGE * max(len(groups) - 1, 0)


def goals(caves: Caves, groups: Groups, *, together: bool) -> Mouths:
    """The mouths to make for: any, or for groups that are to enter ``together``, one in each region.

    Those face as few ways as can be. Where the groups stand in a region has no say, so the goal never shifts.
    """
    if len(groups) == 1 or not together:
        return caves.mouths
    roomiest_first = sorted(caves.mouths, key=lambda mouth: caves.exits[mouth[0]].count(EDGE))
    chosen: dict[int, tuple[int, int]] = {}
    for side in caves.entry_sides(groups):
        for cell, facing in roomiest_first:
            if facing == side:
                chosen.setdefault(caves.region[cell], (cell, side))
    return tuple(chosen.values())


@lru_cache(maxsize=32)
def distances(caves: Caves, faces: Faces, mouths: Mouths) -> list[float]:
    """For each cell, the turns that a group needs to enter by one of these mouths. The last entry is Main's own."""
    found = [inf] * caves.main + [0.0]
    queue = sorted((crossing(caves, faces, cell, side), cell) for cell, side in mouths)
    while queue:
        length, cell = heappop(queue)
        if found[cell] == inf:
            found[cell] = length
            for side, other in enumerate(caves.exits[cell]):
                if other != EDGE and found[other] == inf:
                    heappush(queue, (length + crossing(caves, faces, cell, side), other))
    return found


def crossing(caves: Caves, faces: Faces, cell: int, side: int) -> float:
    """The turns that it takes to cross one border."""
    return STEP + WALL * caves.walls(faces, cell, side)


def is_hemmed_in(caves: Caves, faces: Faces, cell: int, blocks: Blocks) -> bool:
    """Whether the last group has to step aside, because a block on its route can be moved only from elsewhere."""
    left = distances(caves, faces, caves.mouths)
    onward = [
        side
        for side, other in enumerate(caves.exits[cell])
        if other != EDGE and crossing(caves, faces, cell, side) + left[other] == left[cell]
    ]
    loose = [side for side in onward if not caves.is_stuck(cell, side, blocks)]
    return loose != onward and not any(caves.passable(faces, cell, side) for side in loose)


def hindrance(caves: Caves, faces: Faces, start: int, blocks: Blocks) -> float:
    """The turns that blocks in its way will cost the last group, which has no other chamber to move them to."""
    if is_hemmed_in(caves, faces, start, blocks):
        return BLOCK_STUCK
    to_main = distances(caves, faces, caves.mouths)
    # A*, counting only what is added to the shortest route, and taking the cell nearest to Main among equals.
    queue, seen = [(0.0, to_main[start], start)], set()
    while True:
        extra, left, cell = heappop(queue)
        if cell == caves.main:
            return extra
        if cell in seen:
            continue
        seen.add(cell)
        for side, other in enumerate(caves.exits[cell]):
            if other != EDGE:
                detour = crossing(caves, faces, cell, side) + to_main[other] - left
                detour += BLOCK_AHEAD * (caves.borders[cell][side] in blocks)
                heappush(queue, (extra + detour, to_main[other], other))
