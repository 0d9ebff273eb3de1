"""The colour and rhythm of every cue. No meaning rests on hue alone, and nothing flashes faster than 3 Hz."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, tau

from hw.rig import Colour

FLOOR = 0.3
"""The dim end of every rhythm: a cue may pulse, but never goes dark."""

Rhythm = Callable[[float], float]
"""From the milliseconds since a cue appeared to its strength, 0 to 1. Each starts bright, to answer at once."""


def blink(ms: float) -> float:
    """On and off twice a second."""
    return float(ms % 500 < 250)


def slow_blink(ms: float) -> float:
    """On for a second, off for a second."""
    return float(ms % 2000 < 1000)


def double_flash(ms: float) -> float:
    """Two flashes and a pause."""
    return float(ms % 1400 < 150 or 350 <= ms % 1400 < 500)


def wink(ms: float) -> float:
    """On, with a short dip."""
    return float(ms % 1200 < 1000)


def slow_wink(ms: float) -> float:
    """On, with two short dips every two seconds."""
    return float(not (1200 <= ms % 2000 < 1400 or 1600 <= ms % 2000 < 1800))


def tick(ms: float) -> float:
    """Dim, with a short flash."""
    return float(ms % 1200 < 200)


def breathe(ms: float) -> float:
    """A smooth swell."""
    return (1 + cos(tau * ms / 1600)) / 2


def fall(ms: float) -> float:
    """A flash that fades."""
    return 1 - ms % 800 / 800


@dataclass(frozen=True, slots=True)
class Style:
    """How a cue looks. Without a rhythm it is steady."""

    colour: Colour
    rhythm: Rhythm | None = None


STYLES = {
    # Where a site has several cues, the first in this list is shown.
    "take": Style((255, 170, 0), blink),
    "put": Style((60, 255, 90)),
    "wrong": Style((255, 20, 20), double_flash),
    "warning": Style((255, 70, 0), fall),
    "hint": Style((120, 190, 255), breathe),
    "thinking": Style((60, 90, 160), fall),
    "check": Style((255, 120, 200), slow_wink),
    "sample": Style((200, 200, 200), slow_blink),
    "choice": Style((0, 220, 255), wink),
    "offer": Style((0, 220, 255), wink),
    "pins": Style((220, 60, 255), slow_blink),
    "pinned": Style((170, 50, 200), tick),
    "stopped": Style((200, 40, 40), tick),
    "best": Style((60, 255, 90)),
    "good": Style((220, 200, 0), wink),
    "poor": Style((200, 50, 0), tick),
    "points": Style((255, 255, 255)),
    "rolled": Style((255, 255, 255)),
    "turn": Style((255, 255, 255)),
    "reached": Style((255, 80, 0)),
    "count-again": Style((255, 200, 120)),
    "count": Style((130, 60, 0)),
    "goes": Style((30, 170, 60)),
    "can-lift": Style((165, 105, 25)),
    "may": Style((60, 68, 125)),
    "starting": Style((0, 60, 255), breathe),
    "fault": Style((255, 20, 20), double_flash),
    "ready": Style((20, 130, 40)),
}

PYRAMIDS: dict[str, Colour] = {
    "R": (255, 0, 0),
    "O": (255, 130, 0),
    "Y": (255, 235, 0),
    "G": (0, 255, 0),
    "C": (0, 255, 255),
    "B": (0, 40, 255),
    "P": (180, 0, 255),
    # Light cannot show these three well, which is why the design is a printed card.
    "K": (90, 90, 110),
    "W": (255, 255, 255),
    "T": (170, 200, 200),
}


def scaled(colour: Colour, strength: float) -> Colour:
    """A colour at a strength from 0 to 1."""
    red, green, blue = colour
    return int(red * strength), int(green * strength), int(blue * strength)
