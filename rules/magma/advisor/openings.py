"""The ways in which a gap on the rim can reach the inner nine squares, where the array searches take over.

While it stays on the rim the gap shuffles one side's five squares, so there are few enough to list them all.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.magma.advisor.crowd import FLOWS, Array
from rules.magma.board import GAP, INNER, Flow, after, flows_into, gap_of, is_solved


class Opening(NamedTuple):
    """A shortest line to a position that has an inner gap or is solved."""

    line: tuple[Flow, ...]
    position: str


class Links(NamedTuple):
    """How the positions at one depth of a search were reached: from which of the depth before, by which flow.

    A negative parent, ``~n``, says that the position is the search's nth opening.
    """

    parents: Array
    flows: Array


def openings(design: str, position: str) -> list[Opening]:
    """Every opening from this position, shortest first. A gap that is already inside has just the empty one."""
    found, seen, queue = [], {position}, [Opening((), position)]
    for line, here in queue:
        if here.index(GAP) in INNER or is_solved(design, here):
            found.append(Opening(line, here))
            continue
        for flow in flows_into(gap_of(here)):
            if (there := after(here, flow)) not in seen:
                seen.add(there)
                queue.append(Opening((*line, flow), there))
    return found


def retrace(trail: Sequence[Links], index: int, starts: Sequence[Opening]) -> tuple[Flow, ...]:
    """The whole line to the position at ``index`` in the last depth of a search's trail."""
    backward = []
    for parents, flows in reversed(trail):
        if parents[index] < 0:
            break
        backward.append(FLOWS[flows[index]])
        index = parents[index]
    return (*starts[~parents[index]].line, *reversed(backward))


def entering(starts: Sequence[Opening], depth: int) -> tuple[list[str], Links]:
    """The positions that a search takes up at this depth, and their links."""
    chosen = [index for index, start in enumerate(starts) if len(start.line) == depth]
    links = Links(~np.array(chosen, np.int32), np.zeros(len(chosen), np.uint8))
    return [starts[index].position for index in chosen], links
