"""What the small display is asked to show."""

from dataclasses import dataclass

ROWS = 8
COLUMNS = 21
COLUMNS_BESIDE_PICTURE = 10


@dataclass(frozen=True, slots=True)
class Screen:
    """Lines of text, and perhaps a QR code to their right. Text that does not fit is cut off."""

    lines: tuple[str, ...] = ()
    """Characters outside printable ASCII are shown as the nearest that are in it, or else as ``?``."""
    picture: tuple[tuple[bool, ...], ...] = ()
    """A square of modules without a border, ``True`` for dark. One of more than 64 a side is left out."""
