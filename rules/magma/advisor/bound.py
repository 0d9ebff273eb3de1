"""A true lower bound on the flows that a position needs: its total under prices that are checked in integers."""

from typing import NamedTuple, Self

import numpy as np

from rules.magma.advisor.crowd import EMPTY, PIECES, STEP_AFTER, STEP_BEFORE, STEP_SQUARES, Array, Crowd, Work
from rules.magma.advisor.prices import best_prices, possible_steps
from rules.magma.board import CENTRE, INNER

# Prices are whole numbers, this many to a flow.
FLOW = 1 << 14
# In flows, far above any useful price and far below what would overflow.
_DEAREST = 100
_SQUARE_STARTS = np.arange(25, dtype=np.uint16) * len(PIECES)


class Bound(NamedTuple):
    """No solved board totals more than nought, and no flow lowers a total by more than ``FLOW``."""

    prices: Array
    """By square and piece."""
    waste: Array
    """By step, how far short of ``FLOW`` it falls in lowering the total."""

    @classmethod
    def fit(cls, design: str, crowd: Crowd, weights: Array) -> Work[Self]:
        """A bound that is true of every position of the design, and highest for these, on a weighted average."""
        places = (crowd.cells + _SQUARE_STARTS).ravel()
        presence = np.bincount(places, np.repeat(weights / weights.sum(), 25), 25 * len(PIECES))
        prices = yield from best_prices(design, presence.reshape(25, -1))
        return cls.checked(design, prices)

    @classmethod
    def checked(cls, design: str, prices: Array) -> Self:
        """Make a true bound of any prices that are nought for a piece on its own colour."""
        prices = np.nan_to_num(prices).clip(-_DEAREST, _DEAREST)
        # Six prices make up a drop, so rounding can add three to it.
        scale = (FLOW - 3) / max(1.0, _drops(prices)[possible_steps(design)].max())
        whole = np.round(prices * scale).astype(np.int32)
        whole[:, EMPTY] -= max(whole[gap, EMPTY] for gap in INNER if design[gap] == design[CENTRE])
        return cls(whole, (FLOW - _drops(whole)).astype(np.int32))

    def totals(self, crowd: Crowd) -> Array:
        totals: Array = self.prices.take(crowd.cells + _SQUARE_STARTS).sum(axis=1, dtype=np.int32)
        return totals

    def flows(self, crowd: Crowd) -> Array:
        """How many flows each position needs at least."""
        return -(-self.totals(crowd) // FLOW)


def _drops(prices: Array) -> Array:
    drops: Array = (prices[STEP_SQUARES, STEP_BEFORE] - prices[STEP_SQUARES, STEP_AFTER]).sum(axis=1)
    return drops
