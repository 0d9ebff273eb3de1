"""What a board holds in store for each colour, kept up to date move by move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.alchemy.board import Board, Row, loose_parts
from rules.alchemy.squares import INDEX, RAYS, SQUARES, indices, touching
from rules.pyramids import SIZES

# Every three squares in a line, and for each square those that pass through it.
_TRIPLES = tuple((index, *ahead[:2]) for index in range(64) for _, ahead in RAYS[index] if len(ahead) >= 2)
_THROUGH = tuple(tuple(triple for triple in _TRIPLES if index in triple) for index in range(64))
# The promise of three squares that hold one pyramid, by the pips still wanted: about the odds that two more bring them.
_PROMISE = {3: 0.9, 4: 0.67, 5: 0.35, 6: 0.13}
# Two pyramids too small for a row of three can still start a row of four.
_PAIR_PROMISE = 0.35


class Gap(NamedTuple):
    """An empty square where a piece of at least ``pips`` would complete a row. Both places are sets of squares."""

    square: int
    row: int
    colour: str
    pips: int


@dataclass(frozen=True, slots=True)
class Outlook:
    """A board with its rows that lack one piece, and each colour's room to start more."""

    board: Board
    colours: str
    gaps: list[Gap]
    room: dict[str, float]

    @classmethod
    def of(cls, board: Board, colours: str) -> "Outlook":
        """Survey a whole board."""
        gaps: list[Gap] = []
        for colour in colours:
            gaps += _gaps(board, colour, indices(touching(board.squares_of(colour)) & ~board.occupied))
        room = dict.fromkeys(colours, 0.0)
        _add_room(room, board, _TRIPLES, 1)
        return cls(board, colours, gaps, room)

    def after(self, index: int, piece: str, take: Row | None) -> "Outlook":
        """The outlook after a turn. Without a take, only the lines through the new piece are looked at again."""
        board = self.board.placed(SQUARES[index], piece)
        if take:
            return Outlook.of(board.without(take), self.colours)
        square = 1 << index
        gaps = [gap for gap in self.gaps if gap.square != square]
        gaps += (gap for gap in _gaps(board, piece[0], _run_ends(board, index)) if gap.row & square)
        room = dict(self.room)
        _add_room(room, self.board, _THROUGH[index], -1)
        _add_room(room, board, _THROUGH[index], 1)
        return Outlook(board, self.colours, gaps, room)

    def lively(self, colour: str) -> int:
        """The squares that matter for a piece of a colour: those that take, block or free a row, or pair the colour."""
        cells, occupied = self.board.cells, self.board.occupied
        squares = 0
        for mask in (*self.openings().values(), *self.releases().values()):
            squares |= mask
        for index in indices(self.board.squares_of(colour)):
            for triple in _THROUGH[index]:
                if all(colour in cells[other] or not cells[other] for other in triple):
                    squares |= sum(1 << other for other in triple)
        return squares & ~occupied

    def takes(self, piece: str) -> int:
        """The squares where a piece would make or free a removable row."""
        return sum(1 << INDEX[square] for square in self.board.chances(piece))

    def openings(self) -> dict[str, int]:
        """For each piece, the squares where it would complete a removable row. Pieces with none are left out."""
        occupied, connection = self.board.occupied, self.board.connection
        openings: dict[str, int] = {}
        for square, row, colour, pips in self.gaps:
            if not openings.get(f"{colour}{pips}", 0) & square and not loose_parts(row, occupied, connection):
                for size in range(pips, len(SIZES) + 1):
                    piece = f"{colour}{size}"
                    openings[piece] = openings.get(piece, 0) | square
        return openings

    def releases(self) -> dict[str, int]:
        """For each colour with a pinned row, the squares where any piece would free it."""
        releases: dict[str, int] = {}
        for row in self.board.rows:
            if squares := self.board.freeing(row):
                releases[row.colour] = releases.get(row.colour, 0) | squares
        return releases


def _gaps(board: Board, colour: str, squares: Iterable[int]) -> Iterator[Gap]:
    for index in squares:
        for row in board.rows_made(index, f"{colour}3"):
            yield Gap(1 << index, row.mask, colour, max(1, 3 - (row.pips - board.min_pips)))


def _run_ends(board: Board, index: int) -> Iterator[int]:
    """The empty squares that end the runs of one colour through a pyramid."""
    cells = board.cells
    colour = cells[index][0]
    for line in RAYS[index]:
        for ray in line:
            for other in ray:
                if colour not in cells[other]:
                    if not cells[other]:
                        yield other
                    break


def _add_room(room: dict[str, float], board: Board, triples: Iterable[tuple[int, ...]], sign: int) -> None:
    cells = board.cells
    for first, second, third in triples:
        held = cells[first] + cells[second] + cells[third]
        if len(held) == 2:
            room[held[0]] += sign * _PROMISE[board.min_pips - int(held[1])]
        elif len(held) == 4 and held[0] == held[2]:
            room[held[0]] += sign * _PAIR_PROMISE
