"""Switches on MCP23017s, for the Pico and the Pi alike."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hardware import Hardware

_GPIOA = 0x12  # GPIOB and OLATA follow it.
_MARK = 0x5A
_SET_UP = (
    b"\x05\x00",  # IOCON, if another program has left the registers in two banks; else harmless
    b"\x0a\x00",  # IOCON: one bank, and addresses that count up
    b"\x00\x7f\x7f\x00\x00",  # none inverted, and all inputs but GPA7 and GPB7, which as inputs can corrupt the bus
    b"\x0c\x7f\x7f",  # pull-ups on
    # An input ignores its output latch, so a mark there shows that no dip in the supply has wiped the rest.
    bytes((0x14, _MARK, 0)),
)
_REVERSED = bytes(sum(0x80 >> bit for bit in range(7) if byte >> bit & 1) for byte in range(128))


class Scanner:
    """Input 7 of each port cannot be used, and always reads as the opposite of ``level``."""

    spare = 0

    def __init__(self, hardware: "Hardware", debounce_ms: int, level: int, sda: int, scl: int, *addresses: int) -> None:
        self.size, self.debounce_ms = 2 * len(addresses), debounce_ms
        self._addresses, self._last_bit = addresses, 1 - level
        self._writes = [hardware.i2c(sda, scl, address) for address in addresses]
        self._reads = [hardware.i2c_registers(sda, scl, address, _GPIOA) for address in addresses]
        self._reply = bytearray(3)
        self._failed = [not self._set_up(chip) for chip in range(len(addresses))]

    def read(self, into: bytearray) -> bool:
        reply = self._reply
        for chip in range(len(self._reads)):
            self._failed[chip] = not (self._reads[chip](reply) and reply[2] == _MARK)
            if self._failed[chip]:
                self._set_up(chip)
            else:
                into[2 * chip] = _REVERSED[reply[0] & 0x7F] | self._last_bit
                into[2 * chip + 1] = _REVERSED[reply[1] & 0x7F] | self._last_bit
        return True not in self._failed

    def details(self) -> "list[int]":
        """The addresses of the chips that failed."""
        return [address for address, failed in zip(self._addresses, self._failed) if failed]

    def _set_up(self, chip: int) -> bool:
        return all(self._writes[chip](data) for data in _SET_UP)
