"""A simulated Pi that counts what its pins and buses would cost, for judging the delay from a touch to its light.

The wire times follow from the parts' data. The calls' costs are estimates for gpiozero over lgpio on a Pi 4, and have
not been measured on one.
"""

from collections.abc import Sequence

from hw.drivers.i2c import I2c
from hw.sim.circuit import Circuit
from hw.sim.pi import SimulatedPi, WiredI2c, WiredPin, WiredSpi

_PIN_MS = 0.01
_CLAIM_MS = 0.05  # lgpio gives a line back and asks for it again, to change its direction or its resistor
_SLEEP_MS = 0.06  # how late the kernel wakes a sleeper
_SPI_TRANSFER_MS = 0.05
_SPI_BYTE_MS = 0.008
_I2C_TRANSFER_MS = 0.15  # the call, the interrupt, and the start and stop conditions


class _TimedPin(WiredPin):
    def _get_state(self) -> bool:
        self.factory.spent_ms += _PIN_MS
        return super()._get_state()

    def _set_state(self, value: bool) -> None:
        self.factory.spent_ms += _PIN_MS
        super()._set_state(value)

    state = property(_get_state, _set_state)

    def _set_function(self, value: str) -> None:
        self.factory.spent_ms += _CLAIM_MS
        super()._set_function(value)


class _TimedSpi(WiredSpi):
    def transfer(self, data: Sequence[int]) -> Sequence[int]:
        self.pin_factory.spent_ms += _SPI_TRANSFER_MS + len(data) * _SPI_BYTE_MS
        return super().transfer(data)


class _TimedI2c(WiredI2c):
    byte_ms = 0.09

    def __init__(self, pi: "TimedPi") -> None:
        super().__init__(pi.circuit)
        self._pi = pi

    def write(self, address: int, data: bytes) -> bool:
        answered = super().write(address, data)
        self._pi.spent_ms += _I2C_TRANSFER_MS + (1 + len(data) * answered) * self.byte_ms
        return answered

    def read(self, address: int, register: int, into: bytearray) -> bool:
        self._pi.spent_ms += _I2C_TRANSFER_MS + (3 + len(into)) * self.byte_ms
        return super().read(address, register, into)


class TimedPi(SimulatedPi):
    """``spent_ms`` grows with every call that a driver makes."""

    def __init__(self, circuit: Circuit) -> None:
        super().__init__(circuit)
        self.pin_class = _TimedPin
        self.spent_ms = 0.0

    def _get_spi_class(self, shared: bool, hardware: bool) -> type[WiredSpi]:
        return _TimedSpi

    def pause(self, microseconds: int) -> None:
        self.spent_ms += _SLEEP_MS + microseconds / 1000
        super().pause(microseconds)

    def open_i2c(self) -> I2c:
        return _TimedI2c(self)
