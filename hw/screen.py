"""What the small display is asked to show."""

from dataclasses import dataclass

ROWS = 8
COLUMNS = 21
COLUMNS_BESIDE_PICTURE = 10


@dataclass(frozen=True, slots=True)
class Screen:
    """Lines of text, and perhaps a QR code to their right. Text that does not fit is cut off."""

    lines: tuple[str, ...] = ()
    """Characters outside printable ASCII are shown as ``spelt`` gives them."""
    picture: tuple[tuple[bool, ...], ...] = ()
    """A square of modules without a border, ``True`` for dark. One of more than 64 a side is left out."""


def spelt(text: str) -> str:
    """Return text in the nearest characters that the display has, which may be more."""
    if text.isascii() and text.isprintable():
        return text
    from anyascii import anyascii

    return "".join(letter if letter.isprintable() else " " for letter in anyascii(text.replace("\u00d7", "x")))
