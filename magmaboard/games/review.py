"""What an advisor makes of a finished game."""

from collections.abc import Sequence
from typing import NamedTuple


class Loss(NamedTuple):
    """A move that the advisor would not have made."""

    number: int
    """Which move of the game it was, counting from 1."""
    preferred: str
    """In notation, or in words if chance would have had a say in it."""
    size: float
    """How much it cost, in the game's own unit."""
    words: str
    """That cost, as in "Cost 2 flows"."""


class Review(NamedTuple):
    """Every loss, and for a puzzle the moves to go from each position."""

    losses: Sequence[Loss]
    to_go: Sequence[int] = ()
