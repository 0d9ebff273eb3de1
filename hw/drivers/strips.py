"""WS2812 strips on the Pi, through either of two libraries. Each is imported only when a strip is opened."""

import atexit
import os
from typing import Any, ClassVar, Protocol

from hw.parts import Leds
from hw.rig import HardwareError

_DMA_CHANNEL = 10  # Some others are in use by the SD card.
_SECOND_PWM_CHANNEL = (13, 19)
_UNKNOWN_PI = "code -3 "
UNKNOWN_PI_REMEDY = (
    "No other pin will help. Wire the board to a Pico, use another Pi, or remove [leds] to play by the page."
)
"""What to do on a Pi before the 5 whose revision rpi_ws281x does not list. Blinka uses the same library there."""
_UNLISTED = f"rpi_ws281x does not know this revision of the Pi. {UNKNOWN_PI_REMEDY}"


class Strip(Protocol):
    """It is made with the ``[leds]`` table. Every failure is a ``HardwareError``."""

    def write(self, frame: bytes) -> None:
        """Send these bytes down the wire just as they are."""

    def close(self) -> None: ...


class Ws281xStrip:
    """rpi_ws281x, for a Pi before the 5. It needs root, except on pin 10."""

    def __init__(self, leds: Leds) -> None:
        try:
            import rpi_ws281x
        except ImportError as error:
            raise HardwareError("rpi_ws281x is not installed. `magmaboard doctor` says what to install.") from error
        self._width = leds.width
        self._sent = bytes(leds.width * len(leds.sites))
        self._strip = rpi_ws281x.PixelStrip(
            len(leds.sites),
            leds.pin,
            dma=_DMA_CHANNEL,
            channel=int(leds.pin in _SECOND_PWM_CHANNEL),
            strip_type=rpi_ws281x.SK6812_STRIP_RGBW if leds.width == 4 else rpi_ws281x.WS2811_STRIP_RGB,
        )
        # The library's exit handler crashes the process if the strip never began, and would run before ours.
        atexit.unregister(self._strip._cleanup)
        try:
            self._strip.begin()
        except RuntimeError as error:
            if _UNKNOWN_PI in str(error):
                remedy = f"{_UNLISTED} On a Pi 5, only remove leds.driver from the board file."
            elif leds.pin == 10:
                remedy = "Switch SPI on and join the group spi, or run `sudo scripts/install-pi`."
            else:
                remedy = (
                    "Run `sudo scripts/install-pi`, which opens /dev/mem and /dev/vcio to the service, or use pin 10."
                )
            raise HardwareError(f"The LEDs on pin {leds.pin} cannot be started: {error}. {remedy}") from error

    def write(self, frame: bytes) -> None:
        strip, sent, width = self._strip, self._sent, self._width
        for at in range(0, len(frame), width):
            if (pixel := frame[at : at + width]) != sent[at : at + width]:
                # The library sends a fourth byte last, but takes it from the top of the number.
                strip[at // width] = int.from_bytes(pixel[3:] + pixel[:3])
        self._sent = frame
        try:
            strip.show()
        except RuntimeError as error:
            raise HardwareError(f"The LEDs stopped: {error}. Restart magmaboard to try them again.") from error

    def close(self) -> None:
        self._strip._cleanup()


class NeoPixelStrip:
    """Adafruit's Blinka, which on a Pi 5 drives any pin through /dev/pio0."""

    _claimed: ClassVar[dict[int, Any]] = {}
    """The data pin, which is kept from one strip to the next. The library hands it to the PIO only at its first write,
    and claiming or freeing the line takes it back."""

    def __init__(self, leds: Leds) -> None:
        # Otherwise Blinka may stop at a prompt that offers to install what it misses.
        os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")
        self._frame = bytearray()  # Before the Pi 5, the library starts afresh whenever it is given another object.
        try:
            from neopixel_write import neopixel_write

            self._write, self._pin = neopixel_write, self._claim(leds.pin)
        except Exception as error:  # Blinka raises all manner of things on a host that it does not expect.
            remedy = "`magmaboard doctor` says what to install."
            raise HardwareError(f"The LEDs on pin {leds.pin} cannot be started: {error}. {remedy}") from error

    def _claim(self, number: int) -> Any:
        import board
        import digitalio

        if number not in self._claimed:
            while self._claimed:
                self._claimed.popitem()[1].deinit()
            pin = self._claimed[number] = digitalio.DigitalInOut(getattr(board, f"D{number}"))
            pin.direction = digitalio.Direction.OUTPUT
        return self._claimed[number]

    def write(self, frame: bytes) -> None:
        self._frame[:] = frame
        try:
            self._write(self._pin, self._frame)
        except Exception as error:
            access = "A Pi 5 needs write access to /dev/pio0. Run scripts/install-pi, or `magmaboard doctor`."
            remedy = _UNLISTED if _UNKNOWN_PI in str(error) else access
            raise HardwareError(f"The LEDs cannot be written: {error}. {remedy}") from error

    def close(self) -> None:
        """Keep the pin for the next strip."""
