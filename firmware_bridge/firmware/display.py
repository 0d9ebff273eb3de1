"""The display: the host works out every byte, and each piece waits here until the Pico has a moment for it."""

from .ticks import since
from .wire import DISPLAY_OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_GIVES_WAY_MS = 30


class Display:
    """``write`` makes one I2C transfer to the chip, and returns whether it was acknowledged."""

    def __init__(self, write: "Callable[[bytes], bool]") -> None:
        self._write = write
        self._number = self._arrived = 0
        self._blanked = False
        self.piece = b""
        """The one that is waiting, if any."""

    def accept(self, number: int, piece: bytes, now: int) -> None:
        self._number, self.piece, self._arrived = number, piece, now

    def step(self, now: int, hurried: bool) -> str:
        """Write the waiting piece, unless other work is more pressing. Returns the answer to the host, if any."""
        if hurried and since(self._arrived, now) < _GIVES_WAY_MS:
            return ""
        # A failure is what makes the host set the chip up again.
        answered = not self._blanked and self._write(self.piece)
        self.piece, self._blanked = b"", False
        return "drew %d %d" % (self._number, answered)

    def blank(self) -> None:
        """Switch the panel off, so that it shows nothing that has ceased to be true."""
        self._write(DISPLAY_OFF)
        self.piece, self._blanked = b"", True
