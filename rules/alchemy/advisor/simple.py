"""The players that do not look ahead: the yardstick ``baseline``, and ``easy``."""

from random import Random

from rules.alchemy.moves import Place
from rules.alchemy.squares import INDEX, touching
from rules.alchemy.view import View

# How often easy notices a row that it could take, and how often it builds on its own colour.
NOTICES = 0.25
BUILDS = 0.3


def baseline(view: View, rng: Random) -> Place:
    """Take a row when its colour is needed; otherwise place beside the most pyramids of the same colour."""
    if takes := _needed_takes(view):
        return rng.choice(takes)
    kin = _kin_beside(view)
    most = max(kin.values())
    return Place(rng.choice([square for square, count in kin.items() if count == most]))


def easy(view: View, rng: Random) -> Place:
    """Play like a beginner: overlook some rows, build only now and then, and never block."""
    takes = _needed_takes(view)
    if takes and rng.random() < NOTICES:
        return rng.choice(takes)
    squares = list(view.board.empty())
    if rng.random() < BUILDS:
        squares = [square for square, count in _kin_beside(view).items() if count] or squares
    square = rng.choice(squares)
    # Even a beginner takes a needed row that it has stumbled on.
    return next((take for take in takes if take.square == square), Place(square))


def _needed_takes(view: View) -> list[Place]:
    needs = view.colours if view.needs is None else view.needs
    chances = view.board.chances(view.hands[view.seat - 1][0])
    return [Place(square, row.ends) for square, rows in chances.items() for row in rows if row.colour in needs]


def _kin_beside(view: View) -> dict[str, int]:
    """For each empty square, how many pyramids of the held piece's colour touch it."""
    kin = view.board.squares_of(view.hands[view.seat - 1][0][0])
    return {square: (touching(1 << INDEX[square]) & kin).bit_count() for square in view.board.empty()}
