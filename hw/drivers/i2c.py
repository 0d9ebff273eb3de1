"""The Pi's I2C bus on pins 2 and 3, through smbus2, which is imported only when a board has a part there."""

from collections.abc import Callable
from typing import Any, Protocol

_DEVICE = "/dev/i2c-1"


class I2c(Protocol):
    """A bus. Making one cannot fail."""

    byte_ms: float
    """How long one byte and its acknowledgement hold the bus."""

    def write(self, address: int, data: bytes) -> bool:
        """Make one transfer, and return whether a chip acknowledged it."""

    def read(self, address: int, register: int, into: bytearray) -> bool:
        """Fill a buffer from a chip's registers, and return whether the chip answered."""

    def close(self) -> None: ...


class SmBus:
    """Without smbus2, or with I2C switched off, nothing answers: a board with no part here needs neither."""

    byte_ms = 0.09  # Nine bits at the Pi's default of 100 kHz.

    def __init__(self, device: str = _DEVICE) -> None:
        self._device = device
        self._bus: Any = None
        try:
            import smbus2
        except ImportError:
            return
        self._bus = smbus2.SMBus()

    def write(self, address: int, data: bytes) -> bool:
        return self._transfer(lambda bus: bus.write_i2c_block_data(address, data[0], data[1:]))

    def read(self, address: int, register: int, into: bytearray) -> bool:
        def fill(bus: Any) -> None:
            into[:] = bus.read_i2c_block_data(address, register, len(into))

        return self._transfer(fill)

    def _transfer(self, make: Callable[[Any], None]) -> bool:
        if self._bus is None:
            return False
        try:
            if self._bus.fd is None:
                self._bus.open(self._device)
            make(self._bus)
        except OSError:
            self.close()
            return False
        return True

    def close(self) -> None:
        if self._bus is not None:
            self._bus.close()
