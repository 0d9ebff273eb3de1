"""A model of an SSD1306 on I2C, in the usual 128×64 module with no supply for the panel but its charge pump."""

from random import Random

_WIDTH, _PAGES = 128, 8
_HORIZONTAL, _VERTICAL, _PAGED = range(3)
_CONTINUES, _IS_DATA = 0x80, 0x40
_NOISE = Random(1306).randbytes(_WIDTH * _PAGES)
_INVERTED = bytes(range(255, -1, -1))
_UPSIDE_DOWN = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))

# How many bytes follow each command that takes any.
_ARGUMENTS = {
    **dict.fromkeys((0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1),
    **dict.fromkeys((0x21, 0x22, 0xA3), 2),
    **dict.fromkeys((0x29, 0x2A), 5),
    **dict.fromkeys((0x26, 0x27), 6),
}
# Commands that come in pairs, whose lowest bit switches something off or on.
_MIRROR_COLUMNS, _ALL_LIT, _INVERSE, _PANEL = 0xA0, 0xA4, 0xA6, 0xAE
_MODE, _CHARGE_PUMP, _MULTIPLEX, _OFFSET, _ROW_WIRING = 0x20, 0x8D, 0xA8, 0xD3, 0xDA


class Ssd1306Chip:
    """Its RAM, three addressing modes and the settings that decide what shows. Scrolling and contrast are left out."""

    def __init__(self) -> None:
        self.fitted = True
        self.received = 0
        """How many bytes it has acknowledged."""
        self._power_up()

    def _power_up(self) -> None:
        self._ram = bytearray(_NOISE)
        self._switches = dict.fromkeys((_MIRROR_COLUMNS, _ALL_LIT, _INVERSE, _PANEL), False)
        self._settings = {_MODE: _PAGED, _CHARGE_PUMP: 0x10, _MULTIPLEX: 63, _OFFSET: 0, _ROW_WIRING: 0x12}
        self._mirror_rows = False
        self._column = self._page = self._start_line = self._page_mode_start = 0
        self._columns, self._pages = (0, _WIDTH - 1), (0, _PAGES - 1)
        self._command: list[int] = []

    def fit(self, fitted: bool) -> None:
        """Taking the module away cuts its power."""
        self.fitted = fitted
        if not fitted:
            self._power_up()

    def write(self, data: bytes) -> bool:
        """Take the bytes that follow the address in one transfer. Returns whether they were acknowledged."""
        if not self.fitted:
            return False
        self.received += len(data)
        while data:
            control, end = data[0], 2 if data[0] & _CONTINUES else len(data)
            body, data = data[1:end], data[end:]
            if control & _IS_DATA:
                self._store(body)
            else:
                for byte in body:
                    self._take_command(byte)
        return True

    def pixels(self) -> bytes:
        """What the panel shows: eight pages from the top, each a byte a column with the top pixel as its lowest bit."""
        switches, settings = self._switches, self._settings
        if not (switches[_PANEL] and settings[_CHARGE_PUMP] & 0x04):
            return bytes(len(self._ram))
        if switches[_ALL_LIT]:
            return b"\xff" * len(self._ram)
        if (settings[_MULTIPLEX], settings[_ROW_WIRING], (settings[_OFFSET] + self._start_line) % 64) != (63, 0x12, 0):
            return _NOISE  # The rows land in the wrong places, and just where is not modelled.
        # The glass is mounted half a turn round, so a picture is upright when the chip mirrors it both ways.
        pages = [self._ram[start : start + _WIDTH][::-1] for start in range(0, len(self._ram), _WIDTH)]
        shown = b"".join(pages) if self._mirror_rows else b"".join(reversed(pages)).translate(_UPSIDE_DOWN)
        return shown.translate(_INVERTED) if switches[_INVERSE] else shown

    def _take_command(self, byte: int) -> None:
        self._command.append(byte)
        if len(self._command) > _ARGUMENTS.get(self._command[0], 0):
            (code, *values), self._command = self._command, []
            self._obey(code, values)

    def _obey(self, code: int, values: list[int]) -> None:
        paged = self._settings[_MODE] & 3 == _PAGED
        if code < 0x20 and paged:
            start = self._page_mode_start
            self._column = self._page_mode_start = start & 0x70 | code if code < 0x10 else start & 15 | (code & 7) << 4
        elif 0xB0 <= code <= 0xB7 and paged:
            self._page = code & 7
        elif code == 0x21 and not paged:
            self._columns = (values[0] & 127, values[1] & 127)
            self._column = self._columns[0]
        elif code == 0x22 and not paged:
            self._pages = (values[0] & 7, values[1] & 7)
            self._page = self._pages[0]
        elif 0x40 <= code <= 0x7F:
            self._start_line = code & 63
        elif code in (0xC0, 0xC8):
            self._mirror_rows = code == 0xC8
        elif code & ~1 in self._switches:
            self._switches[code & ~1] = bool(code & 1)
        elif code in self._settings:
            self._settings[code] = values[0]

    def _store(self, data: bytes) -> None:
        # Mirroring the columns acts on data as it is written, and not on what RAM already holds.
        mode, mirror = self._settings[_MODE] & 3, _WIDTH - 1 if self._switches[_MIRROR_COLUMNS] else 0
        for byte in data:
            self._ram[self._page * _WIDTH + (self._column ^ mirror)] = byte
            if mode == _PAGED:
                self._column = self._column + 1 if self._column < _WIDTH - 1 else self._page_mode_start
            elif mode == _HORIZONTAL:
                self._column, wrapped = _next(self._column, self._columns, _WIDTH)
                if wrapped:
                    self._page, _ = _next(self._page, self._pages, _PAGES)
            else:
                self._page, wrapped = _next(self._page, self._pages, _PAGES)
                if wrapped:
                    self._column, _ = _next(self._column, self._columns, _WIDTH)


def _next(place: int, span: tuple[int, int], size: int) -> tuple[int, bool]:
    return (span[0], True) if place == span[1] else ((place + 1) % size, False)
