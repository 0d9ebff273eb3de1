"""Makes LED frames from a scene, in layers: the base picture, a show, then the cues."""

from functools import lru_cache
from itertools import count
from math import inf

from hw.rig import Colour
from magmaboard.lights import shows
from magmaboard.lights.scene import ALARMS, Scene, Show
from magmaboard.lights.theme import FLOOR, GRADES, PYRAMIDS, STYLES, TINTED, TURN_MS, Rhythm, scaled

FRAME_MS = 40
BASE_STRENGTH = 0.22

Look = tuple[tuple[Colour, Rhythm | None], ...]
"""The colours and rhythms that take turns on one site."""

_PRECEDENCE = {name: place for place, name in enumerate(STYLES)}
_STEADY: dict[tuple[str, ...], Colour] = {(name,): style.colour for name, style in STYLES.items() if not style.rhythm}
_BASE = {letter: scaled(colour, BASE_STRENGTH) for letter, colour in PYRAMIDS.items()}


def colour_at(look: Look, ms: float) -> Colour:
    """Return a site's colour, so long after its cues appeared."""
    if len(look) > 1:
        ms %= sum(TURN_MS[rhythm] for _, rhythm in look)
    for colour, rhythm in look:
        if len(look) == 1 or ms < TURN_MS[rhythm]:
            return scaled(colour, FLOOR + (1 - FLOOR) * rhythm(ms)) if rhythm else colour
        ms -= TURN_MS[rhythm]
    return look[-1][0]


@lru_cache(maxsize=256)
def _look(cues: tuple[str, ...], tint: str | None) -> Look:
    graded = any(cue in GRADES for cue in cues)
    names = sorted({cue for cue in cues if not (graded and cue == "can-lift")}, key=_PRECEDENCE.__getitem__)
    return tuple(
        (PYRAMIDS[tint] if tint and cue in TINTED else STYLES[cue].colour, STYLES[cue].rhythm) for cue in names
    )


class Painter:
    """Paints the present scene, at any time."""

    def __init__(self) -> None:
        self._painted = 0.0
        self._due: float | None = inf
        self._base: dict[str, Colour] = {}
        self._steady: dict[str, Colour] = {}
        self._pulsing: list[tuple[str, Look]] = []
        self._since = 0.0
        self._show: Show | None = None
        self._show_key: object = None
        self._show_since = -inf

    @property
    def due(self) -> float:
        """When the picture next changes by itself. A steady scene costs nothing, and a blink only its edges."""
        if self._due is None:
            looks, ms = {look for _, look in self._pulsing}, self._painted - self._since
            shown = [colour_at(look, ms) for look in looks]
            waits = (
                wait for wait in count(FRAME_MS, FRAME_MS) if [colour_at(one, ms + wait) for one in looks] != shown
            )
            self._due = self._painted + (next(waits) if looks else inf)
        return self._due

    def set(self, scene: Scene, now: float) -> None:
        """Paint this scene from now on. In an alarm, the site to mend first takes turns with the mistake's look."""
        self._base = {site: _BASE[letter] for site, letter in scene.base.items()} if scene.base else {}
        self._steady = steady = {}
        pulsing, tints = [], scene.tints
        at_fault = (scene.showing("take") or scene.showing("put", "wrong")) if scene.status in ALARMS else ()
        for site, cues in scene.cues.items():
            if cues in _STEADY and site not in tints and site not in at_fault:
                steady[site] = _STEADY[cues]
                continue
            look = _look(("mistake", *cues) if site in at_fault else cues, tints.get(site))
            colour, rhythm = look[0]
            # Several steady cues of one colour would never change, and ``due`` would search for ever.
            if rhythm or (len(look) > 1 and len(set(look)) > 1):
                pulsing.append((site, look))
            else:
                steady[site] = colour
        if pulsing != self._pulsing:
            self._pulsing, self._since = pulsing, now
        if scene.show and scene.show.key != self._show_key:
            self._show_key, self._show_since = scene.show.key, now
        self._show = scene.show

    def frame(self, now: float) -> dict[str, Colour]:
        """Return the colour of every lit site."""
        colours = dict(self._base)
        showing = self._show is not None and now - self._show_since < shows.lasts(self._show)
        if self._show and showing:
            colours.update(shows.frame(self._show, now - self._show_since))
        colours.update(self._steady)
        for site, look in self._pulsing:
            colours[site] = colour_at(look, now - self._since)
        self._painted, self._due = now, now + FRAME_MS if showing else None
        return colours
