"""A person at a real board with no phone, who has only its LEDs, its display and its buzzer to go by."""

from collections import Counter
from math import dist

from hw.lights import Shader
from magmaboard.app.panel import tunes
from magmaboard.lights.theme import PYRAMIDS, STYLES

WATCH_MS, GLANCE_MS = 4400, 100


class Player:
    """Works a bench's buttons and magnets. ``pieces`` is what the person can see standing on the board."""

    def __init__(self, running, bench):
        self._running, self.bench = running, bench
        self.pieces, self.held = Counter(), 0
        self.wait(500)

    def wait(self, ms):
        self._running.wait(ms)

    def press(self, button, ms=100):
        self.bench.press(button)
        self.wait(ms)
        self.bench.release(button)
        self.wait(200)

    def turn(self, steps):
        self.bench.turn(steps)
        self.wait(200)

    def lift(self, site):
        self.held = self.pieces.pop(site)
        self.bench.remove(site)
        self.wait(400)

    def put(self, site):
        self.pieces[site] += self.held or 1
        self.held = 0
        self.bench.put(site)
        self.wait(700)

    def carry(self, source, target):
        self.lift(source)
        self.put(target)

    @property
    def sounds(self):
        return tunes.named(tone for tune in self.bench.tunes() for tone in tune)

    @property
    def reads(self):
        return " ".join(line.strip() for line in self.bench.display())

    def choose(self, *labels):
        """Turn the knob to each of these lines of the menu, and press it."""
        for label in labels:
            for _ in range(40):
                lines = self.bench.display()
                marked = next(number for number, line in enumerate(lines) if line.startswith(">"))
                if "".join(lines[marked:])[1:].startswith(label):
                    break
                self.turn(1)
            else:
                raise AssertionError(f"The menu has no {label!r}: {lines}")
            self.press("ok")

    def watch(self):
        """Watch the LEDs for a while, and return the sites of each colour on the key, by its cue or its letter."""
        seen = {}
        for _ in range(WATCH_MS // GLANCE_MS):
            for site, colour in self.bench.leds().items():
                seen.setdefault(colour, set()).add(site)
            self.wait(GLANCE_MS)
        key = {name: style.colour for name, style in STYLES.items()} | PYRAMIDS
        lit = {name: self._as_lit(colour) for name, colour in key.items()}
        return {
            name: sorted(
                {site for colour in seen if dist(colour, lit[name]) < max(lit[name]) / 20 for site in seen[colour]}
            )
            for name in key
        }

    def _as_lit(self, colour):
        leds = self.bench.board.leds
        sent = Shader(leds).frame({leds.sites[0]: colour})
        return tuple(sent[leds.order.index(letter)] for letter in "rgb")
