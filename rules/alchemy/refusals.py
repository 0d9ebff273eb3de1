"""Why a row may not be taken, in the players' words."""

from collections.abc import Sequence

from rules.alchemy.board import SHORTEST_ROW, Board
from rules.alchemy.squares import between
from rules.pyramids import COLOURS


def listed(words: Sequence[str]) -> str:
    """Words as a sentence lists them: ``a1, b2 and c3``."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def why_not(board: Board, ends: tuple[str, str]) -> str:
    """The rule that keeps a stretch from being taken, given the board after a placement that did not offer it."""
    name = "-".join(ends)
    squares = between(*ends)
    if not squares:
        return f"{name} is not a row: a row runs along a rank, a file or a diagonal."
    if len(squares) < SHORTEST_ROW:
        return f"{name} is too short: a row has at least {SHORTEST_ROW} pyramids."
    if gaps := [square for square in squares if not board[square]]:
        return f"{name} is not a row: its pyramids must be adjacent, and nothing stands on {listed(gaps)}."
    pieces = [piece for square in squares if (piece := board[square])]
    colours = list(dict.fromkeys(COLOURS[piece[0]] for piece in pieces))
    if len(colours) > 1:
        return f"{name} mixes {listed(colours)}: a row is all of one colour."
    pips = sum(int(piece[1]) for piece in pieces)
    if pips < board.min_pips:
        return f"{name} has only {pips} pips: a row needs at least {board.min_pips}."
    for pin in board.pins():
        if pin.row.ends == ends:
            fate = "touching no other pyramid" if board.connection == "neighbour" else "cut off from the group"
            return f"{name} must stay: taking it would leave {listed(pin.by)} {fate}, against the connection rule."
    return f"{name} was removable before this placement: only a row that the new piece makes or frees may be taken."
