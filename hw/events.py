"""What the hardware tells the companion. Every time is in milliseconds on the host's monotonic clock."""

from collections.abc import Mapping
from dataclasses import dataclass

__all__ = [
    "EMPTY",
    "OCCUPIED",
    "UNKNOWN",
    "Button",
    "Event",
    "Fault",
    "Felt",
    "Offline",
    "Reading",
    "Sensed",
    "Snapshot",
    "Tapped",
    "Turned",
]


@dataclass(frozen=True, slots=True)
class Reading:
    """What one site's sensors say, after debouncing."""

    occupied: bool | None
    """``None`` when the sensor is not answering: silence means unknown, never empty."""
    tag: str | None = None
    """The UID of the tag on the site, in upper-case hex, where a reader has read exactly one.

    A field sensor gives the piece's code, such as ``R2``, or ``?`` if its field fits no colour.
    """
    several: bool = False
    """More than one tag answered."""
    turned: int | None = None
    """For a tile's ring of switches: how many sides clockwise the tile is turned, 0 to 5."""
    settling: bool = False
    """A field sensor feels a piece that has not come to rest, and so may be in the air. Its ``tag`` is no surer."""


EMPTY = Reading(False)
OCCUPIED = Reading(True)
UNKNOWN = Reading(None)


@dataclass(frozen=True, slots=True)
class Sensed:
    """One site's reading changed. These arrive in the order in which the changes were seen."""

    at: float
    site: str
    reading: Reading


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Every sensed site at once: on opening, and whenever changes may have been missed. It means "online"."""

    at: float
    readings: Mapping[str, Reading]


@dataclass(frozen=True, slots=True)
class Felt:
    """What a field sensor measured, in mT, with ``z`` upwards. Only a board's ``probe`` reports it."""

    at: float
    site: str
    field: tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Button:
    """A button (``ok``, ``hint``, ``undo``, ``roll`` or ``power``) went down or came up."""

    at: float
    name: str
    down: bool = True


@dataclass(frozen=True, slots=True)
class Turned:
    """The encoder moved this many detents; clockwise is positive."""

    at: float
    steps: int


@dataclass(frozen=True, slots=True)
class Tapped:
    """A tag arrived on the scan pad."""

    at: float
    tag: str


@dataclass(frozen=True, slots=True)
class Offline:
    """The hardware stopped answering, and stays so until the next ``Snapshot``. ``why`` gives the remedy."""

    at: float
    why: str


@dataclass(frozen=True, slots=True)
class Fault:
    """A part that play can go on without has failed, or with no ``problem`` has recovered."""

    at: float
    part: str
    problem: str | None


Event = Sensed | Snapshot | Felt | Button | Turned | Tapped | Offline | Fault
