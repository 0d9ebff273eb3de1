"""The tables of a board file other than its sensors, which are in ``hw.kinds``: their keys, ranges and pins."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from hw.kinds.base import BoardError, Part
from hw.sites import UNUSED
from hw.values import Debounce, Level, Number, Pin, Sites, Word

_BUTTONS = ("ok", "hint", "undo", "roll", "power")
KNOB_CHANGES = (1, 2, 4)


def _order(letters: str) -> str:
    if sorted(letters) not in (sorted("rgb"), sorted("rgbw")):
        raise ValueError('give r, g and b in the order of the strip, such as "grb", or with white "grbw"')
    return letters


class Leds(Part):
    """One WS2812 or SK6812 strip. ``sites`` names its LEDs from the data end on, and may name a site several times."""

    pin: Pin
    driver: Annotated[str, Word] = "auto"
    order: Annotated[str, Word, AfterValidator(_order)] = "grb"
    brightness: Annotated[float, Field(gt=0, le=1), Number] = 0.4
    gamma: Annotated[float, Field(ge=1, le=3), Number] = 2.2
    budget_ma: Annotated[int, Field(ge=20, le=20_000), Number] = 500
    meter: Pin | None = None
    """An analogue pin that has 5 V for each ampere that the strip draws."""
    sites: Sites

    def wires(self) -> Iterator[tuple[str, int]]:
        return self._keyed("pin", "meter")

    def designator(self, number: int) -> str:
        """Return the name of an LED on a circuit board, where the first is D1."""
        return f"D{number + 1}"

    def check(self, table: str) -> None:
        # A dark LED draws 1 mA, and the dimmest white a quarter of that again.
        least = -(-len(self.sites) * 5 // 4)
        if self.budget_ma < least:
            problem = f"{self.budget_ma} mA cannot light {len(self.sites)} LEDs at all; allow at least {least}"
            raise BoardError(f"{table}.budget_ma", problem)

    @property
    def width(self) -> int:
        """How many bytes each LED takes."""
        return len(self.order)

    @property
    def places(self) -> dict[str, list[int]]:
        """The places on the strip of each site's LEDs."""
        places: dict[str, list[int]] = {}
        for number, site in enumerate(self.sites):
            places.setdefault(site, []).append(number)
        places.pop(UNUSED, None)
        return places

    @property
    def index(self) -> dict[str, int]:
        """The place on the strip of each site's first LED."""
        return {site: numbers[0] for site, numbers in self.places.items()}


class Buttons(Part):
    """Push buttons with a pin each."""

    ok: Pin | None = None
    hint: Pin | None = None
    undo: Pin | None = None
    roll: Pin | None = None
    power: Pin | None = None
    active: Level = "low"
    debounce_ms: Debounce = 10

    def wires(self) -> Iterator[tuple[str, int]]:
        return self._keyed(*_BUTTONS)

    def pulled_down(self) -> Iterator[tuple[str, int]]:
        return self.wires() if self.active == "high" else iter(())


class Encoder(Part):
    """A rotary encoder whose common leg is grounded. Turned clockwise, ``a`` falls first."""

    a: Pin
    b: Pin
    changes: Annotated[int, Number] | None = None
    """How many times its contacts change from one click to the next, if not the usual four."""

    @property
    def changes_a_click(self) -> int:
        return self.changes or 4

    def wires(self) -> Iterator[tuple[str, int]]:
        return self._keyed("a", "b")

    def check(self, table: str) -> None:
        if self.changes not in (None, *KNOB_CHANGES):
            problem = f"a knob cannot make {self.changes} changes a click; use 1, 2 or 4, or run the wizard"
            raise BoardError(f"{table}.changes", problem)


class Buzzer(Part):
    """A passive piezo between a pin and ground."""

    pin: Pin

    def wires(self) -> Iterator[tuple[str, int]]:
        return self._keyed("pin")


class Display(Part):
    """A 128×64 SSD1306 on hardware I2C."""

    sda: Pin
    scl: Pin
    address: Annotated[int, Number] = 0x3C

    @property
    def i2c(self) -> tuple[int, int]:
        return self.sda, self.scl

    def wires(self) -> Iterator[tuple[str, int]]:
        return self._keyed("sda", "scl")

    def check(self, table: str) -> None:
        if self.address not in (0x3C, 0x3D):
            remedy = "use 0x3C for a module marked 0x78, or 0x3D for one marked 0x7A"
            raise BoardError(f"{table}.address", f"an SSD1306 cannot have the address {self.address:#x}; {remedy}")


class Bridge(Part):
    """Everything hangs on a Pico. Each key narrows the search for it."""

    port: Annotated[str, Field(min_length=1)] | None = None
    serial_number: Annotated[str, Field(min_length=1)] | None = None
    identity: Annotated[str, Field(min_length=1)] | None = None
