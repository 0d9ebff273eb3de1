"""Switches with a pin each."""

from hw.drivers.header import Header
from hw.drivers.scanned import ScannedDriver
from hw.kinds.switches import Switches


class SwitchesDriver(ScannedDriver):
    """Wire each switch's output to its pin. The Pi's own resistor holds the pin at the level of an empty site."""

    def __init__(self, table: Switches, header: Header) -> None:
        super().__init__(table)
        self._pins = [header.input(pin, pull_up=table.active == "low") for pin in table.pins]

    def _read(self) -> int:
        levels = 0
        for pin in self._pins:
            levels += levels + pin.state
        return levels
