"""The SSD1306 display on the Pi, written in the gaps between the other drivers' work."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from math import inf
from typing import TypeVar

from firmware_bridge.firmware.wire import DISPLAY_OFF, MAX_PIECE
from hw.drivers.i2c import I2c
from hw.events import Event
from hw.parts import Display
from hw.ssd1306 import Ssd1306

T = TypeVar("T")

_GIVES_WAY_MS = 10


class DisplayDriver:
    """Wire the module's SDA to pin 2, its SCL to pin 3 and its VCC to 3.3 V.

    A locked bus takes a second to refuse a transfer, so the ``writer`` makes each in the background. Without one, they
    are made at once. The driver closes its ``bus``, which nothing else may use.
    """

    def __init__(self, table: Display, bus: I2c, writer: Executor | None) -> None:
        self.chip = Ssd1306()
        self._address, self._bus, self._writer = table.address, bus, writer
        self._piece_ms = (1 + MAX_PIECE) * bus.byte_ms
        self._waits_until = inf
        self._writing: Future[bool] | None = None

    def due(self, now: float, others_due: float) -> float:
        """When there is next a piece to write and room for it, given when the other drivers are due."""
        if self._writing:
            return now + self._piece_ms
        at = max(now, self.chip.due)
        return at if at + self._piece_ms <= others_due else max(at, min(others_due, self._waits_until))

    def poll(self, now: float, free_ms: float, news: bool) -> list[Event]:
        """Write a piece if it fits into ``free_ms``, or if sensors that never rest have kept it waiting too long.

        It never goes ahead of ``news``, which the lights may have to answer. Expanders share the wires.
        """
        events = self._outcome(now)
        if self._writing or now < self.chip.due:
            return events
        self._waits_until = min(self._waits_until, now + _GIVES_WAY_MS)
        if free_ms < self._piece_ms and (news or now < self._waits_until):
            return events
        self._waits_until = inf
        while piece := self.chip.next_piece(now):
            self._writing = self._begin(self._bus.write, self._address, piece)
            events += self._outcome(now)
            if self._writing or self._piece_ms:  # Only a bus that takes no time can have more.
                break
        return events

    def _outcome(self, now: float) -> list[Event]:
        if not (self._writing and self._writing.done()):
            return []
        written, self._writing = self._writing, None
        return self.chip.written(written.result(), now)

    def _begin(self, work: Callable[..., T], *values: object) -> Future[T]:
        if self._writer:
            return self._writer.submit(work, *values)
        done: Future[T] = Future()
        done.set_result(work(*values))
        return done

    def close(self) -> None:
        self._begin(self._bus.write, self._address, DISPLAY_OFF)
        self._begin(self._bus.close)
