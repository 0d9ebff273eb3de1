"""What a board asks of the Pi that it is wired to. The doctor checks it, and the installer provides it."""

from dataclasses import dataclass
from typing import Literal

from hw.board import Board
from magmaboard.doctor.machine import Machine

Route = Literal["pio", "spi", "pwm", "pcm"]

_WS281X = {"_rpi_ws281x": "rpi_ws281x>=5.0"}
# Blinka looks for the last two on any Pi, and does not declare them.
_NEOPIXEL = {
    "neopixel_write": "Adafruit-Blinka>=10.4",
    "gpiod": "gpiod>=2.2.2,<3",
    "adafruit_blinka_raspberry_pi_pwm": "Adafruit-Blinka-Raspberry-Pi-PWM>=1.0.2",
}
_PIO = {"adafruit_raspberry_pi5_neopixel_write": "Adafruit-Blinka-Raspberry-Pi5-Neopixel>=1.0.0rc2"}
_SMBUS = {"smbus2": "smbus2>=0.5"}
_ROUTES: dict[int, Route] = {10: "spi", 21: "pcm"}


@dataclass(frozen=True, slots=True)
class Needs:
    """What a board needs of a Pi. ``libraries`` gives pip's name for each of the LEDs' modules; ``spi``, devices."""

    route: Route | None
    """How the Pi sends the LEDs' data, if it does."""
    libraries: dict[str, str]
    spi: tuple[str, ...]
    i2c: bool = False
    i2c_required: bool = False
    """Whether sensors are on I2C, and not only a display that the board can do without."""

    @property
    def i2c_libraries(self) -> dict[str, str]:
        """Pip's name for each module that I2C needs. Unlike the LEDs' libraries, they need no compiler."""
        return _SMBUS if self.i2c else {}

    @property
    def raw_memory(self) -> bool:
        """Whether the LED driver works through /dev/mem."""
        return self.route in ("pwm", "pcm")


def needs_of(board: Board, machine: Machine) -> Needs:
    """Work out what a board needs. A bridged one needs nothing."""
    if board.bridged:
        return Needs(None, {}, ())
    route: Route | None = None
    libraries = {}
    if board.leds and "pi5" in machine.family:
        route, libraries = "pio", _NEOPIXEL | _PIO
    elif board.leds:
        route = _ROUTES.get(board.leds.pin, "pwm")
        libraries = _WS281X | (_NEOPIXEL if board.leds.driver == "neopixel" else {})
    devices = {int(part.bus.select == 7) for part in board.parts.values() if part.bus} | (
        {0} if route == "spi" else set()
    )
    return Needs(
        route,
        libraries,
        tuple(f"/dev/spidev0.{device}" for device in sorted(devices)),
        i2c=any(part.i2c for part in board.parts.values()),
        i2c_required=any(part.i2c for part in board.sensors.values()),
    )
