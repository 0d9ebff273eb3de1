"""Switches in rows and columns, for the Pico and the Pi alike."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hardware import Hardware

_SETTLE_US = 60  # A column has only a weak resistor to pull it back, and a hall switch takes up to 50 to start.
_CHECKS = 3  # scans of a row that has changed, since a bouncing reed can hide its path from one
_MOST_SUSPECTS = 8


class Scanner:
    """Drives one row at a time to ``level``. The other rows are inputs, so that nothing shorts without diodes.

    Nothing but a missing diode can bring a second row to that level, and that row's switches then read as this one's:
    a ghost. So the other rows are read too, and such a scan is not believed.
    """

    spare = 0

    def __init__(self, hardware: "Hardware", debounce_ms: int, level: int, rows: int, *pins: int) -> None:
        inputs = [hardware.input(pin, not level) for pin in pins]
        self._rows, self._columns = inputs[:rows], inputs[rows:]
        self._drives = [hardware.driver(pin, bool(level)) for pin in pins[:rows]]
        self._pause, self._level = hardware.pause, level
        self.size, self.debounce_ms = (rows * len(self._columns) + 7) // 8, debounce_ms
        self._on = [-1] * rows  # for each row, a bit for each column, the first column highest
        self._believed = [0] * rows
        self._checks = [0] * rows
        self._joined = [-1] * rows  # the other row that follows each, if one does
        self._turn = 0

    def read(self, into: bytearray) -> bool:
        level, believed = self._level, True
        # A ghost can also hide a lift, with no change to prompt a check, so the rows are checked in turn as well.
        self._turn = (self._turn + 1) % len(self._rows)
        for row in range(len(self._rows)):
            self._drives[row](True)
            self._pause(_SETTLE_US)
            on = 0
            for column in self._columns:
                on += on + (column() == level)
            if on != self._on[row]:
                self._on[row], self._checks[row] = on, _CHECKS
                self._write(into, row)
            if (self._checks[row] or row == self._turn) and not self._check(row):
                believed = False
            self._drives[row](False)
        return believed

    def details(self) -> "list[int]":
        """A row that lacks a diode, then the inputs that have come on since their rows were last believed."""
        width, rows = len(self._columns), [row for row in range(len(self._rows)) if self._joined[row] >= 0]
        fresh = [(row, self._on[row] & ~self._believed[row]) for row in rows]
        suspects = [row * width + at for row, on in fresh for at in range(width) if on >> width - 1 - at & 1]
        return [max(self._joined)] + suspects[:_MOST_SUSPECTS]

    def _check(self, row: int) -> bool:
        on, self._joined[row] = self._on[row], -1
        if on & on - 1:  # A ghost needs a real switch beside it.
            for other in range(len(self._rows)):
                if other != row and self._rows[other]() == self._level:
                    self._joined[row], self._checks[row] = other, _CHECKS
                    return False
        self._checks[row] = max(0, self._checks[row] - 1)
        if not self._checks[row]:
            self._believed[row] = on
        return True

    def _write(self, into: bytearray, row: int) -> None:
        width = len(self._columns)
        for column in range(width):
            number = row * width + column
            at, bit = number >> 3, 0x80 >> (number & 7)
            high = self._on[row] >> width - 1 - column & 1 == self._level
            into[at] = into[at] | bit if high else into[at] & ~bit
