"""The piezo: plays a tune by itself, so that its rhythm does not depend on the host or the cable."""

from binascii import unhexlify

from .ticks import since
from .wire import HIGHEST_HZ, LOWEST_HZ, MAX_TONES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Buzzer:
    """``sound`` puts a square wave of so many hertz on the pin, or with 0 holds it low."""

    def __init__(self, sound: "Callable[[int], None]") -> None:
        self._sound = sound
        self._tones = b""
        self._began = 0
        self._lasts: "int | None" = None

    def play(self, tones: str, now: int) -> None:
        """Start a tune in place of any other. Each tone is two bytes of hertz and two of milliseconds, in hex."""
        data = unhexlify(tones)
        if len(data) % 4 or len(data) > 4 * MAX_TONES:
            raise ValueError("bad tune")
        self._tones = data
        self._next_tone(now)

    def step(self, now: int, longest: int) -> int:
        """Returns how long, up to ``longest``, until there is more to do."""
        if self._lasts is not None and since(self._began, now) >= self._lasts:
            self._next_tone(now)
        return longest if self._lasts is None else min(longest, self._lasts - since(self._began, now))

    def _next_tone(self, now: int) -> None:
        tone, self._tones = self._tones[:4], self._tones[4:]
        hertz = tone[0] << 8 | tone[1] if tone else 0
        self._began, self._lasts = now, tone[2] << 8 | tone[3] if tone else None
        self._sound(hertz if LOWEST_HZ <= hertz <= HIGHEST_HZ else 0)
