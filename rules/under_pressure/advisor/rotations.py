"""Whether to rotate a tile instead of rolling, and which.

A rotation costs one turn whenever it is made, so none is worth making before a group stands at the wall. Each rule
here lowers some score of the position with every rotation, so that no chain of them can come back on itself.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from rules.under_pressure.advisor.caves import (
    ALL_SIDES,
    EDGE,
    OPEN,
    OPPOSITE,
    STEP_LOST,
    Blocks,
    Caves,
    Faces,
    Groups,
    rotated,
)
from rules.under_pressure.advisor.routes import crossing, distances, goals
from rules.under_pressure.advisor.search import Search

if TYPE_CHECKING:
    from rules.under_pressure.advisor.tables import Table

Tables = Callable[[Faces], "Table | None"]
"""Gives the table for a lie of the tiles, or ``None`` if time has run out."""


class Rotation(NamedTuple):
    """A tile, and the sides by which it is turned clockwise."""

    cell: int
    steps: int


class _Plan(NamedTuple):
    turns: float
    first: Rotation
    stalled: bool


def by_table(caves: Caves, faces: Faces, groups: Groups, spinner: int, tables: Tables) -> Rotation | None:
    """The rotation that saves most, if it saves more than its turn. Stalled groups take the best way out at any price.

    No rotation may stall groups that can make progress, so the way out is never undone.
    """
    table = tables(faces)
    plans = _weigh(caves, faces, groups, spinner, tables)
    lively = [plan for plan in plans if not plan.stalled]
    if table and not table.is_stalled(groups):
        return lively[0].first if lively and lively[0].turns < table.walled_turns(groups, spinner) else None
    if plans and plans[0].stalled:
        # A border with a wall on both tiles takes two rotations, and the first shows no progress.
        first = plans[0].first
        seconds = _weigh(caves, rotated(faces, *first), groups, spinner, tables)
        lively += [_Plan(1 + second.turns, first, False) for second in seconds if not second.stalled]
    return min(lively).first if lively else by_route(caves, faces, groups, together=True)


def by_route(caves: Caves, faces: Faces, groups: Groups, *, together: bool) -> Rotation | None:
    """Open the next wall on a group's route, unless that sets back a group that has further to go."""
    mouths = goals(caves, groups, together=together)
    unwalled = distances(caves, (OPEN,) * caves.main, mouths)
    order = sorted(groups, key=unwalled.__getitem__, reverse=True)

    def next_step(lie: Faces, cell: int) -> tuple[float, int]:
        # The wall at hand counts for more than a later one, or a tile that must be turned twice never would be.
        left = distances(caves, lie, mouths)
        return min(
            (crossing(caves, lie, cell, side) + caves.walls(lie, cell, side) / 4 + left[other], side)
            for side, other in enumerate(caves.exits[cell])
            if other != EDGE and (other != caves.main or (cell, side) in mouths)
        )

    def score(lie: Faces) -> list[float]:
        return [next_step(lie, cell)[0] for cell in order]

    ahead = [(cell, next_step(faces, cell)[1]) for cell in order]
    # A shut mouth holds the early groups safely until the late ones come.
    late = [way for way in ahead if way not in mouths] if together else []
    for cell, side in late or ahead:
        choices = {rotated(faces, *rotation): rotation for rotation in _opening(caves, faces, cell, side)}
        if choices and score(best := min(choices, key=score)) < score(faces):
            return choices[best]
    return None


def to_step_aside(caves: Caves, faces: Faces, cell: int, blocks: Blocks) -> Rotation | None:
    """Open a way out for a group that is hemmed in but not sealed, unless it has one."""
    left = distances(caves, faces, caves.mouths)
    _, _, side = min(
        (caves.walls(faces, cell, side), left[other], side)
        for side, other in enumerate(caves.exits[cell])
        if other != EDGE and not caves.is_stuck(cell, side, blocks)
    )
    return next(_opening(caves, faces, cell, side), None)


def _weigh(caves: Caves, faces: Faces, groups: Groups, spinner: int, tables: Tables) -> list[_Plan]:
    """The rotations that open a wall which the table would like to pass, or shut a dangerous mouth; best first."""
    table = tables(faces)
    if table is None:
        return []
    search = Search(caves, faces, table.turns, STEP_LOST)
    walls = [(cell, side) for side in ALL_SIDES for cell in _held_up(caves, faces, groups, search, side)]
    rotations = {rotation for wall in walls for rotation in _opening(caves, faces, *wall)}
    rotations.update(_shutting_mouths(caves, faces, groups))
    return sorted(
        _Plan(1 + after.walled_turns(groups, spinner), rotation, after.is_stalled(groups))
        for rotation in sorted(rotations)
        if (lie := rotated(faces, *rotation)) != faces and (after := tables(lie))
    )


def _held_up(caves: Caves, faces: Faces, groups: Groups, search: Search, side: int) -> list[int]:
    """The groups that would gain more than the rotations cost by passing through the wall on this side."""
    walls = {cell: caves.walls(faces, cell, side) for cell in groups if caves.exits[cell][side] != EDGE}
    choices = (movers for count in range(len(walls) + 1) for movers in combinations(walls, count))
    best = min(choices, key=lambda movers: search.leaf(groups, side, movers) + sum(walls[cell] for cell in movers))
    return [cell for cell in best if walls[cell]]


def _opening(caves: Caves, faces: Faces, cell: int, side: int) -> Iterator[Rotation]:
    """The rotations that take one wall off a border."""
    for tile, facing in ((cell, side), (caves.exits[cell][side], OPPOSITE[side])):
        if tile != caves.main and not faces[tile] >> facing & 1:
            yield from (Rotation(tile, steps) for steps in range(1, 6) if faces[tile] >> (facing - steps) % 6 & 1)


def _shutting_mouths(caves: Caves, faces: Faces, groups: Groups) -> Iterator[Rotation]:
    """The rotations of tiles from which one roll could send in more groups than a block can hold back."""
    for side in ALL_SIDES:
        cells = [cell for cell in groups if caves.is_mouth(cell, side) and caves.passable(faces, cell, side)]
        if 1 < len(cells) < len(groups):
            yield from (Rotation(cell, steps) for cell in cells for steps in range(1, 6))
