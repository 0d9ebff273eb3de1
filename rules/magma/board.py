"""The 5×5 board, its 96 flows, and what a flow does to a position."""

from typing import NamedTuple

SQUARES = tuple(file + rank for rank in "54321" for file in "abcde")
INDEX = {square: index for index, square in enumerate(SQUARES)}
CENTRE = INDEX["c3"]
# Once the gap is on one of these nine squares, no flow takes it off them.
INNER = tuple(INDEX[file + rank] for rank in "432" for file in "bcd")
GAP = "."


class Flow(NamedTuple):
    """The medium on ``source`` jumps into the ``gap``; then the one that it jumped goes to ``source``."""

    source: str
    gap: str

    @property
    def middle(self) -> str:
        """The square that is jumped, and so the next gap."""
        return SQUARES[(INDEX[self.source] + INDEX[self.gap]) // 2]

    def __str__(self) -> str:
        return f"{self.source}-{self.gap}"


def _is_jump(source: str, gap: str) -> bool:
    return source != gap and all(abs(ord(a) - ord(b)) in (0, 2) for a, b in zip(source, gap, strict=True))


_INTO = {gap: tuple(Flow(source, gap) for source in sorted(SQUARES) if _is_jump(source, gap)) for gap in SQUARES}
# Every flow, with the indices of its source, middle and gap.
PATHS = {flow: (INDEX[flow.source], INDEX[flow.middle], INDEX[gap]) for gap in SQUARES for flow in _INTO[gap]}


def flows_into(gap: str) -> tuple[Flow, ...]:
    """The flows that are legal while this square is the gap, in alphabetical order."""
    return _INTO[gap]


def gap_of(position: str) -> str:
    """The name of the open square."""
    return SQUARES[position.index(GAP)]


def after(position: str, flow: Flow) -> str:
    """The position that a flow leaves. The caller has checked that it is legal."""
    source, middle, gap = PATHS[flow]
    cells = list(position)
    cells[gap], cells[source], cells[middle] = cells[source], cells[middle], GAP
    return "".join(cells)


def before(position: str, flow: Flow) -> str:
    """The position from which a flow led to this one, whose gap is the flow's middle."""
    source, middle, gap = PATHS[flow]
    cells = list(position)
    cells[middle], cells[source], cells[gap] = cells[source], cells[gap], GAP
    return "".join(cells)


def is_solved(design: str, position: str) -> bool:
    """Whether every medium stands on its own colour, which leaves the gap on a square of the centre's colour."""
    return position.replace(GAP, design[CENTRE]) == design


def solved_position(design: str, gap: int = CENTRE) -> str:
    """The solved board that has its gap at this index."""
    return design[:gap] + GAP + design[gap + 1 :]
