"""Runs one of the firmware's scanners on the Pi's own pins, so that a kind of sensor is written once for both."""

from collections.abc import Callable
from functools import partial

from firmware_bridge.firmware.sensors import open_scanner
from hw.drivers.header import Header, Pin
from hw.drivers.scanned import BrokenError, ScannedDriver
from hw.kinds.base import Scanned
from hw.registry import SENSORS


class SharedDriver(ScannedDriver):
    """Scans with ``firmware_bridge.firmware.sensor_NAME``, where ``NAME`` is that of the table."""

    def __init__(self, table: Scanned, header: Header) -> None:
        super().__init__(table)
        [name] = [name for name, kind in SENSORS.items() if kind.table is type(table)]
        self._table, self._scanner = table, open_scanner(name, _Pins(header), table.setting())
        self._levels = bytearray(self._scanner.size + self._scanner.spare)

    def _read(self) -> int:
        try:
            believed = self._scanner.read(self._levels)
        except Exception as error:  # Each pin library has exceptions of its own, with no common base.
            raise BrokenError(f"The sensors cannot be read ({error}). Restart the Pi if this lasts.") from error
        if not believed:
            raise BrokenError(self._table.problem(self._scanner.details()))
        return int.from_bytes(self._levels) >> 8 * len(self._levels) - self._table.channels


class _Pins:
    """The part of the firmware's ``Hardware`` that scanners use."""

    def __init__(self, header: Header) -> None:
        self._header, self.pause = header, header.pause
        self._inputs: dict[int, Pin] = {}

    def input(self, pin: int, pull_up: bool) -> Callable[[], int]:
        line = self._inputs[pin] = self._header.input(pin, pull_up)
        return lambda: line.state

    def driver(self, pin: int, level: bool) -> Callable[[bool], None]:
        line, pull = self._inputs[pin], "down" if level else "up"
        return lambda driven: line.output_with_state(level) if driven else line.input_with_pull(pull)

    def i2c(self, sda: int, scl: int, address: int) -> Callable[[bytes], bool]:
        return partial(self._header.i2c.write, address)

    def i2c_registers(self, sda: int, scl: int, address: int, first: int) -> Callable[[bytearray], bool]:
        return partial(self._header.i2c.read, address, first)
