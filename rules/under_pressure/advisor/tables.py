"""Expected turns to the end, for every placing of a few groups, in a simpler game that value iteration can solve.

In that game blocks leave no trace: any one group may be stopped each turn. A wall may be crossed at a price, which
stands for the rotation that would open it.
"""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import chain, combinations

import numpy as np
from numpy.typing import NDArray

from rules.under_pressure.advisor.caves import ALL_SIDES, EDGE, Caves, Faces, Groups

Floats = NDArray[np.float32]

# In turns: above the one that a rotation takes, since it may shut another passage.
WALL_PRICE = 1.5
# Looking this many turns ahead with solid walls shows whether a wall is holding a group up now.
WALLED_TURNS = 4
LEAST_PROGRESS = 0.5
# How far beyond its slowest part a placing with more groups than the table holds is reckoned to lie, in turns.
SPREAD = 3.0
# Iteration ends when no value rises by more than this, in turns.
SETTLED = 0.02
MOST_SWEEPS = 1000
FORBIDDEN = np.float32(1e9)


class Placings:
    """Every placing of up to ``size`` groups, and where each goes for a direction and a choice of groups to hold."""

    def __init__(self, caves: Caves, size: int, walled: bool) -> None:
        self.size, main = size, caves.main
        # A placing's number is its rank among those of its length, after all shorter ones. Main pads short rows.
        self._first = [sum(math.comb(main, shorter) for shorter in range(length)) for length in range(size + 1)]
        self._rank = [[math.comb(cell, slot + 1) for cell in range(main)] + [0] for slot in range(size)]
        padded = (
            (*groups, *[main] * (size - length))
            for length in range(size + 1)
            for groups in combinations(range(main), length)
        )
        rows = np.fromiter(chain.from_iterable(padded), np.int16).reshape(-1, size)
        self.cells = rows[np.argsort(self._numbers(rows, main))]
        # Walls can hold any of the groups; without them only the block holds one.
        self.holds = np.array([hold for hold in np.ndindex((2,) * size) if walled or sum(hold) <= 1], bool)
        self.next = np.empty((6, len(self.holds), len(rows)), np.int32)
        self.loses = np.empty(self.next.shape, bool)
        entries = self._entries(caves)
        exits = np.array([*caves.exits, [main] * 6], np.int16)
        for side in ALL_SIDES:
            ahead = exits[self.cells, side]
            for choice, hold in enumerate(self.holds):
                moved = np.where(hold | (ahead == EDGE), self.cells, ahead)
                after = self.next[side, choice] = self._numbers(moved, main)
                self.loses[side, choice] = (moved != self.cells).any(1, where=moved == main) & (
                    entries[after] == entries
                )

    def number(self, groups: Groups) -> int:
        """A placing's place in the table."""
        return self._first[len(groups)] + sum(map(list.__getitem__, self._rank, groups))

    def _numbers(self, rows: NDArray[np.int16], main: int) -> NDArray[np.int32]:
        rows = np.sort(rows, axis=1)
        rows[:, 1:][rows[:, 1:] == rows[:, :-1]] = main
        rows.sort(axis=1)
        numbers: NDArray[np.int32] = np.array(self._first, np.int32)[(rows != main).sum(1)]
        for slot, rank in enumerate(self._rank):
            numbers += np.array(rank, np.int32)[rows[:, slot]]
        return numbers

    def _entries(self, caves: Caves) -> NDArray[np.int8]:
        """For each placing, the fewest turns on which its groups can enter."""
        cell_in = dict(zip(caves.region, range(caves.main), strict=True))
        by_regions = [
            len(caves.entry_sides(cell for region, cell in cell_in.items() if regions >> region & 1))
            for regions in range(1 << len(caves.ways_in))
        ]
        bits = np.array([1 << region for region in caves.region] + [0], np.int8)
        entries: NDArray[np.int8] = np.array(by_regions, np.int8)[np.bitwise_or.reduce(bits[self.cells], axis=1)]
        return entries


