"""The chessboard's geometry. A set of squares is one integer, with a bit for each square in alphabetical order."""

from collections.abc import Iterator

SQUARES = tuple(file + rank for file in "abcdefgh" for rank in "12345678")
INDEX = {square: index for index, square in enumerate(SQUARES)}
EVERY = (1 << 64) - 1
_BELOW_TOP = 0x7F7F7F7F7F7F7F7F
_ABOVE_BOTTOM = 0xFEFEFEFEFEFEFEFE


def indices(mask: int) -> Iterator[int]:
    """The squares of a set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def names(mask: int) -> tuple[str, ...]:
    """The squares of a set by name, in alphabetical order."""
    return tuple(SQUARES[index] for index in indices(mask))


def touching(mask: int) -> int:
    """The squares that touch a square of the set by side or corner. Its own count only if they touch another."""
    along = (mask & _BELOW_TOP) << 1 | (mask & _ABOVE_BOTTOM) >> 1
    wide = along | mask
    return (along | wide << 8 | wide >> 8) & EVERY


def group(seed: int, occupied: int) -> int:
    """The occupied squares that are connected to the seed."""
    while True:
        tall = seed | (seed & _BELOW_TOP) << 1 | (seed & _ABOVE_BOTTOM) >> 1
        grown = (tall | tall << 8 | tall >> 8) & occupied
        if grown == seed:
            return seed
        seed = grown


def _ray(index: int, files: int, ranks: int) -> tuple[int, ...]:
    file, rank = divmod(index, 8)
    steps = ((file + files * step, rank + ranks * step) for step in range(1, 8))
    return tuple(8 * file + rank for file, rank in steps if 0 <= file < 8 and 0 <= rank < 8)


# For each square and each of the four lines through it: the squares behind it and those ahead, nearest first.
RAYS = tuple(
    tuple(
        (_ray(index, -files, -ranks), _ray(index, files, ranks)) for files, ranks in ((0, 1), (1, -1), (1, 0), (1, 1))
    )
    for index in range(64)
)


def between(first: str, last: str) -> tuple[str, ...]:
    """The squares from one end to the other, in alphabetical order, or none if no line joins them."""
    low, high = sorted((INDEX[first], INDEX[last]))
    if low == high:
        return (first,)
    for _, ahead in RAYS[low]:
        if high in ahead:
            return tuple(SQUARES[index] for index in (low, *ahead[: ahead.index(high) + 1]))
    return ()
