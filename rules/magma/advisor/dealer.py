"""Deals that the solver has measured."""

from functools import reduce
from random import Random

from rules.magma.advisor.solution import ALWAYS_PROVED
from rules.magma.advisor.solver import estimate
from rules.magma.board import after
from rules.magma.deal import deal, puzzle
from rules.setup import choice, number

DIFFICULTIES = ("easy", "medium", "hard")
_DEALS = 15
_ATTEMPTS = 40


def deal_by_difficulty(design: str, difficulty: str, rng: Random) -> str:
    """The shortest, the middling or the longest of fifteen fair deals, so difficulty is relative to the design."""
    rank = DIFFICULTIES.index(choice({"difficulty": difficulty}, "difficulty", DIFFICULTIES))
    deals = sorted((deal(design, rng) for _ in range(_DEALS)), key=lambda dealt: len(estimate(design, dealt).line))
    return deals[rank * (_DEALS - 1) // 2]


def exact_puzzle(design: str, flows: int, rng: Random) -> str:
    """A position whose shortest line is proved to be ``flows`` long, from 1 to 14. Raises ``BadSetup`` otherwise.

    A design that is nearly all one colour may have no position so far from solved, and then gets the farthest found.
    """
    flows = number({"flows": flows}, "flows", 1, ALWAYS_PROVED)
    nearer: dict[int, str] = {}
    for attempt in range(_ATTEMPTS):
        # A walk often has a short cut, so each attempt walks further, and comes back along the best line found.
        position = puzzle(design, flows + 2 * attempt, rng)
        position = reduce(after, estimate(design, position).line[:-flows], position)
        if (needed := len(estimate(design, position).line)) == flows:
            return position
        nearer[needed] = position
    return nearer[max(nearer)]
