"""``[switches]``: one switch to a pin."""

from collections.abc import Iterator
from math import ceil
from typing import ClassVar

from hw.kinds.base import BoardError, Scanned
from hw.values import Pins


class Switches(Scanned):
    """Switches with a pin each."""

    bridgeable: ClassVar[bool] = True

    pins: Pins

    @property
    def notices_cable(self) -> bool:
        return False

    def wires(self) -> Iterator[tuple[str, int]]:
        return (("pins", pin) for pin in self.pins)

    def pulled_down(self) -> Iterator[tuple[str, int]]:
        return self.wires() if self.active == "high" else iter(())

    def check(self, table: str) -> None:
        if len(self.pins) != len(self.sites):
            counts = f"{len(self.pins)} pins for {len(self.sites)} sites"
            raise BoardError(f"{table}.pins", f"there are {counts}; give one pin for each site, in the same order")

    def label(self, channel: int) -> str:
        return f"pin {self.pins[channel]}"

    def setting(self) -> list[int]:
        return [ceil(self.debounce_ms), int(self.active == "high"), *self.pins]
