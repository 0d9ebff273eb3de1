"""What the Pi's rig asks of each driver."""

from abc import ABC, abstractmethod
from collections.abc import Collection

from hw.events import Event


def next_beat(now: float, period_ms: float) -> float:
    """The next multiple of the period, so that drivers with the same period share one wake-up."""
    beat = (now // period_ms + 1) * period_ms
    return beat if beat > now else beat + period_ms


class Driver(ABC):
    """It is made with ``(table, header)``, and never reads a clock, or waits for more than a wire to settle.

    A driver of sensors begins with a ``Snapshot`` of its own sites, and sends another after each ``Offline``.
    """

    due: float = 0.0
    """``poll`` is called no sooner than this."""

    @abstractmethod
    def poll(self, now: float) -> list[Event]: ...

    def watch(self, sites: Collection[str]) -> None:  # noqa: B027
        """Only sensors that are read one at a time care where the next change is likely."""

    def close(self) -> None:  # noqa: B027
        """Leave the chips at rest. The header takes the pins back."""
