"""The search of one position: beams shorten the line from above while the proof raises the bound from below."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from rules.magma.advisor.beam import Beam
from rules.magma.advisor.bound import Bound
from rules.magma.advisor.crowd import Crowd, Work, finished
from rules.magma.advisor.finish import REACH, Finish
from rules.magma.advisor.guide import Guide
from rules.magma.advisor.openings import Opening, openings
from rules.magma.advisor.proof import Proof
from rules.magma.advisor.solution import ALWAYS_PROVED, Round, Solution
from rules.magma.board import Flow, is_solved

# Pieces to a table: the rough guide is ready at once, and the fine one ranks much better.
_ROUGH, _FINE = 3, 5
# A beam that has gone this far has lost its way, and a wider one is tried.
_LONGEST = 120
_SCRAMBLE_WIDTH = 100


class _Tables:
    """One design's tables, each built when it is first needed. A build that is given up leaves nothing behind."""

    def __init__(self, design: str) -> None:
        self._design = design
        self._finish: Finish | None = None
        self._guides: dict[int, Guide] = {}

    def finish(self) -> Work[Finish]:
        if self._finish is None:
            self._finish = yield from Finish.build(self._design)
        return self._finish

    def guide(self, largest: int) -> Work[Guide]:
        if largest not in self._guides:
            self._guides[largest] = yield from Guide.build(self._design, largest)
        return self._guides[largest]


@lru_cache(maxsize=2)
def _tables(design: str) -> _Tables:
    return _Tables(design)


def farthest(design: str, position: str, flows: int, rng: Random) -> tuple[Flow, ...] | None:
    """A line of this many flows that ends far from solved, unless the design has too few positions to wander in."""
    tables = _tables(design)
    beam = Beam(finished(tables.guide(_ROUGH)).perverse(), finished(tables.finish()), _SCRAMBLE_WIDTH, rng)
    return finished(beam.wander(position, flows))


class Search:
    """What is known of an unsolved position. ``solution`` is None only until there is a first line."""

    def __init__(self, design: str, position: str, known: tuple[Flow, ...]) -> None:
        self._design, self._position, self._tables = design, position, _tables(design)
        self._line, self._at_least = known, 1
        self._openings: list[Opening] = []

    @property
    def solution(self) -> Solution | None:
        return Solution.of(self._line, self._at_least) if self._line else None

    def run(self, first_width: int, rounds: Sequence[Round], rng: Random | None = None) -> Work[None]:
        """Find a first line unless one is known, carelessly if there is an ``rng``; then go through the rounds."""
        finish = yield from self._tables.finish()
        self._open(finish)
        while not self._line:
            yield from self._beam(_ROUGH, first_width, rng)
            first_width *= 2
        yield
        if self._proved:
            return
        bound = yield from self._first_bound()
        if not rounds:
            return
        proof = Proof(self._design, finish, self._openings, bound)
        proving = self._prove(proof)
        for width, work in (Round(0, 0), *rounds):
            if width and not self._proved:
                yield from self._beam(_FINE, width)
            while not self._proved and (proof.work < work or self._at_least <= ALWAYS_PROVED):
                yield next(proving)

    @property
    def _proved(self) -> bool:
        return self._at_least == len(self._line)

    def _offer(self, line: tuple[Flow, ...] | None) -> None:
        if line and (not self._line or len(line) < len(self._line)):
            self._line = line

    def _open(self, finish: Finish) -> None:
        """Settle the openings that end solved or within the finish's reach, and keep the others for the searches."""
        for opening in openings(self._design, self._position):
            if is_solved(self._design, opening.position):
                self._offer(opening.line)
            elif finish.within((crowd := Crowd.of([opening.position])).keys)[0]:
                self._offer(opening.line + finish.line(crowd, 0))
            else:
                self._openings.append(opening)
        self._learn([len(opening.line) + REACH + 1 for opening in self._openings])

    def _learn(self, needs: list[int]) -> None:
        """Raise the bound, given the flows that a line through each of the unsettled openings needs at least."""
        self._at_least = max(self._at_least, min([*needs, len(self._line)] if self._line else needs))

    def _first_bound(self) -> Work[Bound]:
        crowd = Crowd.of([opening.position for opening in self._openings])
        depths = np.array([len(opening.line) for opening in self._openings])
        bound = yield from Bound.fit(self._design, crowd, 0.3**depths)
        self._learn((depths + bound.flows(crowd)).tolist())
        return bound

    def _beam(self, largest: int, width: int, rng: Random | None = None) -> Work[None]:
        beam = Beam((yield from self._tables.guide(largest)), (yield from self._tables.finish()), width, rng)
        at_most = min(len(self._line) - 1, _LONGEST) if self._line else _LONGEST
        self._offer((yield from beam.search(self._openings, self._at_least, at_most)))

    def _prove(self, proof: Proof) -> Work[None]:
        while True:
            if line := (yield from proof.search(self._at_least)):
                self._offer(line)
            else:
                self._at_least += 1
            yield
