"""A model of switches that have a pin each."""

from collections.abc import Sequence

from hw.kinds.switches import Switches
from hw.sim.chain import switch_settle_ms
from hw.sim.wires import Wires


class SwitchesModel:
    """Each holds its wire at the active level when it is on, and at the other when it is off."""

    def __init__(self, table: Switches, wires: Wires) -> None:
        self.settle_ms = switch_settle_ms(table)
        self._on_level = table.active == "high"
        self._wires = [wires[pin] for pin in table.pins]
        self._on = [False] * len(table.pins)
        self.connect(True)

    def sense(self, channel: int, pieces: Sequence[str | None], forced: bool | None) -> None:
        self._on[channel] = bool(pieces) if forced is None else forced
        self.connect(self._connected)

    def connect(self, connected: bool) -> None:
        self._connected = connected
        for wire, on in zip(self._wires, self._on, strict=True):
            wire.drive(on == self._on_level if connected else None)
