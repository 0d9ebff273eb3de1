"""Turns a ``Screen`` into pixels, one page at a time. A page is a band eight pixels high, with a byte a column."""

import unicodedata
from collections.abc import Sequence

from hw.font import GLYPHS
from hw.screen import COLUMNS, COLUMNS_BESIDE_PICTURE, Screen

WIDTH = 128
PICTURE_SIDE = 64

# Unicode gives these no decomposition into ASCII.
_LOOKALIKES = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2013\u2014\u2212\u00d7\u00b7\t\n", "''\"\"----x.  ")


def render_page(screen: Screen, page: int) -> bytes:
    pictured = 0 < len(screen.picture) <= PICTURE_SIDE
    text = _ascii(screen.lines[page]) if page < len(screen.lines) else ""
    pixels = b"".join([GLYPHS[letter] for letter in text[: COLUMNS_BESIDE_PICTURE if pictured else COLUMNS]])
    picture = _picture_page(screen.picture, page) if pictured else b""
    return pixels.ljust(WIDTH - len(picture), b"\0") + picture


def _ascii(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    letters = unicodedata.normalize("NFKD", text).translate(_LOOKALIKES)
    return "".join(letter if letter in GLYPHS else "?" for letter in letters if not unicodedata.combining(letter))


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
