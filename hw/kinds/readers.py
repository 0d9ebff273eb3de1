"""``[readers]`` and ``[pad]``: an MFRC522 under each site, or one beside the board."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from hw.kinds.base import BoardError, Bus, Part, Sensors
from hw.sites import UNUSED
from hw.values import Number, Pin, Pins


class Pad(Part):
    """An MFRC522 on hardware SPI."""

    clock: Pin
    mosi: Pin
    miso: Pin
    select: Pin
    reset: Pin | None = None

    @property
    def bus(self) -> Bus:
        return Bus(self.clock, self.miso, self.mosi, self.select)

    def wires(self) -> Iterator[tuple[str, int]]:
        return self._keyed("clock", "mosi", "miso", "select", "reset")


class Readers(Sensors, Pad):
    """An MFRC522 under each site. ``select`` reaches the one whose number stands on the ``address`` pins."""

    reads_tags: ClassVar[bool] = True

    address: Annotated[Pins, Field(max_length=7)]
    """The lowest bit first."""
    misses: Annotated[int, Field(ge=2, le=20), Number] = 5
    """How many polls in a row must find nothing before a tag is gone."""

    def wires(self) -> Iterator[tuple[str, int]]:
        yield from super().wires()
        yield from (("address", pin) for pin in self.address)

    def check(self, table: str) -> None:
        if set(self.sites) == {UNUSED}:
            raise BoardError(f"{table}.sites", f'every reader is "{UNUSED}"; name the site of at least one')
        needed = (len(self.sites) - 1).bit_length()
        if len(self.address) < needed:
            problem = f"{len(self.address)} pins cannot address {len(self.sites)} readers; give {needed}"
            raise BoardError(f"{table}.address", problem)

    def label(self, channel: int) -> str:
        return f"reader {channel}"
