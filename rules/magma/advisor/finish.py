"""Every position within a few flows of solved, found by searching backward. Both searches end when they meet it."""

from typing import NamedTuple, Self

import numpy as np

from rules.magma.advisor.crowd import FLOWS, STEP_FLOW, Array, Crowd, Work, distinct
from rules.magma.board import CENTRE, INNER, Flow, solved_position

REACH = 7


class Finish(NamedTuple):
    """The sorted keys of the positions that take exactly 0, 1, ... ``REACH`` flows."""

    shells: tuple[Array, ...]

    @classmethod
    def build(cls, design: str) -> Work[Self]:
        crowd = Crowd.of([solved_position(design, gap) for gap in INNER if design[gap] == design[CENTRE]])
        shells = [np.sort(crowd.keys)]
        while len(shells) <= REACH:
            parents, steps = crowd.steps_back()
            keys = crowd.keys_after(parents, steps)
            new = distinct(keys)
            new = new[~_among(keys[new], np.sort(np.concatenate(shells)))]
            shells.append(np.sort(keys[new]))
            if len(shells) <= REACH:
                crowd = crowd.after(parents[new], steps[new])
            yield
        return cls(tuple(shells))

    def within(self, keys: Array) -> Array:
        """Which of these positions take ``REACH`` flows or fewer."""
        found: Array = np.any([_among(keys, shell) for shell in self.shells], axis=0)
        return found

    def arrivals(self, keys: Array) -> Array:
        """Where the positions that take exactly ``REACH`` flows stand. A line from outside meets these first."""
        return np.flatnonzero(_among(keys, self.shells[REACH]))

    def line(self, crowd: Crowd, index: int) -> tuple[Flow, ...]:
        """The shortest line from a position that is within reach."""
        crowd = crowd.part(np.array([index]))
        distance = next(flows for flows, shell in enumerate(self.shells) if _among(crowd.keys, shell)[0])
        line = []
        for shell in reversed(self.shells[:distance]):
            parents, steps = crowd.steps_on()
            closer = np.flatnonzero(_among(crowd.keys_after(parents, steps), shell))[:1]
            line.append(FLOWS[STEP_FLOW[steps[closer[0]]]])
            crowd = crowd.after(parents[closer], steps[closer])
        return tuple(line)


def _among(keys: Array, ordered: Array) -> Array:
    if not len(ordered):
        return np.zeros(len(keys), bool)
    found: Array = ordered.take(ordered.searchsorted(keys), mode="clip") == keys
    return found
