"""How the pieces of a game of one's own are named and drawn."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from magmaboard.games.own.rules import Position, Rules
from magmaboard.games.simple.game import squares
from magmaboard.games.terminal import STYLES
from magmaboard.model import Json
from magmaboard.plugin import Piece
from rules.pyramids import COLOURS, SIZES

if TYPE_CHECKING:
    from rich.text import Text


def is_pyramid(rules: Rules, kind: str) -> bool:
    """Whether a kind is a pyramid's code, such as ``R2``, and the game gives it no other look."""
    return kind not in rules.pieces and len(kind) == 2 and kind[0] in COLOURS and kind[1] in "123"


def look_of(rules: Rules, kind: str) -> Piece:
    """Return a kind's look. One that has none is a white disc with the start of its name."""
    if is_pyramid(rules, kind):
        return Piece(f"{SIZES[int(kind[1])]} {COLOURS[kind[0]]}", kind, kind[0])
    return rules.pieces.get(kind) or Piece(kind, kind[:2])


def as_data(rules: Rules, kinds: Iterable[str]) -> Json:
    """Return how these kinds look, for the page."""
    return {kind: look_of(rules, kind)._asdict() | {"pyramid": is_pyramid(rules, kind)} for kind in sorted({*kinds})}


def picture(position: Position) -> "Text":
    """Return the board for a terminal."""
    from rich.text import Text

    size, drawn = position.rules.size, Text()
    for number, square in enumerate(squares(size)):
        drawn.append(f"{square[1:]} " * (number % size == 0), "dim")
        if kind := position.layout.get(square):
            look = look_of(position.rules, kind)
            drawn.append(" " + (look.symbol or look.colour), STYLES[look.colour])
            drawn.append(" " * (2 - Text(look.symbol or look.colour).cell_len), STYLES[look.colour])
        else:
            drawn.append(" · ")
        drawn.append("\n" * (number % size == size - 1))
    return drawn.append(f"   {'  '.join('abcdefgh'[:size])}\n", "dim")
