"""``[expanders]``: switches on MCP23017s."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import ClassVar

from hw.kinds.base import BoardError, Scanned
from hw.sites import UNUSED
from hw.values import Numbers, Pin

_ADDRESSES = range(0x20, 0x28)


class Expanders(Scanned):
    """Switches on MCP23017s that share one I2C bus. Each chip has sixteen channels, GPA0 to GPB7."""

    bridgeable: ClassVar[bool] = True

    sda: Pin
    scl: Pin
    addresses: Numbers

    @property
    def channels(self) -> int:
        return 16 * len(self.addresses)

    @property
    def i2c(self) -> tuple[int, int]:
        return self.sda, self.scl

    def wires(self) -> Iterator[tuple[str, int]]:
        return self._keyed("sda", "scl")

    def usable(self, channel: int) -> bool:
        """GPA7 and GPB7 are not: as inputs they can corrupt the bus, so Microchip lists them as outputs only."""
        return channel % 8 != 7

    def check(self, table: str) -> None:
        for number, address in enumerate(self.addresses):
            if address not in _ADDRESSES:
                problem = f"an MCP23017 cannot have the address {address} ({address:#x}); use 0x20 to 0x27"
                raise BoardError(f"{table}.addresses", problem)
            if address in self.addresses[:number]:
                raise BoardError(f"{table}.addresses", f"{address:#x} is given twice; set A0 to A2 apart on each chip")
        if len(self.sites) > self.channels:
            problem = f"{len(self.sites)} sites need {ceil(len(self.sites) / 16)} chips; give an address for each"
            raise BoardError(f"{table}.addresses", problem)
        for channel, site in enumerate(self.sites):
            if site != UNUSED and not self.usable(channel):
                remedy = f'wire it to another, and write "{UNUSED}" as every eighth name, or check for one left out'
                raise BoardError(f"{table}.sites", f'"{site}" is on {self.label(channel)}, which is no input; {remedy}')

    def label(self, channel: int) -> str:
        return f"chip {self.addresses[channel // 16]:#x} GP{'AB'[channel // 8 % 2]}{channel % 8}"

    def setting(self) -> list[int]:
        return [ceil(self.debounce_ms), int(self.active == "high"), self.sda, self.scl, *self.addresses]

    def problem(self, details: Sequence[int]) -> str:
        return (
            f"The MCP23017 at {' and '.join(map(hex, details))} does not answer. Check its 3.3 V, ground, SDA and SCL, "
            "that RESET is tied high, and that A0 to A2 give that address. `magmaboard doctor` checks the bus."
        )
