"""The wires between a simulated host, Pi or Pico, and the chips. Neither end knows what is on the other."""

from collections import defaultdict
from collections.abc import Callable, Sequence

Transfer = Callable[[Sequence[int]], Sequence[int]]


class Wire:
    """One pin's wire. Its ``level`` is what drives it, or else what the host's resistor pulls it to."""

    __slots__ = ("_held", "_pull", "changed", "driven", "level", "oscillated")

    def __init__(self) -> None:
        self.driven: bool | None = None
        self._held: bool | None = None
        self._pull = False
        self.level = False
        self.changed: Callable[[bool], None] | None = None
        """The listening end is told each new level."""
        self.oscillated: Callable[[int], None] | None = None
        """It is told the frequency of a square wave in place of its every edge, and 0 when that stops."""

    def oscillate(self, hertz: int) -> None:
        if self.oscillated:
            self.oscillated(hertz)

    def drive(self, level: bool | None) -> None:
        """``None`` lets go of the wire."""
        self.driven = level
        if level is None:
            level = self._pull if self._held is None else self._held
        if level != self.level:
            self.level = level
            if self.changed:
                self.changed(level)

    def pull(self, up: bool) -> None:
        self._pull = up
        self.drive(self.driven)

    def hold(self, level: bool | None) -> None:
        """Join it through closed switches to a wire at this level, or with ``None`` to none."""
        if level is not self._held:
            self._held = level
            self.drive(self.driven)


class Wires:
    """Every pin of the host by its number, the chips on its buses, and the time that the chips live in."""

    def __init__(self) -> None:
        self.now = 0.0
        self._pins: defaultdict[int, Wire] = defaultdict(Wire)
        self._spi: dict[tuple[int, int, int | None], tuple[Transfer, int]] = {}
        self._i2c: dict[tuple[int, int, int], Callable[[bytes], bool]] = {}
        self._i2c_reads: dict[tuple[int, int, int], Callable[[int], bytes | None] | None] = {}
        self.on_pause: list[Callable[[int], None]] = []

    def __getitem__(self, pin: int) -> Wire:
        return self._pins[pin]

    def clock(self) -> float:
        return self.now

    def pause(self, microseconds: int) -> None:
        """The host waits for wires to settle. That is too short to move ``now``."""
        for listener in self.on_pause:
            listener(microseconds)

    def attach(self, clock: int, miso: int, select: int | None, transfer: Transfer, mode: int = 0) -> None:
        """Put a chip on a bus. One without a ``select`` pin answers every transfer."""
        self._spi[clock, miso, select] = transfer, mode

    def spi(self, clock: int, miso: int, select: int | None, mode: int | None = None) -> Transfer:
        """Whatever answers on these pins, a whole transfer at a time. In the wrong ``mode`` its first bit is lost."""
        found = self._spi.get((clock, miso, select)) or self._spi.get((clock, miso, None))
        if not found:
            return lambda data: bytes(len(data))
        chip, own_mode = found
        if mode in (None, own_mode):
            return chip
        return lambda data: (int.from_bytes(chip(data)) << 1).to_bytes(len(data) + 1)[1:]

    def attach_i2c(
        self,
        sda: int,
        scl: int,
        address: int,
        write: Callable[[bytes], bool],
        read: Callable[[int], bytes | None] | None = None,
    ) -> None:
        self._i2c[sda, scl, address], self._i2c_reads[sda, scl, address] = write, read

    def i2c_read(self, sda: int, scl: int, address: int, register: int, into: bytearray) -> bool:
        """Write a register's number and then fill a buffer, and return whether a chip answered both."""
        read = self._i2c_reads.get((sda, scl, address))
        reply = read(len(into)) if read and self.i2c_write(sda, scl, address, bytes([register])) else None
        into[:] = reply or into
        return reply is not None

    def i2c_write(self, sda: int, scl: int, address: int, data: bytes) -> bool:
        """Make one transfer on these pins, and return whether a chip acknowledged it."""
        chip = self._i2c.get((sda, scl, address))
        return chip is not None and chip(data)
