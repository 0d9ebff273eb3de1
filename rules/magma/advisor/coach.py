"""Grades for the flows on offer, and the review of a game that has been played."""

from collections.abc import Sequence
from itertools import pairwise

from rules.magma.advisor.solution import Solution
from rules.magma.advisor.solver import KeepGoing, estimate
from rules.magma.board import Flow, after, flows_into, gap_of, is_solved


def grade(design: str, position: str, known: Sequence[Flow] = (), keep_going: KeepGoing = None) -> dict[Flow, Solution]:
    """For each legal flow, the best line found from the position that it leaves. A solved board has none.

    The first flow of ``known`` is graded no worse than the rest of that line. The effort is fixed and modest; once
    ``keep_going`` returns False, the flows that remain get only a first line.
    """
    if is_solved(design, position):
        return {}
    return {
        flow: estimate(design, after(position, flow), known[1:] if known and known[0] == flow else (), keep_going)
        for flow in flows_into(gap_of(position))
    }


def review(design: str, positions: Sequence[str], keep_going: KeepGoing = None) -> list[Solution]:
    """The best line found from each position of a game, in order, with the same effort as ``grade``.

    No flow seems to gain more than one, and a flow that the review itself advises gains exactly one. Neighbours that
    no flow joins, such as the two layers of Level-Up, are judged apart.
    """
    played = [_flow_between(*pair) for pair in pairwise(positions)]
    found = [estimate(design, position, (), keep_going) for position in positions[-1:]]
    for position, flow in zip(reversed(positions[:-1]), reversed(played), strict=True):
        found.append(estimate(design, position, (flow, *found[-1].line) if flow else (), keep_going))
    found.reverse()
    for index, flow in enumerate(played):
        if flow:
            earlier, later = found[index : index + 2]
            line = earlier.line[1:] if earlier.line[:1] == (flow,) else later.line
            found[index + 1] = Solution.of(line, max(later.at_least, earlier.at_least - 1))
    return found


def _flow_between(position: str, following: str) -> Flow | None:
    return next((flow for flow in flows_into(gap_of(position)) if after(position, flow) == following), None)
