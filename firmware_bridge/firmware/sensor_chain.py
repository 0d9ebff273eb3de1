"""Switches on 74HC165s."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hardware import Hardware


class Scanner:
    """With a ``check`` byte, one more chip at the far end must read as that byte."""

    def __init__(
        self, hardware: "Hardware", load: int, clock: int, data: int, chips: int, debounce_ms: int, check: int = -1
    ) -> None:
        self.size, self.spare, self.debounce_ms = chips, int(check >= 0), debounce_ms
        self._shift, self._check = hardware.chain(load, clock, data), check

    def read(self, into: bytearray) -> bool:
        self._shift(into)
        return not self.spare or into[-1] == self._check

    def details(self) -> "list[int]":
        return []
