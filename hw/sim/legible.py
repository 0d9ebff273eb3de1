"""Reads the text and the QR code back from a display's pixels."""

from hw.font import CELL_WIDTH, GLYPHS
from hw.pixels import PICTURE_SIDE, WIDTH
from hw.screen import COLUMNS, COLUMNS_BESIDE_PICTURE

_LETTERS = {glyph: letter for letter, glyph in GLYPHS.items()}
_ILLEGIBLE = "\ufffd"
_FINDER_MODULES = 7


def read_lines(pixels: bytes) -> list[str]:
    """The lines, without blanks at their ends or empty ones at the end. A cell that is no glyph reads as U+FFFD."""
    width = CELL_WIDTH * (COLUMNS_BESIDE_PICTURE if _has_picture(pixels) else COLUMNS)
    lines = [
        "".join(_LETTERS.get(pixels[at : at + CELL_WIDTH], _ILLEGIBLE) for at in range(top, top + width, CELL_WIDTH))
        for top in range(0, len(pixels), WIDTH)
    ]
    return "\n".join(line.rstrip() for line in lines).rstrip().splitlines()


def read_picture(pixels: bytes) -> tuple[tuple[bool, ...], ...]:
    """The QR code's modules without a border, found as a scanner would: by the square in its top left corner."""
    if not _has_picture(pixels):
        return ()
    rows = [
        [not pixels[y // 8 * WIDTH + x] >> y % 8 & 1 for x in range(WIDTH - PICTURE_SIDE, WIDTH)]
        for y in range(PICTURE_SIDE)
    ]
    inked = [y for y, row in enumerate(rows) if any(row)]
    if not inked:
        return ()
    top, side = inked[0], inked[-1] + 1 - inked[0]
    left = rows[top].index(True)
    scale = max(1, ([*rows[top], False].index(False, left) - left) // _FINDER_MODULES)
    return tuple(tuple(row[left : left + side : scale]) for row in rows[top : top + side : scale])


def _has_picture(pixels: bytes) -> bool:
    """Text never reaches the last column, and a picture's lit ground does."""
    return any(pixels[WIDTH - 1 :: WIDTH])
