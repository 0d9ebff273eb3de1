"""A simulated Pi: gpiozero's mock pins, an SPI port and an I2C bus, joined to the circuit's wires."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gpiozero.pins import SPI
from gpiozero.pins.mock import MockFactory, MockPin

from hw.drivers.i2c import I2c
from hw.drivers.strips import Strip
from hw.parts import Leds
from hw.sim.circuit import Circuit

_PI_4 = "c03114"


class WiredPin(MockPin):  # type: ignore[misc]
    """A mock pin whose level lives on a wire. It keeps no history, which would grow without end."""

    def __init__(self, factory: "SimulatedPi", info: Any) -> None:
        self._wire = factory.circuit.wires[int(info.name.removeprefix("GPIO"))]
        self._frequency: float | None = None
        super().__init__(factory, info)
        self._set_pull(self._pull)

    def _get_state(self) -> bool:
        return self._wire.level

    def _set_state(self, value: bool) -> None:
        if self._function == "input":
            super()._set_state(value)
        if self._frequency is not None:
            self._wire.oscillate(round(self._frequency) if 0 < value < 1 else 0)
            value = value == 1
        self._wire.drive(value)

    # A chain's scan comes through here a hundred times, so gpiozero's further layer of lambdas is left out.
    state = property(_get_state, _set_state)

    def _get_frequency(self) -> float | None:
        return self._frequency

    def _set_frequency(self, value: float | None) -> None:
        """As with lgpio, a new frequency starts with the pin held low."""
        self._frequency = value
        self._wire.oscillate(0)

    def _set_function(self, value: str) -> None:
        if self._function == "output" and value == "input":
            self._wire.drive(None)
        super()._set_function(value)

    def drive_high(self) -> None:
        self._wire.pull(up=True)

    def drive_low(self) -> None:
        self._wire.pull(up=False)

    def _enable_event_detect(self) -> None:
        self._wire.changed = self._edge

    def _disable_event_detect(self) -> None:
        self._wire.changed = None

    def _edge(self, level: bool) -> None:
        self._state, self._last_change = level, self.factory.ticks()
        self._call_when_changed()


class WiredSpi(SPI):  # type: ignore[misc]
    """Hardware SPI, a transfer at a time. gpiozero's own mock toggles every bit, and is far too slow for readers."""

    def __init__(
        self, clock_pin: str, mosi_pin: str, miso_pin: str, select_pin: str, pin_factory: "SimulatedPi"
    ) -> None:
        self._select: str | None = select_pin
        self._rate = 500_000
        super().__init__(pin_factory=pin_factory)
        pin_factory.reserve_pins(self, clock_pin, mosi_pin, miso_pin, select_pin)
        clock, miso, select = (int(name.removeprefix("GPIO")) for name in (clock_pin, miso_pin, select_pin))
        self._reach = partial(pin_factory.circuit.wires.spi, clock, miso, select)
        self._mode = 0
        self._chip = self._reach(0)

    def _conflicts_with(self, other: object) -> bool:
        return not isinstance(other, WiredSpi) or other._select == self._select

    def _get_clock_mode(self) -> int:
        return self._mode

    def _set_clock_mode(self, value: int) -> None:
        self._mode, self._chip = value, self._reach(value)

    def _get_rate(self) -> int:
        return self._rate

    def _set_rate(self, value: int) -> None:
        self._rate = value

    def transfer(self, data: Sequence[int]) -> Sequence[int]:
        return self._chip(data)

    @property
    def closed(self) -> bool:
        return self._select is None

    def close(self) -> None:
        if not self.closed:
            self._select = None
            self.pin_factory.release_all(self)


class _DataLine:
    """Frames go out on a pin, and reach the strip only if that is the pin that it hangs on."""

    def __init__(self, circuit: Circuit, pin: int) -> None:
        self._strip = circuit.strip if circuit.strip and circuit.strip.pin == pin else None

    def write(self, frame: bytes) -> None:
        if self._strip:
            self._strip.write(frame)

    def close(self) -> None:
        self._strip = None


class WiredI2c:
    """The bus on pins 2 and 3. It takes no time, so a whole screen is drawn in one poll."""

    byte_ms = 0.0

    def __init__(self, circuit: Circuit) -> None:
        self._wires = circuit.wires

    def write(self, address: int, data: bytes) -> bool:
        return self._wires.i2c_write(2, 3, address, data)

    def read(self, address: int, register: int, into: bytearray) -> bool:
        return self._wires.i2c_read(2, 3, address, register, into)

    def close(self) -> None:
        """There is no device file to let go of."""


class SimulatedPi(MockFactory):  # type: ignore[misc]
    """A pin factory of its own for each bench, so that gpiozero's process-wide one is never touched."""

    def __init__(self, circuit: Circuit) -> None:
        super().__init__(revision=_PI_4, pin_class=WiredPin)
        self.circuit = circuit

    def _get_spi_class(self, shared: bool, hardware: bool) -> type[WiredSpi]:
        return WiredSpi

    def ticks(self) -> float:
        return self.circuit.wires.now / 1000

    def pause(self, microseconds: int) -> None:
        self.circuit.wires.pause(microseconds)

    def open_strip(self, leds: Leds) -> Strip:
        """Stands in for the LED libraries, which keep their state for the whole process and may not be installed."""
        return _DataLine(self.circuit, leds.pin)

    def open_i2c(self) -> I2c:
        """Stands in for the kernel's device and for smbus2, which may not be installed."""
        return WiredI2c(self.circuit)
