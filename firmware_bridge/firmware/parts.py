"""The parts on the Pico's pins, set up as the host's settings describe."""

from .buzzer import Buzzer
from .display import Display
from .inputs import Encoder, Switches
from .lights import Lights
from .mfrc522 import Mfrc522
from .pad import watch_pad
from .sensors import Sensors, open_scanner
from .ticks import since
from .wire import MAX_LEDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .hardware import Hardware

_PAD_GIVES_WAY_MS = 15
_LENGTHS = {
    "field": (3, 6),
    "leds": (3, 4),
    "meter": (1,),
    "buttons": range(3, 11),
    "encoder": (2, 3),
    "pad": (4, 5),
    "buzzer": (1,),
    "display": (3,),
}
"""How many numbers each setting has. Any other is a kind of switch."""


def _parse(settings: "list[str]") -> "dict[str, list[int]]":
    parsed = {}
    for setting in settings:
        name, _, values = setting.partition("=")
        numbers = parsed[name] = [int(value) for value in values.split(",")]
        if (name in _LENGTHS and len(numbers) not in _LENGTHS[name]) or min(numbers) < 0:
            raise ValueError("bad setting " + name)
    if "leds" in parsed and not 0 < parsed["leds"][1] <= MAX_LEDS:
        raise ValueError("a strip has 1 to %d LEDs" % MAX_LEDS)
    if parsed.get("leds", [])[3:] not in ([], [4]):
        raise ValueError("an LED has three or four colours")
    return parsed


class Parts:
    """``report`` is given each change, in the protocol's words. Settings that cannot be used raise ``ValueError``."""

    def __init__(self, hardware: "Hardware", settings: "list[str]", report: "Callable[[str], None]") -> None:
        parsed = _parse(settings)
        hardware.release()
        self.settings = settings
        self._report = report
        self._field = self._buttons = self._encoder = self._pad = self.lights = self.meter = None
        self.buzzer: "Buzzer | None" = None
        self.display: "Display | None" = None
        self._pad_works = True
        self._pad_stepped, self._pad_wait = 0, -1
        # MicroPython's dictionaries keep no order, and the inputs are numbered in that of the settings.
        names = [name for name in (setting.partition("=")[0] for setting in settings) if name not in _LENGTHS]
        self._sensors = Sensors([open_scanner(name, hardware, parsed[name]) for name in names], report)
        if "field" in parsed:
            from .field import Field  # Every module that is loaded makes each garbage collection longer.

            self._field = Field(hardware, parsed["field"], report)
        if "buttons" in parsed:
            debounce_ms, self._pressed_level = parsed["buttons"][:2]
            self._button_pins = [hardware.input(pin, not self._pressed_level) for pin in parsed["buttons"][2:]]
            self._buttons = Switches(self._read_buttons, 1, debounce_ms, self._pressed)
        if "encoder" in parsed:
            a, b = parsed["encoder"][:2]
            self._encoder = Encoder(hardware.input(a, True), hardware.input(b, True), *parsed["encoder"][2:])
            hardware.on_edge(a, self._encoder.edge)
            hardware.on_edge(b, self._encoder.edge)
        if "pad" in parsed:
            self._pad_resets = [hardware.output(pin) for pin in parsed["pad"][4:]]
            self._pad = watch_pad(Mfrc522(hardware.spi(*parsed["pad"][:4])), self._tapped, self._pad_changed)
        if "leds" in parsed:
            self.lights = Lights(hardware.strip(*parsed["leds"][:2]), *parsed["leds"][1:])
            if "meter" in parsed:
                from .meter import Meter

                self.meter = Meter(hardware, parsed["meter"][0], self.lights)
        if "buzzer" in parsed:
            self.buzzer = Buzzer(hardware.tone(*parsed["buzzer"]))
        if "display" in parsed:
            self.display = Display(hardware.i2c(*parsed["display"]))

    def scan(self, now: int, longest: int) -> int:
        """Read the switches and the encoder. Returns how long, up to ``longest``, until there is more to do."""
        longest = self._sensors.scan(now, longest)
        if self._field:
            longest = self._field.scan(now, longest)
        if self._buttons:
            self._buttons.scan(now)
            longest = self._buttons.wait(now, longest)
        if self._encoder:
            steps = self._encoder.take()
            if steps:
                self._report("turn %d" % steps)
        return longest

    def poll_pad(self, now: int, longest: int, hurried: bool) -> int:
        """The same for the scan pad. It gives way to more pressing work, though not for ever."""
        if not self._pad:
            return longest
        # One tick more than was asked for, since the first may have been nearly over.
        extra = _PAD_GIVES_WAY_MS if hurried else 1
        if since(self._pad_stepped, now) >= self._pad_wait + extra:
            self._pad_stepped, self._pad_wait = now, next(self._pad)
        return min(longest, self._pad_wait + extra - since(self._pad_stepped, now))

    def state(self) -> str:
        whole, why = self._sensors.health()
        buttons = self._buttons.levels.hex() if self._buttons else "-"
        return "%s %d %s %d%s" % (self._sensors.levels(), whole, buttons, self._pad_works, why)

    def restate(self) -> None:
        """Report what ``state`` has no room for."""
        if self._field:
            self._field.restate()

    def _read_buttons(self, into: bytearray) -> bool:
        down, bit = 0, 0x80
        for pin in self._button_pins:
            if pin() == self._pressed_level:
                down |= bit
            bit >>= 1
        into[0] = down
        return True

    def _pressed(self, number: int, down: int) -> None:
        self._report("button %d %d" % (number, down))

    def _tapped(self, uid: str) -> None:
        self._report("tag " + uid.lower())

    def _pad_changed(self, works: bool) -> None:
        self._pad_works = works
        self._report("pad %d" % works)
        if not works:
            for drive in self._pad_resets:  # The reset line reaches a chip that no longer listens to SPI.
                drive(False)
                drive(True)
