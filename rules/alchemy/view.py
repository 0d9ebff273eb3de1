"""What one seat may know. A view has no place for another seat's objective or for the order of the bag."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.alchemy.board import Board
from rules.alchemy.moves import Place

Waiting = Literal["draw", "place", "claim"]


def lacking(objective: Iterable[str], towers: Iterable[str]) -> tuple[str, ...]:
    """The colours of an objective's pieces for which towers are still wanted."""
    return tuple((Counter(piece[0] for piece in objective) - Counter(towers)).elements())


def placements(board: Board, piece: str) -> list[Place]:
    """Every way to play a piece: on each empty square, with no take and with each row on offer."""
    chances = board.chances(piece)
    return [
        Place(square, take)
        for square in board.empty()
        for take in (None, *(row.ends for row in chances.get(square, ())))
    ]


@dataclass(frozen=True, slots=True)
class View:
    """A game as one seat sees it. Seats count from 1, so a seat's entry in a tuple is at ``seat - 1``."""

    seat: int
    turn: int
    waiting: Waiting | None
    colours: str
    board: Board
    hands: tuple[tuple[str, ...], ...]
    towers: tuple[tuple[str, ...], ...]
    objective: tuple[str, ...] | None
    """This seat's three secret pieces, or None if they came from the real bag."""
    unseen: tuple[str, ...]
    """The pieces that may be in the bag or in an objective unknown to this seat, in standard order."""
    in_bag: int

    @property
    def needs(self) -> tuple[str, ...] | None:
        """The colours in which this seat still lacks towers, if its objective is known."""
        return None if self.objective is None else lacking(self.objective, self.towers[self.seat - 1])
