"""The exhaustive search, which either finds a line of a given length or proves that there is none.

It follows every flow that the lower bounds allow. A bound fitted to the start soon loses its edge, so whenever the
positions grow many, a new bound is fitted to them. That rules out most of them, and is why whole deals can be proved.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from rules.magma.advisor.bound import FLOW, Bound
from rules.magma.advisor.crowd import STEP_FLOW, Array, Crowd, Visited, Work, batches
from rules.magma.advisor.finish import REACH, Finish
from rules.magma.advisor.openings import Links, Opening, entering, retrace
from rules.magma.board import Flow

# How many of the latest bounds are kept.
_BOUNDS = 4
# A front of this many positions is worth a new bound, at every other depth; the fit looks at a sample of them.
_FIT_FROM, _SAMPLE = 6000, 2000
# A flow to spare multiplies the search below a position by about e to this power.
_GROWTH = 2.5
# A larger front is searched a part at a time, to the end, which keeps memory small however long the search is.
_LARGEST = 50_000
# What a fit counts as in positions, for each colour.
_FIT_WORK = 8000


class _Front(NamedTuple):
    """Positions that have the same number of flows left in which to be solved."""

    crowd: Crowd
    left: int
    spare: Array
    """By position and bound, how much may still be wasted."""
    waste: Array
    """By step and bound."""
    trail: tuple[Links, ...]

    def part(self, indices: Array) -> "_Front":
        links = Links(*(column.take(indices) for column in self.trail[-1]))
        return self._replace(
            crowd=self.crowd.part(indices), spare=self.spare.take(indices, axis=0), trail=(*self.trail[:-1], links)
        )


class Proof:
    """The search from openings that are all out of the finish's reach. ``work`` counts the positions handled."""

    def __init__(self, design: str, finish: Finish, openings: Sequence[Opening], bound: Bound) -> None:
        self._design, self._finish, self._openings, self._bound = design, finish, openings, bound
        self.work = 0

    def search(self, flows: int) -> Work[tuple[Flow, ...] | None]:
        """A line of exactly this many flows, or None if there is none. No shorter line may exist."""
        visited = Visited(1 << 19)
        waste = np.tile(self._bound.waste[:, None], _BOUNDS)
        for depth in range(flows - REACH):
            positions, links = entering(self._openings, depth)
            crowd, left = Crowd.of(positions), flows - depth
            spare = np.tile((left * FLOW - self._bound.totals(crowd))[:, None], _BOUNDS)
            if line := (yield from self._exhaust([_Front(crowd, left, spare, waste, (links,))], visited)):
                return line
        return None

    def _exhaust(self, fronts: list[_Front], visited: Visited) -> Work[tuple[Flow, ...] | None]:
        while fronts:
            front = fronts.pop()
            if not front.crowd.size:
                continue
            front = yield from self._advance(front, visited)
            if front.left == REACH:
                if len(arrivals := self._finish.arrivals(front.crowd.keys)):
                    there = retrace(front.trail, arrivals[0], self._openings)
                    return there + self._finish.line(front.crowd, arrivals[0])
                continue
            if front.crowd.size > _FIT_FROM and (front.left - REACH) % 2 and front.left > REACH + 2:
                front = yield from self._refit(front)
            # Positions stay in the order of their lines, so that those of one part are alike and one bound suits them.
            parts = np.array_split(np.arange(front.crowd.size), front.crowd.size // _LARGEST + 1)
            fronts.extend(map(front.part, parts) if len(parts) > 1 else [front])
        return None

    def _advance(self, front: _Front, visited: Visited) -> Work[_Front]:
        """One flow further on, without the positions that a bound rules out or that were met already."""
        allowed = []
        for batch in batches(front.crowd.size):
            parents, steps = Crowd(front.crowd.rows[batch], front.crowd.keys[batch]).steps_on()
            parents += batch.start
            spare = front.spare.take(parents, axis=0) - front.waste.take(steps, axis=0)
            # The columns' union has its sign bit set if any of them is negative.
            kept = np.flatnonzero(reduce(np.bitwise_or, spare.T) >= 0)
            allowed.append((parents.take(kept), steps.take(kept), spare.take(kept, axis=0)))
        parents, steps, spare = map(np.concatenate, zip(*allowed, strict=True))
        self.work += front.crowd.size
        yield
        # A position that was met with another number of flows left does not count as met.
        new = np.sort(visited.admit(front.crowd.keys_after(parents, steps) + np.uint64(front.left)))
        parents, steps = parents.take(new), steps.take(new)
        trail = (*front.trail, Links(parents.astype(np.int32), STEP_FLOW.take(steps).astype(np.uint8)))
        return _Front(front.crowd.after(parents, steps), front.left - 1, spare.take(new, axis=0), front.waste, trail)

    def _refit(self, front: _Front) -> Work[_Front]:
        sample = front.part(np.arange(0, front.crowd.size, front.crowd.size // _SAMPLE))
        bound = yield from Bound.fit(self._design, sample.crowd, np.exp(sample.spare.min(axis=1) * (_GROWTH / FLOW)))
        self.work += _FIT_WORK * len(set(self._design))
        spare = front.left * FLOW - bound.totals(front.crowd)
        return front._replace(
            spare=np.column_stack([spare, front.spare[:, :-1]]),
            waste=np.column_stack([bound.waste, front.waste[:, :-1]]),
        ).part(np.flatnonzero(spare >= 0))
