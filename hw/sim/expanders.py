"""A model of switches on MCP23017s, at the level of their registers."""

from collections.abc import Sequence

from hw.kinds.expanders import Expanders
from hw.sim.chain import switch_settle_ms
from hw.sim.wires import Wires

IODIR, IPOL, GPINTEN, DEFVAL, INTCON, IOCON, GPPU, INTF, INTCAP, GPIO, OLAT = range(11)
"""Each port's registers, in the order of the data sheet."""
_BANK, _SEQOP = 0x80, 0x20


class Mcp23017Chip:
    """An input that nothing drives reads high with its pull-up. Without it, it floats, and here reads low."""

    def __init__(self) -> None:
        self.powered = True
        self.outside: list[bool | None] = [None] * 16
        """What drives each pin, from GPA0 to GPB7."""
        self.reset()

    def reset(self) -> None:
        """Put every register as it is at power-on, as a dip in the supply does."""
        self.ports = [[0xFF, *[0] * OLAT] for _ in "AB"]
        self._pointer = 0

    def write(self, data: bytes) -> bool:
        if self.powered and data:
            self._pointer = data[0]
            for byte in data[1:]:
                port, register = self._next()
                # The ports share one IOCON, and a write to GPIO goes to the latch.
                for registers in self.ports if register == IOCON else [self.ports[port]]:
                    if register not in (INTF, INTCAP):
                        registers[OLAT if register == GPIO else register] = byte
        return self.powered

    def read(self, count: int) -> bytes | None:
        if not self.powered:
            return None
        places = (self._next() for _ in range(count))
        return bytes(self._pins(port) if register == GPIO else self.ports[port][register] for port, register in places)

    def _next(self) -> tuple[int, int]:
        """Return the port and the register at the pointer, and move it on."""
        at, control = self._pointer, self.ports[0][IOCON]
        if control & _BANK:
            self._pointer = at if control & _SEQOP else at + 1
            return at >> 4 & 1, min(at & 0x0F, OLAT)
        self._pointer = at ^ 1 if control & _SEQOP else (at + 1) % 22
        return at & 1, min(at >> 1, OLAT)

    def _pins(self, port: int) -> int:
        registers, levels = self.ports[port], 0
        for bit, driven in enumerate(self.outside[8 * port : 8 * port + 8]):
            levels |= (registers[GPPU] >> bit & 1 if driven is None else driven) << bit
        return (levels ^ registers[IPOL]) & registers[IODIR] | registers[OLAT] & ~registers[IODIR]


class ExpandersModel:
    """A switch that is active low only ever pulls down. One that is active high has a resistor to ground."""

    def __init__(self, table: Expanders, wires: Wires) -> None:
        self.settle_ms = switch_settle_ms(table) + table.scan_ms
        self.chips = [Mcp23017Chip() for _ in table.addresses]
        self._active_high = table.active == "high"
        for address, chip in zip(table.addresses, self.chips, strict=True):
            wires.attach_i2c(table.sda, table.scl, address, chip.write, chip.read)
        for channel in filter(table.usable, range(table.channels)):
            self.sense(channel, (), None)

    def sense(self, channel: int, pieces: Sequence[str | None], forced: bool | None) -> None:
        on = bool(pieces) if forced is None else forced
        self.chips[channel // 16].outside[channel % 16] = on if self._active_high else False if on else None

    def connect(self, connected: bool) -> None:
        """The cable carries their supply too."""
        for chip in self.chips:
            if connected != chip.powered:
                chip.reset()
            chip.powered = connected
