"""Decides which bytes an SSD1306 needs next. A Pi writes them itself, and a bridge passes them on."""

from collections import deque
from collections.abc import Iterator

from firmware_bridge.firmware.wire import MAX_PIECE
from hw.events import Event, Fault
from hw.pixels import WIDTH, render_page
from hw.screen import ROWS, Screen

CHECK_MS = 1000
"""How often a display with nothing to draw, or one that is absent, is asked whether it is there."""
RETRY_MS = 20
FAILURES = 3
"""How many writes in a row must fail before the display counts as gone."""

# A chip that loses power between two checks answers as before but is dark, and cannot be read back.
_CHECKS_PER_REDRAW = 30

# The first byte of a write says what follows it.
_COMMANDS, _DATA, _ONE_COMMAND = b"\x00", b"\x40", 0x80
_SET_UP = (
    # Stop scrolling; the clock; 64 rows; no offset; start at line 0; page addressing; the charge pump.
    _COMMANDS + bytes.fromhex("2e d580 a83f d300 40 2002 8d14"),
    # Mirror columns and rows, as the glass is mounted; its row wiring; contrast; precharge; VCOMH; show RAM; upright.
    _COMMANDS + bytes.fromhex("a1 c8 da12 817f d9f1 db20 a4 a6"),
)
_SWITCH_ON = _COMMANDS + b"\xaf"
_NOTHING = _COMMANDS + b"\xe3"
_LOST = "The display has stopped answering. Check its 3.3 V supply and its SDA and SCL wires."


class Ssd1306:
    """Keeps the chip's RAM equal to the last screen, in pieces of at most ``MAX_PIECE`` bytes. It does no I/O.

    Once ``due``, take ``next_piece``, write it as one I2C transfer, and call ``written`` or ``unconfirmed``.
    """

    def __init__(self) -> None:
        self.answering = False
        self._screen = Screen()
        self._faulted = False
        self._failures = self._checks = 0
        self._not_before = self._check_at = 0.0
        self._page: int | None = None  # the one that the waiting pieces belong to
        self._start_over()

    def draw(self, screen: Screen) -> None:
        before, self._screen = self._screen, screen
        repictured = before.picture != screen.picture
        for page in range(ROWS):
            changed = repictured or before.lines[page : page + 1] != screen.lines[page : page + 1]
            if changed and page not in self._stale:
                self._stale.append(page)

    @property
    def drawing(self) -> bool:
        """Whether there is more to write, to a display that is not known to be absent."""
        return self._unfinished and self._failures < FAILURES

    @property
    def due(self) -> float:
        return self._not_before if self._unfinished else self._check_at

    @property
    def _unfinished(self) -> bool:
        return bool(self._pieces or self._stale or not self._on)

    def next_piece(self, now: float) -> bytes | None:
        if now < self.due:
            return None
        if not self._unfinished:
            self._check()
        while not self._pieces and self._unfinished:
            self._plan()
        return self._pieces[0] if self._pieces else None

    def written(self, answered: bool, now: float) -> list[Event]:
        """Say whether the chip acknowledged the last piece. Returns the ``Fault`` that this begins or ends, if any."""
        if answered:
            self._pieces.popleft()
            self._not_before, self._check_at = now, now + CHECK_MS
            self.answering, self._failures = True, 0
            faulted, self._faulted = self._faulted, False
            return [Fault(now, "display", None)] if faulted else []
        self._start_over()
        self._failures += 1
        gone = self.answering and self._failures >= FAILURES
        if gone:
            self.answering, self._faulted = False, True
        self._not_before = now + (RETRY_MS if self._failures < FAILURES else CHECK_MS)
        return [Fault(now, "display", _LOST)] if gone else []

    def unconfirmed(self) -> None:
        """Say that the last piece may or may not have arrived. Commands can be repeated, but data moves the cursor."""
        if self._page is not None:
            self._pieces.clear()
            self._held[self._page] = None
            if self._page not in self._stale:
                self._stale.appendleft(self._page)

    def restart(self, now: float) -> None:
        """Forget what the chip holds, and look for it at once."""
        self._start_over()
        self._not_before, self._failures = now, 0

    def _start_over(self) -> None:
        self._pieces, self._page = deque(_SET_UP), None
        self._held: list[bytes | None] = [None] * ROWS
        self._stale = deque(range(ROWS))
        self._on = False

    def _check(self) -> None:
        self._checks += 1
        if self._checks % _CHECKS_PER_REDRAW:
            self._pieces, self._page = deque([_NOTHING]), None
        else:
            self._start_over()

    def _plan(self) -> None:
        # RAM holds noise at power-up, so the panel is lit only when every page has been written.
        if not self._on and None not in self._held:
            self._pieces, self._page, self._on = deque([_SWITCH_ON]), None, True
            return
        self._page = page = self._stale.popleft()
        pixels = render_page(self._screen, page)
        self._pieces = deque(_pieces(page, pixels, self._held[page]))
        self._held[page] = pixels


def _pieces(page: int, pixels: bytes, held: bytes | None) -> Iterator[bytes]:
    """The writes that turn a page from ``held``, or from anything, into ``pixels``."""
    # One bit is set for each pixel that differs, with column 0 in the lowest byte.
    differing = int.from_bytes(pixels, "little") ^ int.from_bytes(held, "little") if held else (1 << 8 * WIDTH) - 1
    column = 0
    while rest := differing >> 8 * column:
        same = ((rest & -rest).bit_length() - 1) // 8
        head = _DATA
        if not column or same > len(_move_to(0, 0)):
            column += same
            head = _move_to(page, column) + _DATA
        data = pixels[column : column + MAX_PIECE - len(head)]
        column += len(data)
        yield head + data


def _move_to(page: int, column: int) -> bytes:
    return bytes((_ONE_COMMAND, 0xB0 | page, _ONE_COMMAND, column & 0x0F, _ONE_COMMAND, 0x10 | column >> 4))
