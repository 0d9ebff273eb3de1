"""Guesses where a strip goes next, from where it has been."""

from collections.abc import Sequence
from typing import NamedTuple

from hw.board import Board
from hw.sites import UNUSED
from magmaboard.workshop.places import cells, group_of, point


class Guess(NamedTuple):
    """A likely site. It is ``sure`` if its row has only one way on, and the last two places were guessed too."""

    site: str | None
    sure: bool = False


def guess(board: Board, path: Sequence[str]) -> Guess:
    """Return the place after those in ``path``, which is in the strip's order."""
    site, straight = _next(board, path)
    regular = len(path) > 2 and all(_next(board, path[:-back])[0] == path[-back] for back in (1, 2))
    return Guess(site, straight and regular)


def run_from(board: Board, site: str, taken: Sequence[str]) -> list[str]:
    """Return a light beside the board with those that follow it in its row, such as ``tally.1`` to ``tally.30``."""
    listed = _listed(board)
    if site not in listed or group_of(site) in ("cells", "borders"):
        return []
    run = [other for other in listed[listed.index(site) :] if group_of(other) == group_of(site)]
    return run if len(run) > 1 and not set(run) & set(taken) else []


def _listed(board: Board) -> list[str]:
    return [site for site in board.leds.sites if site != UNUSED] if board.leds else []


def _next(board: Board, path: Sequence[str]) -> tuple[str | None, bool]:
    """Return the likeliest place, and whether it is the only way on along the row."""
    listed = _listed(board)
    free = {point(board.shape, cell): cell for cell in cells(board.shape, [*board.sensed, *listed]) if cell not in path}
    trail = [point(board.shape, site) for site in path if group_of(site) == "cells"]
    if len(trail) < 2 or not free or group_of(path[-1]) != "cells":
        after = listed.index(path[-1]) + 1 if path and path[-1] in listed else 0
        return next((site for site in [*listed[after:], *listed] if site not in path), None), False
    (x, y), (dx, dy) = trail[-1], (trail[1][0] - trail[0][0], trail[1][1] - trail[0][1])
    # Rows run as the first one did, forwards or backwards.
    if onward := [free[p] for p in ((x + dx, y + dy), (x - dx, y - dy)) if p in free]:
        return onward[0], len(onward) == 1
    width = 3 if board.shape == "hex" else 1
    ends = [(a, b) for a, b in free if (a + dx, b + dy) not in free or (a - dx, b - dy) not in free]
    return free[min(ends or free, key=lambda p: width * (p[0] - x) ** 2 + (p[1] - y) ** 2)], False
