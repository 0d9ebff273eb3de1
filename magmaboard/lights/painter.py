"""Makes LED frames from a scene, in layers: the base picture, a show, then the cues."""

from itertools import count
from math import inf

from hw.rig import Colour
from magmaboard.lights import shows
from magmaboard.lights.scene import Scene, Show
from magmaboard.lights.theme import FLOOR, PYRAMIDS, STYLES, Rhythm, scaled

FRAME_MS = 40
BASE_STRENGTH = 0.22

_PRECEDENCE = {name: place for place, name in enumerate(STYLES)}
_LOOKS = {name: (style.colour, style.rhythm) for name, style in STYLES.items()}
_BASE = {letter: scaled(colour, BASE_STRENGTH) for letter, colour in PYRAMIDS.items()}


class Painter:
    """Paints the present scene, at any time."""

    def __init__(self) -> None:
        self._painted = 0.0
        self._due: float | None = inf
        self._base: dict[str, Colour] = {}
        self._steady: dict[str, Colour] = {}
        self._pulsing: list[tuple[str, Colour, Rhythm]] = []
        self._since = 0.0
        self._show: Show | None = None
        self._occasion: object = None
        self._show_since = -inf

    @property
    def due(self) -> float:
        """When the picture next changes by itself. A steady scene costs nothing, and a blink only its edges."""
        if self._due is None:
            rhythms, ms = {rhythm for _, _, rhythm in self._pulsing}, self._painted - self._since
            waits = (wait for wait in count(FRAME_MS, FRAME_MS) if any(one(ms + wait) != one(ms) for one in rhythms))
            self._due = self._painted + (next(waits) if rhythms else inf)
        return self._due

    def set(self, scene: Scene, now: float) -> None:
        """Paint this scene from now on."""
        self._base = {site: _BASE[letter] for site, letter in scene.base.items()}
        self._steady = steady = {}
        pulsing, tints = [], scene.tints
        for site, cues in scene.cues.items():
            colour, rhythm = _LOOKS[cues[0] if len(cues) == 1 else min(cues, key=_PRECEDENCE.__getitem__)]
            if site in tints:
                colour = PYRAMIDS[tints[site]]
            if rhythm:
                pulsing.append((site, colour, rhythm))
            else:
                steady[site] = colour
        if pulsing != self._pulsing:
            self._pulsing, self._since = pulsing, now
        if scene.show and scene.show.occasion != self._occasion:
            self._occasion, self._show_since = scene.show.occasion, now
        self._show = scene.show

    def frame(self, now: float) -> dict[str, Colour]:
        """Return the colour of every lit site."""
        colours = dict(self._base)
        showing = self._show is not None and now - self._show_since < shows.lasts(self._show)
        if self._show and showing:
            colours.update(shows.frame(self._show, now - self._show_since))
        colours.update(self._steady)
        for site, colour, rhythm in self._pulsing:
            colours[site] = scaled(colour, FLOOR + (1 - FLOOR) * rhythm(now - self._since))
        self._painted, self._due = now, now + FRAME_MS if showing else None
        return colours
