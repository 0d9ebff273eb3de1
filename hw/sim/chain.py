"""A model of switches on a chain of 74HC165 shift registers, at the level of their pins."""

from collections.abc import Sequence

from hw.channels import RING_MS
from hw.kinds.base import Scanned
from hw.kinds.chain import Chain
from hw.sim.wires import Wires
from hw.sites import ring_of


def switch_settle_ms(table: Scanned) -> float:
    """A scan to notice, the debounce, and any ring's hold."""
    return table.scan_ms + table.debounce_ms + RING_MS * any(map(ring_of, table.sites)) + 1


class ChainModel:
    """While load is low the chips copy their inputs. Otherwise each rising clock shifts them one place to the host.

    The far chip's serial input is grounded, and unused inputs are tied to the level of an empty site.
    """

    def __init__(self, table: Chain, wires: Wires) -> None:
        self.settle_ms = switch_settle_ms(table)
        self._on_level = table.active == "high"
        levels = str(int(not self._on_level)) * table.channels + (table.check_pattern or "")
        self._width = len(levels)
        self._first = 1 << self._width - 1
        self._inputs = int(levels, 2)
        self._register = 0
        self._reach = (1 << self._width) - 1
        self._connected = True
        self._load, self._data = wires[table.load], wires[table.data]
        self._load.changed = self._loaded
        wires[table.clock].changed = self._clocked
        wires.attach(table.clock, table.data, None, self.transfer, mode=2)
        self._loaded(self._load.level)

    def sense(self, channel: int, pieces: Sequence[str | None], forced: bool | None) -> None:
        on = bool(pieces) if forced is None else forced
        bit = self._first >> channel
        self._inputs = self._inputs | bit if on == self._on_level else self._inputs & ~bit
        self._loaded(self._load.level)

    def connect(self, connected: bool) -> None:
        self._connected = connected
        self._output()

    def cut(self, after: int | None) -> None:
        """Break the link behind this many chips, so that the rest read low. ``None`` mends it."""
        lost = 0 if after is None else self._width - 8 * after
        self._reach = (1 << self._width) - (1 << lost)

    def transfer(self, data: Sequence[int]) -> bytes:
        """Eight clocks a byte, each bit being sampled before its rising edge."""
        bits = 8 * len(data)
        if not (self._connected and self._load.level):
            return bytes([0xFF * self._data.level]) * len(data)
        out, self._register = divmod(self._register << bits, self._first << 1)
        self._output()
        return (out & (1 << bits) - 1).to_bytes(len(data))

    def _loaded(self, level: bool) -> None:
        if not level:
            self._register = self._inputs & self._reach
            self._output()

    def _clocked(self, level: bool) -> None:
        if level and self._load.level:
            self._register = (self._register & ~self._first) << 1
            if self._connected and (self._register >= self._first) != self._data.level:
                self._output()

    def _output(self) -> None:
        self._data.drive(self._register >= self._first if self._connected else None)
