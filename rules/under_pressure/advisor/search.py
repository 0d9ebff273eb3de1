"""Two turns of the real game, with its blocks and walls, searched on top of a guide's values."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.under_pressure.advisor.caves import ALL_SIDES, MAT, OPPOSITE, STEP_LOST, Blocks, Caves, Faces, Groups
from rules.under_pressure.advisor.routes import hindrance

# Blocks in the way count for little on the turn that merges the last groups. At full weight, putting the merge off
# beyond the search's sight would always look better.
AT_MERGE = 0.1
# In turns. A block in play is worth a little, since once both of an axis are out, either may go on either side.
_BLOCK_IN_PLAY = 0.01

Guide = Callable[[Groups, int], float]
"""The expected turns to the end, given the groups and the spinner."""


class Put(NamedTuple):
    """A block placed or moved."""

    token: int
    cell: int
    side: int


class Option(NamedTuple):
    """One way to play a direction. ``cost`` is in turns after this one, with the price of lost steps."""

    cost: float
    direction: int
    put: Put | None


def over_the_die(best: list[float], spinner: int) -> float:
    """The mean over the die of the better direction allowed, given each direction's cost."""
    return sum(min(best[(spinner + die) % 6], best[spinner - die]) for die in ALL_SIDES) / 6


class Search:
    """The search for one piece of advice. It remembers what it has worked out, since many blocks lead alike."""

    def __init__(self, caves: Caves, faces: Faces, guide: Guide, step_lost: float) -> None:
        self._caves, self._faces, self._guide, self._step_lost = caves, faces, guide, step_lost
        self._leaves: dict[tuple[Groups, int, Groups], float] = {}
        self._replies: dict[tuple[Groups, int, int, int], float] = {}

    def options(self, groups: Groups, blocks: Blocks, direction: int, *, deep: bool = True) -> list[Option]:
        """Every way to play this direction, without a block first. Unless ``deep``, it looks at this turn alone."""
        free = self._free(groups, direction)
        options = []
        for put, placed in self._puts(groups, blocks, ALL_SIDES):
            after, cost = self._move(groups, direction, self._unblocked(free, direction, placed))
            if deep and after:
                best = [self._reply(after, placed, side) for side in ALL_SIDES]
                cost += 1 + over_the_die(best, direction)
            else:
                cost += self._guide(after, direction)
            if len(after) == 1:
                cost += hindrance(self._caves, self._faces, after[0], placed) * (1 if len(groups) == 1 else AT_MERGE)
                # A game that cannot end is worse than a lost step, even to a player in a hurry.
                cost += (STEP_LOST + self._step_lost) * self._caves.is_sealed(after, placed)
            elif after:
                cost -= _BLOCK_IN_PLAY * (len(placed) - placed.count(MAT))
            options.append(Option(cost, direction, put))
        return options

    def leaf(self, groups: Groups, direction: int, movers: Groups) -> float:
        """The guide's cost once just these groups have moved."""
        key = groups, direction, movers
        if key not in self._leaves:
            after, cost = self._move(groups, direction, movers)
            self._leaves[key] = cost + self._guide(after, direction)
        return self._leaves[key]

    def _reply(self, groups: Groups, blocks: Blocks, direction: int) -> float:
        """The cost of a direction on the second turn, on which only the two blocks of its axis have any bearing."""
        key = groups, direction, blocks[direction], blocks[OPPOSITE[direction]]
        if key not in self._replies:
            free = self._free(groups, direction)
            puts = self._puts(groups, blocks, (direction, OPPOSITE[direction])) if free else [(None, blocks)]
            choices = {self._unblocked(free, direction, placed) for _, placed in puts}
            self._replies[key] = min(self.leaf(groups, direction, movers) for movers in choices)
        return self._replies[key]

    def _puts(
        self, groups: Groups, blocks: Blocks, tokens: range | tuple[int, int]
    ) -> Iterator[tuple[Put | None, Blocks]]:
        yield None, blocks
        for token in tokens:
            paired = blocks[token] != MAT and blocks[OPPOSITE[token]] != MAT
            for side in (token, OPPOSITE[token]) if paired else (token,):
                for cell in groups:
                    if (border := self._caves.borders[cell][side]) not in blocks:
                        yield Put(token, cell, side), (*blocks[:token], border, *blocks[token + 1 :])

    def _free(self, groups: Groups, direction: int) -> list[int]:
        return [cell for cell in groups if self._caves.passable(self._faces, cell, direction)]

    def _unblocked(self, free: list[int], direction: int, blocks: Blocks) -> Groups:
        borders = self._caves.borders
        return tuple([cell for cell in free if borders[cell][direction] not in blocks])

    def _move(self, groups: Groups, direction: int, movers: Groups) -> tuple[Groups, float]:
        """The groups afterwards, and the price if a step was lost that the map would have allowed."""
        caves = self._caves
        cells = {caves.exits[cell][direction] if cell in movers else cell for cell in groups}
        if caves.main not in cells:
            return tuple(sorted(cells)), 0.0
        after = tuple(sorted(cells - {caves.main}))
        return after, self._step_lost * (len(caves.entry_sides(after)) == len(caves.entry_sides(groups)))
