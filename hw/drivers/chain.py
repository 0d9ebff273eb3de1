"""Switches on a chain of 74HC165 shift registers."""

from hw.drivers.header import Header
from hw.drivers.scanned import BrokenError, ScannedDriver
from hw.kinds.chain import Chain

_SPI_SELECT = 8  # The kernel needs one, though nothing is wired to it.
_SPI_MODE = 2  # The chips shift as the clock rises, so the Pi must sample as it falls.


class ChainDriver(ScannedDriver):
    """Wire ``load`` to every chip's SH/LD, ``clock`` to every CLK, and ``data`` to the first chip's QH.

    Each chip's SER takes the next chip's QH. Ground CLK INH and the last SER, and run the chips at 3.3 V.
    """

    def __init__(self, table: Chain, header: Header) -> None:
        super().__init__(table)
        self._check = table.check_pattern
        self._bytes = table.chips + bool(self._check)
        self._load = header.output(table.load, high=True)
        self._transfer = header.spi(_SPI_SELECT, _SPI_MODE) if table.spi else None
        if not table.spi:
            self._clock = header.output(table.clock)
            # Pins 2 and 3 cannot be pulled down. Elsewhere a loose wire reads as empty sites rather than as noise.
            self._data = header.input(table.data, pull_up=table.active == "low" or table.data in (2, 3))

    def _read(self) -> int:
        try:
            self._load.state = False
            self._load.state = True
            levels = int.from_bytes(self._transfer(bytes(self._bytes))) if self._transfer else self._shift()
        except Exception as error:  # Each pin library has exceptions of its own, with no common base.
            raise BrokenError(f"The sensor chain cannot be read ({error}). Restart the Pi if this lasts.") from error
        if self._check is None:
            return levels
        if (found := f"{levels & 0xFF:08b}") != self._check:
            raise BrokenError(
                f"The sensor chain ends in {found}, not in its check pattern {self._check}. Check its power and "
                "cables, and that the board file lists every chip. If it has no check chip, remove check_pattern."
            )
        return levels >> 8

    def _shift(self) -> int:
        clock, data, levels = self._clock, self._data, 0
        for _ in range(8 * self._bytes):
            # The first bit stands on the data line as soon as the chips are loaded.
            levels += levels + data.state
            clock.state = True
            clock.state = False
        return levels
