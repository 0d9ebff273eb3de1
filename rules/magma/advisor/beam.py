"""The beam search: it keeps only the most promising positions at each depth, so it finds short lines, unproved."""

from collections.abc import Sequence
from random import Random

import numpy as np

from rules.magma.advisor.crowd import FLOWS_FROM, STEP_FLOW, Array, Crowd, Visited, Work, batches, joined
from rules.magma.advisor.finish import REACH, Finish
from rules.magma.advisor.guide import NO_FLOW, Guide
from rules.magma.advisor.openings import Links, Opening, entering, retrace
from rules.magma.board import Flow

# The most that a careless search misjudges a score by.
_CARELESSNESS = 16


class Beam:
    """One search from openings that are all out of the finish's reach. With ``rng`` its judgement wavers."""

    def __init__(self, guide: Guide, finish: Finish, width: int, rng: Random | None = None) -> None:
        self._guide, self._finish, self._width, self._rng = guide, finish, width, rng
        self._visited = Visited(max(8 * width, 4096))
        self._crowd = Crowd.of([])
        self._placings = guide.placings([])
        self._trail = [Links(np.empty(0, np.int32), np.empty(0, np.uint8))]

    def search(self, openings: Sequence[Opening], at_least: int, at_most: int) -> Work[tuple[Flow, ...] | None]:
        """A line of ``at_most`` flows or fewer, if one is found. None is shorter than ``at_least``."""
        for depth in range(at_most - REACH):
            self._take_up(*entering(openings, depth))
            chosen = yield from self._choose()
            yield from self._advance(chosen)
            if depth + 1 + REACH >= at_least and len(arrivals := self._finish.arrivals(self._crowd.keys)):
                return retrace(self._trail, arrivals[0], openings) + self._finish.line(self._crowd, arrivals[0])
        return None

    def wander(self, position: str, flows: int) -> Work[tuple[Flow, ...] | None]:
        """A line of this many flows to the position that the guide likes best, unless it runs out of new ones."""
        start = [Opening((), position)]
        self._take_up(*entering(start, 0))
        for left in reversed(range(flows)):
            if not left:
                self._width, self._visited = 1, Visited(1)
            chosen = yield from self._choose()
            yield from self._advance(chosen)
        return retrace(self._trail, 0, start) if self._crowd.size else None

    def _take_up(self, positions: list[str], links: Links) -> None:
        if positions:
            self._crowd = joined([self._crowd, Crowd.of(positions)])
            self._placings = np.hstack([self._placings, self._guide.placings(positions)])
            self._trail[-1] = Links(*map(np.concatenate, zip(self._trail[-1], links, strict=True)))

    def _choose(self) -> Work[Array]:
        """The best flows, each as eight times its position's index plus its slot."""
        gaps = self._crowd.gaps
        scores = np.empty((len(gaps), 8), np.int16)
        for batch in batches(len(gaps)):
            scores[batch] = self._guide.scores(self._placings[:, batch], gaps[batch])
            yield
        flat = scores.ravel()
        if self._rng:
            flat += np.frombuffer(self._rng.randbytes(len(flat)), np.uint8) % _CARELESSNESS
        cut = NO_FLOW // 2
        if len(flat) > self._width:
            cut = min(cut, np.partition(flat, self._width)[self._width])
        # Ties at the cut may be very many, and must not crowd out anything better.
        better = np.flatnonzero(flat < cut)
        return np.concatenate([better, np.flatnonzero(flat == cut)[: self._width - len(better)]])

    def _advance(self, chosen: Array) -> Work[None]:
        crowd, parents = self._crowd, chosen >> 3
        steps = crowd.steps(parents, FLOWS_FROM.take(crowd.gaps.take(parents) * 8 + (chosen & 7)))
        yield
        new = self._visited.admit(crowd.keys_after(parents, steps))
        parents, steps = parents.take(new), steps.take(new)
        flows = STEP_FLOW.take(steps)
        self._trail.append(Links(parents.astype(np.int32), flows.astype(np.uint8)))
        yield
        moved = Crowd(np.empty((len(new), crowd.rows.shape[1]), np.uint8), np.empty(len(new), np.uint64))
        placings = np.empty((len(self._placings), len(parents)), np.uint16)
        for batch in batches(len(parents)):
            moved.rows[batch], moved.keys[batch] = crowd.after(parents[batch], steps[batch])
            placings[:, batch] = self._guide.after(self._placings, parents[batch], flows[batch])
            yield
        self._crowd, self._placings = moved, placings
