"""The scan pad on the Pi, and the bus that every MFRC522 there is reached by."""

from collections.abc import Sequence

from firmware_bridge.firmware.mfrc522 import Mfrc522
from firmware_bridge.firmware.pad import watch_pad
from hw.drivers.driver import Driver
from hw.drivers.header import Header
from hw.events import Event, Fault, Tapped
from hw.kinds.readers import Pad


class ReaderBus:
    """One select line and, if it is wired, one reset line."""

    def __init__(self, table: Pad, header: Header) -> None:
        self._reset = None if table.reset is None else header.output(table.reset, high=True)
        self._transfer = header.spi(table.select)

    def transfer(self, data: bytes) -> Sequence[int]:
        try:
            return self._transfer(data)
        except Exception:  # Each pin library has its own. Zeros are what a reader that is not there sends.
            return bytes(len(data))

    def reset(self) -> None:
        """This reaches a chip that no longer listens to SPI."""
        if self._reset:
            self._reset.state = False
            self._reset.state = True


class PadDriver(Driver):
    """Wire the module's SCK, MOSI and MISO to SPI0, its SDA to ``select`` and its RST to ``reset`` or to 3.3 V."""

    def __init__(self, table: Pad, header: Header) -> None:
        self._bus = ReaderBus(table, header)
        self._reader = Mfrc522(self._bus.transfer)
        self._waits = watch_pad(self._reader, self._tapped, self._working)
        self._events: list[Event] = []
        self._now = 0.0

    def poll(self, now: float) -> list[Event]:
        self._now, self._events = now, []
        self.due = now + next(self._waits)
        return self._events

    def close(self) -> None:
        self._reader.antenna(False)

    def _tapped(self, tag: str) -> None:
        self._events.append(Tapped(self._now, tag))

    def _working(self, works: bool) -> None:
        if not works:
            self._bus.reset()
        problem = None if works else "The scan pad does not answer. Check its 3.3 V supply and its SPI wires."
        self._events.append(Fault(self._now, "pad", problem))
