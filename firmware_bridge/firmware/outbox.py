"""Changes on their way to the host: numbered, and kept until acknowledged so that they can be sent again."""

from .ticks import since

CAPACITY = 256


class Outbox:
    """Holds the changes numbered ``oldest`` up to ``next``, that one excluded. When full it forgets the oldest."""

    def __init__(self) -> None:
        self._times = [0] * CAPACITY
        self._texts = [""] * CAPACITY
        self.oldest = 0
        self.unsent = 0
        self.next = 0

    def add(self, now: int, text: str) -> None:
        self._times[self.next % CAPACITY] = now
        self._texts[self.next % CAPACITY] = text
        self.next += 1
        if self.next - self.oldest > CAPACITY:
            self.oldest += 1
            self.unsent = max(self.unsent, self.oldest)

    def acknowledge(self, wanted: int) -> None:
        """The host has everything before ``wanted``."""
        if self.oldest < wanted <= self.unsent:
            self.oldest = wanted

    def rewind(self, wanted: int) -> None:
        """Send again from ``wanted``. If that one is not held, drop them all: a history with a hole would mislead."""
        self.oldest = self.unsent = wanted if self.oldest <= wanted <= self.next else self.next

    def line(self, now: int) -> str:
        """The first unsent change."""
        slot = self.unsent % CAPACITY
        return "change %d %d %s" % (self.unsent, since(self._times[slot], now), self._texts[slot])
