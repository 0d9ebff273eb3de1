"""Every table of sensors as one row of inputs. A kind of sensor is the ``Scanner`` of a module ``sensor_NAME``."""

from .inputs import Switches
from .ticks import since
from .wire import MAX_INPUTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol

    class Scanner(Protocol):
        """It is made with the hardware and its setting's numbers. Input ``n`` is bit ``0x80 >> n % 8`` of its byte."""

        size: int
        """How many bytes of inputs it has."""
        spare: int
        """How many more the buffer must have, for its own use."""
        debounce_ms: int

        def read(self, into: bytearray) -> bool:
            """Put each input's level in the buffer, which is always the same one. Returns whether that is true."""

        def details(self) -> Sequence[int]:
            """Say why the last read was not to be believed."""


_PLUG_MS = 10  # A cable must be out, or back in, for at least this long to count.
_CHECK_MS = 5  # beyond the debounce, so that mended sensors have reported their levels before they report themselves


def open_scanner(name: str, hardware: "Any", numbers: "Sequence[int]") -> "Scanner":
    """Only the kinds that a board has are imported, so the others cost no memory."""
    try:
        scanner: "Scanner" = __import__("sensor_" + name, globals(), None, ("Scanner",), 1).Scanner(hardware, *numbers)
    except (ImportError, TypeError):
        raise ValueError("bad setting " + name) from None
    return scanner


class _Bank:
    """One table of sensors, debounced. A scan that cannot be believed is thrown away."""

    def __init__(self, scanner: "Scanner", first: int, report: "Callable[[str], None]") -> None:
        self.scanner, self._first, self._report = scanner, first, report
        self._patience_ms = max(scanner.debounce_ms, _PLUG_MS) + _CHECK_MS
        self._passed = True
        self._doubted: "int | None" = None
        self.switches = Switches(self._read, scanner.size + scanner.spare, scanner.debounce_ms, self._changed)
        self.whole = self._passed

    def scan(self, now: int, longest: int) -> int:
        self.switches.scan(now)
        if self._passed == self.whole:
            self._doubted = None
        elif self._doubted is None:
            self._doubted = now
        elif since(self._doubted, now) >= self._patience_ms:
            self.whole, self._doubted = self._passed, None
        if self._doubted is not None:
            longest = min(longest, self._patience_ms - since(self._doubted, now))
        return self.switches.wait(now, longest) if self._passed else longest

    def _read(self, into: bytearray) -> bool:
        self._passed = self.scanner.read(into)
        return self._passed

    def _changed(self, number: int, level: int) -> None:
        if number < 8 * self.scanner.size:
            self._report("input %d %d" % (self._first + number, level))


class Sensors:
    """Inputs are numbered on through the scanners. ``report`` is given each change, in the protocol's words."""

    def __init__(self, scanners: "Sequence[Scanner]", report: "Callable[[str], None]") -> None:
        self._report = report
        self._banks: "list[_Bank]" = []
        first = 0
        for scanner in scanners:
            if not first < first + 8 * scanner.size <= MAX_INPUTS:
                raise ValueError("a board has 1 to %d inputs" % MAX_INPUTS)
            self._banks.append(_Bank(scanner, first, report))
            first += 8 * scanner.size

    def scan(self, now: int, longest: int) -> int:
        """Returns how long, up to ``longest``, until there is more to do if nothing moves."""
        for bank in self._banks:
            whole = bank.whole
            longest = bank.scan(now, longest)
            if bank.whole != whole:
                self._report("chain %d%s" % self.health())
        return longest

    def levels(self) -> str:
        return "".join(bank.switches.levels[: bank.scanner.size].hex() for bank in self._banks) or "-"

    def health(self) -> "tuple[bool, str]":
        """Whether every table can be believed, and the words that say which cannot, and why."""
        for number, bank in enumerate(self._banks):
            if not bank.whole:
                words = [number] + list(bank.scanner.details())
                return False, "" if words == [0] else "".join(" %d" % word for word in words)
        return True, ""
