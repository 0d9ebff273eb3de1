"""The Pi's header: hands out pins, SPI and I2C, and takes them all back on closing."""

import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from typing import Any, Protocol

from gpiozero import InputDevice, OutputDevice, PWMOutputDevice, SPIFixedRate, SPISoftwareFallback

from hw.drivers.i2c import I2c, SmBus
from hw.rig import HardwareError

Transfer = Callable[[bytes], Sequence[int]]

_SPI_HZ = 1_000_000  # Faster is unreliable over a board's cables.
_SPI_DEVICES = {8: 0, 7: 1}


class Pin(Protocol):
    """The part of gpiozero's pin interface that drivers use."""

    state: bool
    edges: str
    when_changed: Callable[[Any, int], None] | None

    def output_with_state(self, state: bool) -> None: ...
    def input_with_pull(self, pull: str) -> None: ...


def sleep_us(microseconds: int) -> None:
    time.sleep(microseconds / 1e6)


class Header:
    """``factory`` is a gpiozero pin factory. A pin that cannot be had raises ``HardwareError``."""

    def __init__(
        self, factory: Any, open_i2c: Callable[[], I2c] = SmBus, pause: Callable[[int], None] = sleep_us
    ) -> None:
        self._factory, self._open_i2c = factory, open_i2c
        self.pause = pause
        """Waits so many microseconds, for a wire to settle."""
        self._taken = ExitStack()
        self._taken.callback(factory.close)

    def output(self, number: int, high: bool = False) -> Pin:
        with _claiming(f"pin {number}"):
            device = OutputDevice(number, initial_value=high, pin_factory=self._factory)
        pin: Pin = self._taken.enter_context(device).pin
        return pin

    def input(self, number: int, pull_up: bool) -> Pin:
        with _claiming(f"pin {number}"):
            device = InputDevice(number, pull_up=pull_up, pin_factory=self._factory)
        pin: Pin = self._taken.enter_context(device).pin
        return pin

    def tone(self, number: int) -> Callable[[int], None]:
        """A function that puts a square wave of so many hertz on a pin, or with 0 holds it low."""
        with _claiming(f"pin {number}"):
            device = PWMOutputDevice(number, pin_factory=self._factory)

        def release() -> None:
            with suppress(HardwareError), _claiming(f"pin {number}"):
                device.close()

        def sound(hertz: int) -> None:
            with _claiming(f"pin {number}"):
                device.value = 0
                if hertz:
                    device.frequency = hertz
                    device.value = 0.5

        self._taken.callback(release)
        return sound

    def spi(self, select: int, mode: int = 0) -> Transfer:
        """SPI0, with this select pin and clock mode."""
        device = _SPI_DEVICES[select]
        with _claiming("SPI0"), warnings.catch_warnings():
            # Left alone, gpiozero would go on by toggling the pins itself, too slowly to be of use.
            warnings.simplefilter("error", SPISoftwareFallback)
            try:
                bus = self._taken.enter_context(self._factory.spi(port=0, device=device))
            except SPISoftwareFallback as fallback:
                raise HardwareError(
                    f"/dev/spidev0.{device} cannot be opened. Switch SPI on with `sudo raspi-config nonint do_spi 0`, "
                    "and join the group spi with `sudo adduser $USER spi`."
                ) from fallback
            bus.clock_mode = mode
            with suppress(SPIFixedRate):
                bus.rate = _SPI_HZ
            # The clock line goes to its resting level only with a first transfer, which a chip could count as an edge.
            bus.transfer(bytes(1))
        transfer: Transfer = bus.transfer
        return transfer

    @cached_property
    def i2c(self) -> I2c:
        """The bus on pins 2 and 3."""
        return self._taken.enter_context(closing(self._open_i2c()))

    def ms_between(self, earlier: Any, later: Any) -> float:
        """The time between two of the stamps that ``when_changed`` is given."""
        return 1000 * float(self._factory.ticks_diff(later, earlier))

    def close(self) -> None:
        self._taken.close()


@contextmanager
def _claiming(what: str) -> Iterator[None]:
    try:
        yield
    except HardwareError:
        raise
    except Exception as error:  # Each pin library has exceptions of its own, with no common base.
        raise HardwareError(
            f"The Pi's {what} cannot be had ({error}). Stop any other program that uses the board, look for an overlay "
            "in /boot/firmware/config.txt that takes it, or choose another pin in the board file."
        ) from error
