"""The position for a terminal."""

from rich.text import Text

from magmaboard.games.under_pressure import words
from magmaboard.model import count, listed
from rules.under_pressure import SIDES, UnderPressure, border
from rules.under_pressure.hexes import column_and_row

# Each side's strokes, by row and column from the top left of a hex that is five rows high and nine wide.
_STROKES = {
    "n": ((0, 2, "_____"),),
    "ne": ((1, 7, "\\"), (2, 8, "\\")),
    "se": ((3, 8, "/"), (4, 7, "/")),
    "s": ((4, 2, "_____"),),
    "sw": ((3, 0, "\\"), (4, 1, "\\")),
    "nw": ((1, 1, "/"), (2, 0, "/")),
}


def picture(state: UnderPressure) -> Text:
    """Draw the position. Walls and the map's edge are lines, open passages dots, and blocks ``#``."""
    places = {name: column_and_row(name) for name in state.map.exits}
    heights = {name: 4 * row + 2 * (column % 2) for name, (column, row) in places.items()}
    top, left = max(heights.values()), min(column for column, _ in places.values())
    blocked = {block.border for block in state.blocks.values()}
    cells: dict[int, dict[int, tuple[str, str]]] = {}

    def write(row: int, column: int, text: str, style: str) -> None:
        cells.setdefault(row, {}).update({column + index: (letter, style) for index, letter in enumerate(text)})

    for name, (column, _) in places.items():
        y, x = top - heights[name], 7 * (column - left)
        for index, side in enumerate(SIDES):
            other = state.map.exits[name].get(side)
            is_open = other and side in state.tunnels(name) and SIDES[index - 3] in state.tunnels(other)
            for row, across, stroke in _STROKES[side]:
                if border(name, side) in blocked:
                    write(y + row, x + across, "#" * len(stroke), "bold cyan")
                else:
                    write(y + row, x + across, *((" . . " if stroke[1:] else ".", "dim") if is_open else (stroke, "")))
        write(y + 2, x + 2, name.center(5), "dim")
        if name in state.map.main:
            write(y + 3, x + 2, "MAIN".center(5), "bold red")
        elif count := state.counters.get(name):
            write(y + 3, x + 2, ("@" * count).center(5), "bold dark_orange")
    text = Text(no_wrap=False)
    for _, row_cells in sorted(cells.items()):
        for column in range(max(row_cells) + 1):
            text.append(*row_cells.get(column, (" ", "")))
        text.append("\n")
    return text.append(_caption(state))


def _caption(state: UnderPressure) -> str:
    if state.over:
        return words.ending(state)
    blocks = listed([f"{token} on {block.tile} {block.side}" for token, block in state.blocks.items()])
    return (
        f"{count(state.turns, 'turn')} played. The spinner points {state.spinner}, and the gauge is at "
        f"{state.gauge} of 3. Blocks in play: {blocks or 'none'}."
    )
