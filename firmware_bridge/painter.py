"""Keeps the bridge's strip equal to the host's picture, sending as little as it can."""

from collections.abc import Iterator

from firmware_bridge.firmware.wire import CLEAR, LIGHTS_PERIOD, MAX_TEXT, SHOW

_ROOM = MAX_TEXT - len("lights 999 3")
_FRAMES_IN_FLIGHT = 2
"""Any more wait here, each replacing the last, so that a slow controller shows the newest picture and never lags."""


class Painter:
    def __init__(self, leds: int, width: int = 3) -> None:
        self._width = width
        self.picture = bytes(width * leds)
        """What the strip should show, in the order of the wire."""
        self.number = 0
        """That of the last line sent."""
        self._sent: bytes | None = None
        self._in_flight: list[int] = []
        self._just_repainted = False

    def forget(self) -> None:
        """What the strip shows is no longer known."""
        self._sent = None
        self._in_flight.clear()

    def pinged(self) -> None:
        self._just_repainted = False

    def hear(self, lit: int) -> None:
        """The bridge has every line up to ``lit``, or with -1 has lost the picture."""
        if lit in self._in_flight:
            del self._in_flight[: self._in_flight.index(lit) + 1]
            self._just_repainted = False
        elif lit < 0 and not self._just_repainted:
            # Complaints that were already on their way when we repainted need no second repaint.
            self.forget()

    def lines(self) -> list[str]:
        """The lines to send now."""
        picture, sent = self.picture, self._sent
        if picture == sent or not picture or len(self._in_flight) >= _FRAMES_IN_FLIGHT:
            return []
        flags, bodies = 0, list(_pack(picture, sent or bytes(len(picture)), self._width))
        if sent is None:
            flags, self._just_repainted = CLEAR, True
        self._sent = picture
        lines = []
        for count, body in enumerate(bodies, 1):
            self.number = (self.number + 1) % LIGHTS_PERIOD
            lines.append(f"lights {self.number} {flags | (SHOW if count == len(bodies) else 0)}{body}")
            flags = 0
        self._in_flight.append(self.number)
        return lines


def _pack(picture: bytes, before: bytes, width: int) -> Iterator[str]:
    """The changed LEDs, a line's worth at a time. They are grouped by colour, since a picture has few colours."""
    groups: dict[bytes, bytearray] = {}
    for start in range(0, len(picture), width):
        colour = picture[start : start + width]
        if colour != before[start : start + width]:
            groups.setdefault(colour, bytearray()).append(start // width)
    body = ""
    for colour, indices in groups.items():
        while indices:
            fit = (_ROOM - len(body) - 1 - 2 * width) // 2
            if fit < 1:
                yield body
                body = ""
            else:
                body += f" {colour.hex()}{indices[:fit].hex()}"
                del indices[:fit]
    yield body
