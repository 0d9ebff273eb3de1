"""Many positions at once, as arrays, and the 40 flows of a gap that is on the inner nine squares.

A *step* is a flow together with the colours of the two pieces that it moves, as one number. Whatever a flow does
to a position's cells, key or cost is then a look-up by step, the same forward and backward.
"""

from collections.abc import Generator, Sequence
from random import Random
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from rules.magma.board import GAP, INNER, PATHS
from rules.pyramids import COLOURS

Array = NDArray[Any]
_Result = TypeVar("_Result")
# Long work is a generator that pauses every few milliseconds, so that its caller can give up between pauses.
Work = Generator[None, None, _Result]
# How many positions are handled between pauses: enough to hide NumPy's overhead, few enough to stay in the cache.
BATCH = 8192

PIECES = "".join(COLOURS) + GAP
EMPTY = PIECES.index(GAP)
FLOWS = tuple(flow for flow, (_, _, gap) in PATHS.items() if gap in INNER)
SOURCE, MIDDLE, TARGET = np.array([PATHS[flow] for flow in FLOWS]).T
# Gaps are numbered 0 to 8, in the order of INNER.
GAP_BEFORE: Array = np.array([INNER.index(square) for square in TARGET])
GAP_AFTER: Array = np.array([INNER.index(square) for square in MIDDLE])

STEP_FLOW, STEP_JUMPER, STEP_JUMPED = np.indices((len(FLOWS), EMPTY, EMPTY)).reshape(3, -1)
# The three squares that each step touches, and what stands on them before and after it.
STEP_SQUARES = np.stack([SOURCE, MIDDLE, TARGET], axis=1)[STEP_FLOW]
STEP_BEFORE = np.stack([STEP_JUMPER, STEP_JUMPED, np.full_like(STEP_FLOW, EMPTY)], axis=1)
STEP_AFTER = np.roll(STEP_BEFORE, -1, axis=1)

# A row holds the 25 squares, then the gap's number, and is padded to a length that NumPy copies quickly.
_ROW, _GAP_CELL = 32, 25
_CODES = np.frombuffer(Random(0).randbytes(25 * len(PIECES) * 8), "<u8").reshape(25, -1)
_KEY_CHANGE = np.bitwise_xor.reduce(_CODES[STEP_SQUARES, STEP_BEFORE] ^ _CODES[STEP_SQUARES, STEP_AFTER], axis=1)


def _row_changes() -> Array:
    changes = np.zeros((len(STEP_FLOW), _ROW), np.uint8)
    np.put_along_axis(changes, STEP_SQUARES, STEP_BEFORE ^ STEP_AFTER, axis=1)
    changes[:, _GAP_CELL] = (GAP_BEFORE ^ GAP_AFTER)[STEP_FLOW]
    return changes


def _slots(gap_of_flow: Array) -> Array:
    slots = np.full((9, 8), -1)
    for gap in range(9):
        flows = np.flatnonzero(gap_of_flow == gap)
        slots[gap, : len(flows)] = flows
    return slots


_ROW_CHANGE = _row_changes()
# For each gap, the flows that start (or end) with it, padded to eight with -1.
FLOWS_FROM, _FLOWS_TO = _slots(GAP_BEFORE), _slots(GAP_AFTER)


def finished(work: Work[_Result]) -> _Result:
    """Do the work without a pause."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: _Result = end.value
        return result


def encode(letters: str) -> Array:
    """A design or position as numbers."""
    return np.array([PIECES.index(letter) for letter in letters], np.uint8)


class Crowd(NamedTuple):
    """Positions whose gaps are on inner squares, each with a 64-bit hash as its key."""

    rows: Array
    keys: Array

    @classmethod
    def of(cls, positions: Sequence[str]) -> Self:
        rows = np.zeros((len(positions), _ROW), np.uint8)
        for row, position in zip(rows, positions, strict=True):
            row[:25] = encode(position)
            row[_GAP_CELL] = INNER.index(position.index(GAP))
        return cls(rows, np.bitwise_xor.reduce(_CODES[np.arange(25), rows[:, :25]], axis=1))

    @property
    def size(self) -> int:
        return len(self.keys)

    @property
    def cells(self) -> Array:
        return self.rows[:, :25]

    @property
    def gaps(self) -> Array:
        return self.rows[:, _GAP_CELL].astype(np.intp)

    def part(self, indices: Array) -> "Crowd":
        return Crowd(self.rows.take(indices, axis=0), self.keys.take(indices))

    def steps(self, parents: Array, flows: Array) -> Array:
        """The step that each of these flows is, when made in its parent position."""
        return self._steps(parents, flows, SOURCE, MIDDLE)

    def steps_on(self) -> tuple[Array, Array]:
        """Every legal flow of every position, as (parents, steps)."""
        parents, flows = self._fan(FLOWS_FROM)
        return parents, self.steps(parents, flows)

    def steps_back(self) -> tuple[Array, Array]:
        """Every flow that can have led to each position, as (parents, steps)."""
        parents, flows = self._fan(_FLOWS_TO)
        return parents, self._steps(parents, flows, TARGET, SOURCE)

    def keys_after(self, parents: Array, steps: Array) -> Array:
        keys: Array = self.keys.take(parents) ^ _KEY_CHANGE.take(steps)
        return keys

    def after(self, parents: Array, steps: Array) -> "Crowd":
        """The positions at the other end of these steps."""
        rows = self.rows.take(parents, axis=0)
        rows ^= _ROW_CHANGE.take(steps, axis=0)
        return Crowd(rows, self.keys_after(parents, steps))

    def _fan(self, slots: Array) -> tuple[Array, Array]:
        flows = slots.take(self.gaps, axis=0).ravel()
        used = np.flatnonzero(flows >= 0)
        return used >> 3, flows.take(used)

    def _steps(self, parents: Array, flows: Array, jumper_on: Array, jumped_on: Array) -> Array:
        starts = parents * _ROW
        pair = self.rows.take(starts + jumper_on.take(flows)) * EMPTY + self.rows.take(starts + jumped_on.take(flows))
        steps: Array = flows * EMPTY**2 + pair
        return steps


def joined(crowds: Sequence[Crowd]) -> Crowd:
    return Crowd(np.concatenate([crowd.rows for crowd in crowds]), np.concatenate([crowd.keys for crowd in crowds]))


def batches(count: int) -> list[slice]:
    return [slice(start, start + BATCH) for start in range(0, count, BATCH)]


def distinct(keys: Array) -> Array:
    """Where each key first stands, roughly in the keys' order. Very rarely a repeat slips through."""
    # Sorting with the index in the low bits is several times quicker than argsort, and the same on every machine.
    low = np.uint64((1 << len(keys).bit_length()) - 1)
    order: Array = (np.sort(keys & ~low | np.arange(len(keys), dtype=np.uint64)) & low).astype(np.intp)
    ordered = keys.take(order)
    first = np.ones(len(keys), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return order.compress(first)


class Visited:
    """The keys met lately. It may forget one, which costs only time, but never invents one."""

    def __init__(self, room: int) -> None:
        bits = min(room.bit_length(), 20)
        self._keys = np.zeros(1 << bits, np.uint64)
        self._shift = np.uint64(64 - bits)

    def admit(self, keys: Array) -> Array:
        """Where the new keys stand, one index for each. They now count as met."""
        first = distinct(keys)
        keys = keys.take(first)
        slots = (keys >> self._shift).astype(np.intp)
        new = self._keys.take(slots) != keys
        self._keys[slots] = keys
        return first.compress(new)
