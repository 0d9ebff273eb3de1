"""How promising a flow is: the tables that rank positions in the beam search.

For each colour a table holds, for every placing of its pieces and the gap, the share of all lines of about 14 flows
that bring that colour home. Were the colours independent, the product of the shares would be the share of lines
that solve the puzzle, so the sum of their logarithms is the score. This ranks better than the sum of each colour's
shortest distance, because a colour with many ways home is the likelier to share one with the others.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import ceil, comb
from typing import NamedTuple, Self

import numpy as np

from rules.magma.advisor.crowd import FLOWS_FROM, GAP_AFTER, GAP_BEFORE, MIDDLE, SOURCE, TARGET, Array, Work
from rules.magma.board import CENTRE, GAP, INNER

_LENGTHS = range(12, 17)
# The number of lines grows by this much with each flow.
_BRANCHING = 4.8
# Scores are bytes, in this many parts to one natural logarithm.
_PARTS = 10
NO_FLOW = 20_000


class _Band(NamedTuple):
    """Pieces of one colour that share a table: all of them, or an even part of a colour with too many."""

    colour: str
    members: slice
    size: int
    scores: Array
    """By gap and placing, the score after each of the eight slots' flows."""


class Guide(NamedTuple):
    """The tables of one design. A position is known to them by its *placings*, one number for each band."""

    bands: tuple[_Band, ...]
    base: Array

    @classmethod
    def build(cls, design: str, largest: int) -> Work[Self]:
        """Tables for at most ``largest`` pieces each, which may be up to five."""
        bands = []
        for colour in dict.fromkeys(design):
            count = design.count(colour) - (colour == design[CENTRE])
            parts = ceil(count / largest)
            tables: dict[int, Array] = {}
            for part in range(parts):
                size = len(range(part, count, parts))
                if size not in tables:
                    tables[size] = yield from _scores(design, colour, size)
                bands.append(_Band(colour, slice(part, None, parts), size, tables[size]))
        # Every table counts the lines that the gap's square allows, and that should be counted only once.
        lines = (yield from _scores(design, GAP, 0)).astype(np.int16)
        return cls(tuple(bands), np.where(FLOWS_FROM < 0, NO_FLOW, (1 - len(bands)) * lines).astype(np.int16))

    def perverse(self) -> "Guide":
        """The guide that prefers the positions farthest from solved."""
        bands = tuple(band._replace(scores=~band.scores) for band in self.bands)
        return Guide(bands, np.where(FLOWS_FROM < 0, NO_FLOW, -self.base).astype(np.int16))

    def placings(self, positions: Sequence[str]) -> Array:
        """A row for each band and a column for each position."""
        placings = np.empty((len(self.bands), len(positions)), np.uint16)
        for column, position in enumerate(positions):
            pieces = position.replace(GAP, "")
            for row, band in enumerate(self.bands):
                places = [place for place, colour in enumerate(pieces) if colour == band.colour][band.members]
                placings[row, column] = sum(comb(place, nth) for nth, place in enumerate(places, 1))
        return placings

    def scores(self, placings: Array, gaps: Array) -> Array:
        """For each position, the score after the flow in each of its eight slots. Lower is better."""
        total: Array = self.base.take(gaps, axis=0)
        for band, placing in zip(self.bands, placings, strict=True):
            total += band.scores.take(gaps * comb(24, band.size) + placing, axis=0)
        return total

    def after(self, placings: Array, parents: Array, flows: Array) -> Array:
        moved = placings.take(parents, axis=1)
        for band, placing in zip(self.bands, moved, strict=True):
            placing[:] = _moves(band.size).take(flows * comb(24, band.size) + placing)
        return moved


@cache
def _masks(size: int) -> Array:
    """Every placing of ``size`` pieces on the 24 squares other than the gap, as bits, in ascending order."""
    return np.sort(np.fromiter(map(sum, combinations([1 << place for place in range(24)], size)), np.int32))


def _squares(masks: Array, gap: int) -> Array:
    """Placings as bits of the whole board."""
    squares: Array = masks & ((1 << gap) - 1) | masks >> gap << (gap + 1)
    return squares


@cache
def _moves(size: int) -> Array:
    """By flow and placing, the placing that the flow leaves."""
    placed = {gap: _squares(_masks(size), gap) for gap in INNER}
    moves = np.empty((len(SOURCE), comb(24, size)), np.uint16)
    for flow, (source, middle, gap) in enumerate(zip(SOURCE.tolist(), MIDDLE.tolist(), TARGET.tolist(), strict=True)):
        bits = placed[gap]
        jumper, jumped = bits >> source & 1, bits >> middle & 1
        moves[flow] = placed[middle].searchsorted(bits ^ (jumper ^ jumped) << source ^ jumped << middle ^ jumper << gap)
    return moves


def _scores(design: str, colour: str, size: int) -> Work[Array]:
    moves = _moves(size)
    yield
    elsewhere = sum(1 << square for square in range(25) if design[square] != colour)
    # The lines of the present length that end with every piece on its colour and the gap on the centre's.
    lines = np.array(
        [(_squares(_masks(size), gap) & elsewhere == 0) & (design[gap] == design[CENTRE]) for gap in INNER], np.float32
    )
    share = np.zeros_like(lines)
    for length in range(1, _LENGTHS.stop):
        shorter, lines = lines, np.zeros_like(lines)
        for gap, next_gap, move in zip(GAP_BEFORE, GAP_AFTER, moves, strict=True):
            lines[gap] += shorter[next_gap].take(move)
        if length in _LENGTHS:
            share += lines / np.float32(_BRANCHING**length)
        yield
    cost = -_PARTS * np.log(share + np.float32(1e-30))
    score = (cost - cost.min()).clip(0, 255).round().astype(np.uint8)
    scores = np.zeros((9, moves.shape[1], 8), np.uint8)
    for gap, slot in np.argwhere(FLOWS_FROM >= 0):
        flow = FLOWS_FROM[gap, slot]
        scores[gap, :, slot] = score[GAP_AFTER[flow]].take(moves[flow])
    return scores.reshape(-1, 8)
