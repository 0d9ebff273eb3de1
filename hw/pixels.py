"""Turns a ``Screen`` into pixels, one page at a time. A page is a band eight pixels high, with a byte a column."""

from collections.abc import Sequence

from hw.font import GLYPHS
from hw.screen import COLUMNS, COLUMNS_BESIDE_PICTURE, Screen, spelt

WIDTH = 128
PICTURE_SIDE = 64


def render_page(screen: Screen, page: int) -> bytes:
    pictured = 0 < len(screen.picture) <= PICTURE_SIDE
    text = spelt(screen.lines[page]) if page < len(screen.lines) else ""
    pixels = b"".join([GLYPHS[letter] for letter in text[: COLUMNS_BESIDE_PICTURE if pictured else COLUMNS]])
    picture = _picture_page(screen.picture, page) if pictured else b""
    return pixels.ljust(WIDTH - len(picture), b"\0") + picture


def _picture_page(modules: Sequence[Sequence[bool]], page: int) -> bytes:
    side = len(modules)
    scale = PICTURE_SIDE // side
    margin = (PICTURE_SIDE - side * scale) // 2
    columns = [0xFF] * side
    for bit in range(8):
        if 0 <= (row := (8 * page + bit - margin) // scale) < side:
            for column, dark in enumerate(modules[row][:side]):
                if dark:
                    columns[column] ^= 1 << bit
    scaled = bytes(column for column in columns for _ in range(scale))
    return (b"\xff" * margin + scaled).ljust(PICTURE_SIDE, b"\xff")
