"""Switches with a pin each."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hardware import Hardware


class Scanner:
    """Each pin is pulled away from ``level``, which is that of a switch that is on."""

    spare = 0

    def __init__(self, hardware: "Hardware", debounce_ms: int, level: int, *pins: int) -> None:
        self.size, self.debounce_ms = (len(pins) + 7) // 8, debounce_ms
        self._pins = [hardware.input(pin, not level) for pin in pins]

    def read(self, into: bytearray) -> bool:
        number = 0
        for pin in self._pins:
            at, bit = number >> 3, 0x80 >> (number & 7)
            into[at] = into[at] | bit if pin() else into[at] & ~bit
            number += 1  # noqa: SIM113 - enumerate would make garbage
        return True

    def details(self) -> "list[int]":
        return []
