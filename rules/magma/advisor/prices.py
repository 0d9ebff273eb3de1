"""Prices for pieces on squares that make the lower bound as high as such prices can.

Give every piece, and the gap, a price on each square, so that a solved board costs nothing and no flow lowers the
total by more than one. A position's total is then a lower bound on its flows. The best prices for a position are a
linear programme, solved here by a primal-dual interior-point method. Its answer lies in the middle of the optimal
ones, which rules out more flows than a corner of them would. It need not be exact: ``Bound`` checks it in integers.
"""

import numpy as np

from rules.magma.advisor.crowd import (
    EMPTY,
    PIECES,
    STEP_AFTER,
    STEP_BEFORE,
    STEP_JUMPED,
    STEP_JUMPER,
    STEP_SQUARES,
    Array,
    Work,
    encode,
)
from rules.magma.board import CENTRE, INNER, solved_position

_ROUNDS = 40
# Close enough to the optimum, in flows.
_TOLERANCE = 0.05
_SIGNS = np.array([1.0, 1, 1, -1, -1, -1])


def possible_steps(design: str) -> Array:
    """The steps that this design has the pieces for."""
    held = np.bincount(encode(solved_position(design)), minlength=len(PIECES))
    return np.flatnonzero((held[STEP_JUMPER] > 0) & (held[STEP_JUMPED] > (STEP_JUMPER == STEP_JUMPED)))


def best_prices(design: str, presence: Array) -> Work[Array]:
    """Prices by square and piece. ``presence`` is the share of the positions at stake with each piece there."""
    steps = possible_steps(design)
    free = np.zeros((25, len(PIECES)), bool)
    free[:, STEP_JUMPER[steps]] = free[INNER, EMPTY] = True
    free[np.arange(25), encode(design)] = False
    rim_first = np.argsort(np.isin(free.nonzero()[0], INNER), kind="stable")
    squares, pieces = (axis[rim_first] for axis in free.nonzero())
    # One more unknown stands for every price that is held at nought.
    fixed = len(squares)
    unknown = np.full(free.shape, fixed)
    unknown[squares, pieces] = np.arange(fixed)
    drops = np.hstack([unknown[STEP_SQUARES[steps], held[steps]] for held in (STEP_BEFORE, STEP_AFTER)])
    homes = np.array([[unknown[gap, EMPTY], *[fixed] * 5] for gap in INNER if design[gap] == design[CENTRE]])
    limits = np.concatenate([np.ones(len(drops)), np.zeros(len(homes))])
    # To start strictly inside the limits, price the gap a little below nought everywhere.
    start = np.where(pieces == EMPTY, -1.0, 0.0)
    prices = np.zeros(free.shape)
    terms = np.vstack([drops, homes])
    prices[squares, pieces] = yield from _maximise(presence[squares, pieces], terms, limits, start, int(free[0].sum()))
    return prices


def _maximise(worth: Array, terms: Array, limits: Array, point: Array, block: int) -> Work[Array]:
    """Maximise ``worth @ point`` while each row of ``terms``, its first three less its last three, keeps its limit."""
    size = len(point) + 1
    pairs = (terms[:, :, None] * size + terms[:, None, :]).ravel()

    def rows(values: Array) -> Array:
        sums: Array = (np.append(values, 0).take(terms) * _SIGNS).sum(axis=1)
        return sums

    duals = np.full(len(terms), 30 / len(terms))
    for _ in range(_ROUNDS):
        slack = limits - rows(point)
        if (distance := float((duals * slack).sum())) < _TOLERANCE:
            break
        aim, weights = 0.3 * distance / len(terms), duals / slack
        curvature: Array = np.bincount(pairs, np.outer(weights, np.outer(_SIGNS, _SIGNS)).ravel(), size * size)
        push = np.bincount(terms.ravel(), np.outer(aim / slack, _SIGNS).ravel(), size)
        curvature[:: size + 1] += 1e-6
        move = _solve(curvature.reshape(size, size)[:-1, :-1], worth - push[:-1], block)
        used = rows(move)
        dual_move = aim / slack - duals + weights * used
        point = point + _stride(slack, -used) * move
        duals = duals + _stride(duals, dual_move) * dual_move
        yield
    return point


def _solve(matrix: Array, wanted: Array, block: int) -> Array:
    """Solve a symmetric system that begins with ``block`` unknowns for each rim square.

    No flow touches two rim squares, so each is eliminated by itself. That also keeps every product small enough for
    OpenBLAS to use one thread: on a busy machine its threads wait for each other and take a hundred times as long.
    """
    rim, each = 16 * block, np.arange(16)
    own = matrix[:rim, :rim].reshape(16, block, 16, block)[each, :, each]
    across = np.column_stack([matrix[:, rim:], wanted])
    ties = across[:rim].reshape(16, block, across.shape[1])
    eliminated = np.linalg.inv(own) @ ties
    rest = across[rim:] - (ties[:, :, :-1].transpose(0, 2, 1) @ eliminated).sum(axis=0)
    inner = np.linalg.solve(rest[:, :-1], rest[:, -1])
    return np.append(eliminated[:, :, -1] - eliminated[:, :, :-1] @ inner, inner)


def _stride(values: Array, change: Array) -> float:
    """How much of a change keeps all the values well above nought."""
    return 0.9 / max(0.9, float((-change / values).max()))