class Table:
    """The values for one lie of the tiles (``None`` in easy mode). Call ``settle`` before reading them."""

    def __init__(self, caves: Caves, faces: Faces | None, size: int, step_lost: float) -> None:
        self._caves, self._faces, self._step_lost = caves, faces, np.float32(step_lost)
        self._size = size
        self._values = np.zeros((6, sum(math.comb(caves.main, length) for length in range(size + 1))), np.float32)
        self._sweeps_left = MOST_SWEEPS

    def settle(self, keep_going: Callable[[], bool]) -> bool:
        """Iterate until the values stand, and say whether they do. A later call goes on where this one stopped."""
        if self._sweeps_left and keep_going():
            prices = self._prices(WALL_PRICE)
            while self._sweeps_left and keep_going():
                before, self._values = self._values, self._sweep(self._values, prices)
                self._sweeps_left = self._sweeps_left - 1 if (self._values - before).max() > SETTLED else 0
        return not self._sweeps_left

    def turns(self, groups: Groups, spinner: int) -> float:
        """The expected turns to the end before a roll, plus the price of any steps that may be lost."""
        return self._read(self._values, groups, spinner)

    def walled_turns(self, groups: Groups, spinner: int) -> float:
        """The same, if no tile may be rotated for the next few turns."""
        return self._read(self._walled, groups, spinner)

    def is_stalled(self, groups: Groups) -> bool:
        """Whether those few turns would bring next to no progress, wherever the spinner points."""
        waste = sum(self.walled_turns(groups, side) - self.turns(groups, side) for side in ALL_SIDES) / 6
        return waste > WALLED_TURNS - LEAST_PROGRESS

    @cached_property
    def _placings(self) -> Placings:
        return _placings(self._caves, self._size, self._faces is not None)

    @cached_property
    def _walled(self) -> Floats:
        values, prices = self._values, self._prices(float(FORBIDDEN))
        for _ in range(WALLED_TURNS):
            values = self._sweep(values, prices)
        return values

    def _read(self, values: Floats, groups: Groups, spinner: int) -> float:
        placings = self._placings
        if len(groups) <= placings.size:
            return float(values.item(spinner, placings.number(groups)))
        parts = [float(values.item(spinner, placings.number(part))) for part in combinations(groups, placings.size)]
        slowest = max(parts)
        return slowest + SPREAD * math.log(sum(math.exp((part - slowest) / SPREAD) for part in parts))

    def _prices(self, wall_price: float) -> Floats:
        """What each choice of groups to hold costs on top of the turn, by direction and placing."""
        caves, faces, placings = self._caves, self._faces, self._placings
        prices = placings.loses * self._step_lost
        if faces is None:
            return prices
        walls = np.zeros((6, caves.main + 1), np.float32)
        passable = np.zeros(walls.shape, np.float32)
        for cell, exits in enumerate(caves.exits):
            for side, other in enumerate(exits):
                if other != EDGE:
                    count = walls[side, cell] = caves.walls(faces, cell, side)
                    passable[side, cell] = not count
        holds = placings.holds.astype(np.float32)
        prices += (1 - holds) @ walls[:, placings.cells.T] * np.float32(wall_price)
        prices[holds @ passable[:, placings.cells.T] > 1] = FORBIDDEN
        return prices

    def _sweep(self, values: Floats, prices: Floats) -> Floats:
        """Look one turn further ahead."""
        best = np.empty_like(values)
        for side in ALL_SIDES:
            choices = values[side].take(self._placings.next[side])
            choices += prices[side]
            choices.min(axis=0, out=best[side])
        # A 1 or a 5 offers the two directions next to the spinner's, a 2 or a 4 the two beyond; 3 and 6 offer one.
        ring = np.concatenate((best, best))
        either = np.minimum(ring[1:7], ring[5:11]) + np.minimum(ring[2:8], ring[4:10])
        after: Floats = 1 + (best + ring[3:9] + 2 * either) / 6
        after[:, 0] = 0
        return after


@lru_cache(maxsize=2)
def _placings(caves: Caves, size: int, walled: bool) -> Placings:
    return Placings(caves, size, walled)


@lru_cache(maxsize=4)
def easy_table(caves: Caves, size: int, step_lost: float) -> Table:
    """The table of a map without walls. It takes megabytes, so few are kept."""
    return Table(caves, None, size, step_lost)


@lru_cache(maxsize=96)
def hard_table(caves: Caves, faces: Faces, size: int, step_lost: float) -> Table:
    """The table of one lie of the tiles. It is small, and each rotation that is weighed needs its own."""
    return Table(caves, faces, size, step_lost)
