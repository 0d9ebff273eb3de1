"""What a search answers, and how hard it tries."""

from typing import NamedTuple

from rules.magma.board import Flow

# Any position within this many flows of solved is proved, whatever that takes: it is never much.
ALWAYS_PROVED = 14


class Solution(NamedTuple):
    """A line that solves a position. No line is shorter than ``at_least``; ``proved`` means that it is that short."""

    line: tuple[Flow, ...]
    at_least: int
    proved: bool

    @classmethod
    def of(cls, line: tuple[Flow, ...], at_least: int) -> "Solution":
        return cls(line, at_least, at_least == len(line))


class Round(NamedTuple):
    """One round of a search: a beam of this width, then a proof until its work, in positions, comes to this much."""

    width: int
    work: float
