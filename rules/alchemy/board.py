"""The pyramids on the chessboard: the rows that they make, and which of those the connection rule lets go."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.alchemy.squares import EVERY, INDEX, RAYS, SQUARES, group, indices, names, touching

SHORTEST_ROW = 3
CONNECTIONS = ("neighbour", "group")


@dataclass(frozen=True, slots=True, order=True)
class Row:
    """Three or more adjacent pyramids of one colour in a line, with enough pips. ``str`` gives its ends: ``a1-c1``."""

    mask: int
    colour: str
    pips: int

    @property
    def squares(self) -> tuple[str, ...]:
        """Its squares, from end to end in alphabetical order."""
        return names(self.mask)

    @property
    def ends(self) -> tuple[str, str]:
        """The two squares that name it."""
        return SQUARES[(self.mask & -self.mask).bit_length() - 1], SQUARES[self.mask.bit_length() - 1]

    def __str__(self) -> str:
        return "-".join(self.ends)


@dataclass(frozen=True, slots=True)
class Pin:
    """A row that must stay, and the squares of the pyramids that taking it would cut off."""

    row: Row
    by: tuple[str, ...]


def loose_parts(row: int, occupied: int, connection: str) -> list[int]:
    """What taking a row would leave unconnected: nothing if it may go.

    These are the lone pyramids under the neighbour rule, and all parts of the split group under the group rule.
    Either way, one more pyramid frees the row exactly if it touches every part.
    """
    rest = occupied & ~row
    beside = touching(row) & rest
    if connection == "neighbour":
        alone = beside & ~touching(rest)
        return [1 << index for index in indices(alone)] if alone else []
    parts = []
    while beside:
        parts.append(group(beside & -beside, rest))
        beside &= ~parts[-1]
    return parts if len(parts) > 1 else []


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    """The pyramids in play, under a game's house options. It never changes."""

    min_pips: int = 7
    connection: str = "neighbour"
    cells: tuple[str, ...] = ("",) * 64
    """The piece on each square in alphabetical order, or empty text."""
    occupied: int = field(default=0, compare=False)
    rows: tuple[Row, ...] = field(default=(), compare=False)
    """Every row that stands, removable or not."""

    def __repr__(self) -> str:
        return f"Board({self.pieces()})"

    def __getitem__(self, square: str) -> str | None:
        return self.cells[INDEX[square]] or None

    @property
    def full(self) -> bool:
        """Whether no square is empty."""
        return self.occupied == EVERY

    def pieces(self) -> dict[str, str]:
        """The piece on each occupied square."""
        return {square: piece for square, piece in zip(SQUARES, self.cells, strict=True) if piece}

    def empty(self) -> tuple[str, ...]:
        """The squares that hold nothing."""
        return names(EVERY ^ self.occupied)

    def placed(self, square: str, piece: str) -> "Board":
        """The board with a piece put on an empty square."""
        index = INDEX[square]
        cells = (*self.cells[:index], piece, *self.cells[index + 1 :])
        rows = (*self.rows, *self.rows_made(index, piece))
        return Board(self.min_pips, self.connection, cells, self.occupied | 1 << index, rows)

    def without(self, row: Row) -> "Board":
        """The board with a row lifted off."""
        cells = list(self.cells)
        for index in indices(row.mask):
            cells[index] = ""
        rows = tuple(other for other in self.rows if not other.mask & row.mask)
        return Board(self.min_pips, self.connection, tuple(cells), self.occupied & ~row.mask, rows)

    def pins(self) -> tuple[Pin, ...]:
        """The rows that the connection rule holds. Of a split group, all but the largest part count as cut off."""
        pins = []
        for row in sorted(self.rows):
            if parts := loose_parts(row.mask, self.occupied, self.connection):
                if self.connection == "group":
                    parts.remove(max(parts, key=int.bit_count))
                pins.append(Pin(row, names(sum(parts))))
        return tuple(pins)

    def offers(self, square: str, piece: str) -> tuple[Row, ...]:
        """The rows that become removable when a piece is put on an empty square."""
        return self._offers(1 << INDEX[square], piece).get(square, ())

    def chances(self, piece: str) -> dict[str, tuple[Row, ...]]:
        """Each square where a piece would make or free a removable row, with those rows."""
        return self._offers(EVERY, piece)

    def squares_of(self, colour: str) -> int:
        """The set of squares that hold a colour."""
        return sum(1 << index for index, piece in enumerate(self.cells) if colour in piece)

    def freeing(self, row: Row) -> int:
        """The set of empty squares where any piece would free a pinned row. A removable row has none."""
        parts = loose_parts(row.mask, self.occupied, self.connection)
        squares = ~self.occupied if parts else 0
        for part in parts:
            squares &= touching(part)
        return squares

    def _offers(self, among: int, piece: str) -> dict[str, tuple[Row, ...]]:
        among &= touching(self.occupied) & ~self.occupied
        found: dict[int, list[Row]] = {}
        for index in indices(among):
            for row in self.rows_made(index, piece):
                if not loose_parts(row.mask, self.occupied, self.connection):
                    found.setdefault(index, []).append(row)
        for row in self.rows:
            for index in indices(self.freeing(row) & among):
                found.setdefault(index, []).append(row)
        return {SQUARES[index]: tuple(sorted(found[index])) for index in sorted(found)}

    def rows_made(self, index: int, piece: str) -> Iterator[Row]:
        """Every stretch through an empty square that the piece would turn into a row."""
        colour, cells = piece[0], self.cells
        for behind, ahead in RAYS[index]:
            if (behind and colour in cells[behind[0]]) or (ahead and colour in cells[ahead[0]]):
                tails = self._stretches(ahead, colour)
                for head, head_pips in self._stretches(behind, colour):
                    for tail, tail_pips in tails:
                        mask, pips = head | 1 << index | tail, head_pips + int(piece[1]) + tail_pips
                        if pips >= self.min_pips and mask.bit_count() >= SHORTEST_ROW:
                            yield Row(mask, colour, pips)

    def _stretches(self, ray: tuple[int, ...], colour: str) -> list[tuple[int, int]]:
        """The squares and pips of the first none, one, two... pyramids along a ray, while the colour lasts."""
        mask = pips = 0
        stretches = [(0, 0)]
        for index in ray:
            piece = self.cells[index]
            if colour not in piece:
                break
            mask |= 1 << index
            pips += int(piece[1])
            stretches.append((mask, pips))
        return stretches
