"""Sends the display's bytes over the link a piece at a time, so that lights never queue behind more than one."""

from base64 import b64encode
from math import inf

_PATIENCE_MS = 250
_NUMBERS = 10


class PieceSender:
    """Numbers each ``draw`` line, and matches the bridge's answer to it."""

    def __init__(self) -> None:
        self._number = 0
        self.lost_at = inf
        """When the piece on its way counts as lost, or infinity if there is none."""

    @property
    def waiting(self) -> bool:
        return self.lost_at < inf

    def line(self, piece: bytes, now: float) -> str:
        self._number = (self._number + 1) % _NUMBERS
        self.lost_at = now + _PATIENCE_MS
        return f"draw {self._number} {b64encode(piece).decode()}"

    def hear(self, number: int) -> bool:
        """Take an answer, and return whether it is the one that was awaited."""
        awaited = self.waiting and number == self._number
        if awaited:
            self.forget()
        return awaited

    def forget(self) -> None:
        self.lost_at = inf
