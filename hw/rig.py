"""The one interface to a board's electronics, whether they hang on the Pi's pins or on the bridge."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from hw.events import Event
from hw.screen import Screen

Colour = tuple[int, int, int]


class HardwareError(Exception):
    """The hardware that a board file names cannot be opened. The message gives the cause and the remedy."""


class Rig(Protocol):
    """An open board. It never sleeps or reads a clock: its caller hands it the time, in milliseconds."""

    def poll(self, now: float) -> list[Event]:
        """Do the work that is due, and return what happened since the last call."""

    @property
    def due(self) -> float:
        """When ``poll`` next has work, unless ``fileno`` becomes readable first."""

    def fileno(self) -> int | None:
        """A descriptor that becomes readable when there is news. It may change after any ``poll``."""

    def show(self, colours: Mapping[str, Colour], now: float) -> None:
        """Light these sites and darken the rest, through gamma, brightness and the current cap.

        Sites without an LED are passed over. A colour that is not black never comes out fully dark.
        """

    def play(self, tones: Sequence[tuple[int, int]], now: float) -> None:
        """Start a tune in place of any other, as pairs of hertz and milliseconds. It goes on in ``poll``.

        More than 24 tones, or one that is neither 100 to 8000 Hz nor 0 for a rest, raise ``ValueError``.
        """

    def draw(self, screen: Screen, now: float) -> None:
        """Remember what the display should show. ``poll`` writes what has changed, a small piece at a time."""

    @property
    def has_display(self) -> bool:
        """Whether a display is answering now."""

    def watch(self, sites: Collection[str]) -> None:
        """Say where the next change is likely, for sensors that are read one at a time."""

    def close(self) -> None:
        """Darken the lights and the display, silence the buzzer, and let go of every pin and port."""
