"""The kinds of sensor and of LED driver. Drivers and models are named, not imported, until a board needs them."""

from collections.abc import Mapping
from dataclasses import dataclass

from hw.kinds.base import Sensors
from hw.kinds.chain import Chain
from hw.kinds.expanders import Expanders
from hw.kinds.field import FieldSensors
from hw.kinds.matrix import Matrix
from hw.kinds.readers import Readers
from hw.kinds.switches import Switches


@dataclass(frozen=True, slots=True)
class SensorKind:
    table: type[Sensors]
    driver: str
    """The Pi's, which is empty if only a Pico reads the kind."""
    model: str


@dataclass(frozen=True, slots=True)
class LedKind:
    driver: str
    pins: tuple[int, ...]


_SHARED = "hw.drivers.shared:SharedDriver"

SENSORS: Mapping[str, SensorKind] = {
    "chain": SensorKind(Chain, "hw.drivers.chain:ChainDriver", "hw.sim.chain:ChainModel"),
    "switches": SensorKind(Switches, "hw.drivers.switches:SwitchesDriver", "hw.sim.switches:SwitchesModel"),
    "matrix": SensorKind(Matrix, _SHARED, "hw.sim.matrix:MatrixModel"),
    "expanders": SensorKind(Expanders, _SHARED, "hw.sim.expanders:ExpandersModel"),
    "readers": SensorKind(Readers, "hw.drivers.readers:ReadersDriver", "hw.sim.readers:ReadersModel"),
    "field": SensorKind(FieldSensors, "", "hw.sim.field:FieldModel"),
}
"""By the name of their table in a board file."""

LED_DRIVERS: Mapping[str, LedKind] = {
    "rpi_ws281x": LedKind("hw.drivers.strips:Ws281xStrip", (10, 12, 13, 18, 19, 21)),
    "neopixel": LedKind("hw.drivers.strips:NeoPixelStrip", tuple(range(2, 28))),
}
"""By the value of ``leds.driver``."""
