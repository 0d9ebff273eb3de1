"""``[chain]``: switches on 74HC165 shift registers."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from hw.kinds.base import Bus, Scanned
from hw.values import Flag, Pin


def _pattern(value: object) -> str:
    levels = value.replace(" ", "") if isinstance(value, str) else ""
    if len(levels) != 8 or set(levels) != {"0", "1"}:
        raise ValueError('write eight levels in quotes, with both 0 and 1 among them, such as "10100110"')
    return levels


class Chain(Scanned):
    """Switches on 74HC165s. Channel 0 is the first bit shifted out: input H of the chip nearest the host."""

    bridgeable: ClassVar[bool] = True

    load: Pin
    clock: Pin
    data: Pin
    spi: Flag = False
    check_pattern: Annotated[str | None, BeforeValidator(_pattern)] = None
    """The levels tied to inputs H to A of one more chip at the far end."""

    @property
    def notices_cable(self) -> bool:
        return self.check_pattern is not None

    @property
    def chips(self) -> int:
        """How many chips carry switches. The one with the check pattern comes after them."""
        return -(-len(self.sites) // 8)

    @property
    def channels(self) -> int:
        return self.chips * 8

    @property
    def bus(self) -> Bus | None:
        return Bus(self.clock, self.data) if self.spi else None

    def wires(self) -> Iterator[tuple[str, int]]:
        return self._keyed("load", "clock", "data")

    def label(self, channel: int) -> str:
        return f"chip {channel // 8 + 1} input {'HGFEDCBA'[channel % 8]}"

    def setting(self) -> list[int]:
        check = [int(self.check_pattern, 2)] if self.check_pattern else []
        return [self.load, self.clock, self.data, self.chips, ceil(self.debounce_ms), *check]

    def problem(self, details: Sequence[int]) -> str:
        return (
            "The sensor chain does not end in its check pattern. Check its power and cables, "
            "and that the board file lists every chip. If it has no check chip, remove check_pattern."
        )
