"""The SSD1306 display on the Pi, written in the gaps between the other drivers' work."""

from math import inf

from firmware_bridge.firmware.wire import DISPLAY_OFF, MAX_PIECE
from hw.drivers.i2c import I2c
from hw.events import Event
from hw.parts import Display
from hw.ssd1306 import Ssd1306

_GIVES_WAY_MS = 10


class DisplayDriver:
    """Wire the module's SDA to pin 2, its SCL to pin 3 and its VCC to 3.3 V."""

    def __init__(self, table: Display, bus: I2c) -> None:
        self.chip = Ssd1306()
        self._address, self._bus = table.address, bus
        self._piece_ms = (1 + MAX_PIECE) * bus.byte_ms
        self._waits_until = inf

    def due(self, now: float, others_due: float) -> float:
        """When there is next a piece to write and room for it, given when the other drivers are due."""
        at = max(now, self.chip.due)
        return at if at + self._piece_ms <= others_due else max(at, min(others_due, self._waits_until))

    def poll(self, now: float, free_ms: float, news: bool) -> list[Event]:
        """Write a piece if it fits into ``free_ms``, or if sensors that never rest have kept it waiting too long.

        It never goes ahead of ``news``, which the lights may have to answer.
        """
        if now < self.chip.due:
            return []
        self._waits_until = min(self._waits_until, now + _GIVES_WAY_MS)
        if free_ms < self._piece_ms and (news or now < self._waits_until):
            return []
        self._waits_until = inf
        events: list[Event] = []
        while piece := self.chip.next_piece(now):
            events += self.chip.written(self._bus.write(self._address, piece), now)
            if self._piece_ms:  # Only a bus that takes no time can have more.
                break
        return events

    def close(self) -> None:
        self._bus.write(self._address, DISPLAY_OFF)
