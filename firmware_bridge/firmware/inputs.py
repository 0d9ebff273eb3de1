"""Switches and the encoder: from raw levels to changes that can be believed."""

from .ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The encoder's phase for each value of A * 2 + B. Phase 0, with both high, is a detent; clockwise, A falls first.
_PHASES = (2, 1, 3, 0)


class Switches:
    """A bank of on/off inputs. Input ``n`` is the bit ``0x80 >> n % 8`` of byte ``n // 8``.

    ``read`` fills a buffer, and returns whether it can be trusted. A level counts once it has held for
    ``debounce_ms``. While nothing moves, a scan is one read and one comparison, with no allocation.
    """

    def __init__(
        self,
        read: "Callable[[bytearray], bool]",
        size: int,
        debounce_ms: int,
        changed: "Callable[[int, int], None]",
    ) -> None:
        self._read = read
        self._debounce_ms = debounce_ms
        self._changed = changed
        self._raw = bytearray(size)
        read(self._raw)
        self._last = bytearray(self._raw)
        self.levels = bytearray(self._raw)
        self._pending: "list[tuple[int, int]]" = []  # (input, when it changed), oldest first

    def scan(self, now: int) -> None:
        if not self._read(self._raw):
            return
        if self._raw != self._last:
            self._notice(now)
        pending = self._pending
        while pending and since(pending[0][1], now) >= self._debounce_ms:
            number = pending.pop(0)[0]
            bit = 0x80 >> (number & 7)
            self.levels[number >> 3] ^= bit
            self._changed(number, 1 if self.levels[number >> 3] & bit else 0)

    def wait(self, now: int, longest: int) -> int:
        """How long until a change that has been seen will count, or ``longest`` if that is sooner."""
        if not self._pending:
            return longest
        return min(longest, self._debounce_ms - since(self._pending[0][1], now))

    def _notice(self, now: int) -> None:
        raw, last, levels = self._raw, self._last, self.levels
        if self._pending:
            self._pending = [p for p in self._pending if (raw[p[0] >> 3] ^ levels[p[0] >> 3]) & 0x80 >> (p[0] & 7)]
        for index in range(len(raw)):
            if raw[index] != last[index]:
                fresh = (raw[index] ^ last[index]) & (raw[index] ^ levels[index])
                last[index] = raw[index]
                for bit in range(8):
                    if fresh & 0x80 >> bit:
                        self._pending.append((index * 8 + bit, now))


class Encoder:
    """A quadrature knob whose contacts make so many ``changes`` from one detent to the next.

    ``edge`` runs as an interrupt handler, so that a busy loop loses no detent.
    """

    def __init__(self, a: "Callable[[], int]", b: "Callable[[], int]", changes: int = 4) -> None:
        if changes not in (1, 2, 4):
            raise ValueError("a knob makes 1, 2 or 4 changes a detent")
        self._a, self._b, self._changes = a, b, changes
        self._phase = _PHASES[a() * 2 + b()]
        self._quarters = 0
        self._detents = 0  # Only edge() writes this and only take() writes _taken, so neither needs a lock.
        self._taken = 0

    def edge(self, _pin: object = None) -> None:
        phase = _PHASES[self._a() * 2 + self._b()]
        move = (phase - self._phase) & 3
        self._phase = phase
        if move == 2:
            # Writing the LEDs holds interrupts off, so an edge can be missed. The knob kept its direction.
            self._quarters += 2 if self._quarters > 0 else -2 if self._quarters else 0
        elif move:
            self._quarters += 2 - move
        if phase % self._changes == 0:
            if 2 * abs(self._quarters) >= self._changes:
                self._detents += 1 if self._quarters > 0 else -1
            self._quarters = 0

    def take(self) -> int:
        """The detents turned since the last call; clockwise is positive."""
        steps = self._detents - self._taken
        self._taken += steps
        return steps
