"""The questions that the wizard asks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Clear:
    """Is the board empty?"""

    redoing: bool = False
    """Whether it is asked only so that field sensors can be measured again."""


@dataclass(frozen=True, slots=True)
class Polarity:
    """Which way does a switch of this table go when a piece comes and goes?"""

    table: str
    again: bool = False
    """Whether nothing happened at first, so that the diodes are now taken to point the other way."""


@dataclass(frozen=True, slots=True)
class ColourOrder:
    """Which colour does the next byte give, after those in ``known``?"""

    known: str = ""


@dataclass(frozen=True, slots=True)
class WhichPlace:
    """Where is this LED?"""

    led: int
    singly: bool = False
    """Whether a run of lights has proved to be in another order. None is offered until a sensor's site has come."""


@dataclass(frozen=True, slots=True)
class WholeRun:
    """If these sites follow one another from this LED on, the last is lit now. Is it?"""

    led: int
    sites: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WhichLed:
    """Is the site lit by one of ``lit``? If not, its LED may be among the ``others``."""

    site: str
    lit: tuple[int, ...]
    others: tuple[int, ...]

    @classmethod
    def first(cls, site: str, leds: Iterable[int], likely: int | None) -> Self:
        """Ask about the likely LED first. Failing that, halving the rest finds it in eight questions or so."""
        others = tuple(led for led in leds if led != likely)
        return cls(site, others, ()) if likely is None else cls(site, (likely,), others)


@dataclass(frozen=True, slots=True)
class WhichChannel:
    """Which channel answers to a piece on this site?"""

    site: str
    listed: bool = False
    """Whether it is one of the sites that no LED led to, which can be skipped by the group."""


@dataclass(frozen=True, slots=True)
class WhichPiece:
    """What field does this kind of piece have?"""

    kind: str


@dataclass(frozen=True, slots=True)
class Knob:
    """How often do the knob's contacts change in a few clicks clockwise, and in which direction?"""


@dataclass(frozen=True, slots=True)
class Seat:
    """On which side does the player sit?"""


@dataclass(frozen=True, slots=True)
class Review:
    """Is it all right?"""


Step = (
    Clear | Polarity | ColourOrder | WhichPlace | WholeRun | WhichLed | WhichChannel | WhichPiece | Knob | Seat | Review
)
