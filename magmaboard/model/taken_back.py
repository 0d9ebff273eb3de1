"""The moves that have been taken back, as a tree: playing something else in their place loses none of them."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

TakenBack = dict[str, list[str]]
"""For each point of a game, under its ``point_after``, the moves that were taken back there, the latest first."""


def point_after(moves: Iterable[str]) -> str:
    """Return a short name for the point that these moves lead to."""
    return blake2b("".join(f"{move}\n" for move in moves).encode(), digest_size=6).hexdigest()


def with_moves(taken_back: TakenBack, moves: Sequence[str], kept: int) -> TakenBack:
    """Return the tree with all of a game's moves added but for the first ``kept``."""
    more = dict(taken_back)
    for number in range(kept, len(moves)):
        point = point_after(moves[:number])
        more[point] = list(dict.fromkeys([moves[number], *more.get(point, ())]))
    return more


def moves_after(taken_back: TakenBack, moves: Iterable[str]) -> list[str]:
    """Return the moves that were taken back just after these, the latest first."""
    return taken_back.get(point_after(moves), []) if taken_back else []
