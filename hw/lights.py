"""Turns colours on sites into the bytes that a strip is sent: gamma, brightness, colour order and the current cap."""

from collections.abc import Mapping
from functools import lru_cache

from hw.parts import Leds
from hw.rig import Colour
from hw.sites import spellings

CHANNEL_MA = 20
"""What one of an LED's colours draws when fully on."""
IDLE_MA = 1
"""What an LED draws when dark."""

_REMEMBERED_COLOURS = 1024
_DIMMING_STEPS = 1024


class Shader:
    """Makes frames for one strip: three or four bytes an LED, in the order in which they go down the wire."""

    def __init__(self, leds: Leds) -> None:
        places = leds.places
        self._places = {name: places[site] for name, site in spellings(places).items()}
        self._count, self._dark = len(leds.sites), bytes(leds.width)
        self._order = ["rgbw".index(letter) for letter in leds.order]
        self._curve = [round(255 * leds.brightness * (value / 255) ** leds.gamma) for value in range(256)]
        self._allowance = (leds.budget_ma - self._count * IDLE_MA) * 255 // CHANNEL_MA
        self._pixels: dict[Colour, bytes] = {}

    def frame(self, colours: Mapping[str, Colour]) -> bytes:
        """Sites without an LED are passed over. A colour that is not black never comes out fully dark."""
        strip, places, pixels = [self._dark] * self._count, self._places, self._pixels
        for site, colour in colours.items():
            for place in places.get(site, ()):
                strip[place] = pixels.get(colour) or self._pixel(colour)
        return self._capped(b"".join(strip))

    def _pixel(self, colour: Colour) -> bytes:
        if (colour[0] | colour[1] | colour[2]) >> 8:
            red, green, blue = (min(255, max(0, value)) for value in colour)
            colour = red, green, blue
        levels = [self._curve[value] for value in colour]
        if not any(levels) and (peak := max(colour)):
            levels = [2 * value > peak for value in colour]
        if len(self._order) == 4:
            white = min(levels)  # The white LED gives what the three have in common, for a third of the current.
            levels = [*(level - white for level in levels), white]
        pixel = bytes([levels[channel] for channel in self._order])
        if len(self._pixels) >= _REMEMBERED_COLOURS:
            self._pixels.clear()
        self._pixels[colour] = pixel
        return pixel

    def _capped(self, frame: bytes) -> bytes:
        total = sum(frame)
        if total <= self._allowance:
            return frame
        # Every glowing channel keeps its first step, and the rest of the allowance is shared in proportion.
        glowing = len(frame) - frame.count(0)
        return frame.translate(_dimmer((self._allowance - glowing) * _DIMMING_STEPS // (total - glowing)))


@lru_cache(maxsize=_DIMMING_STEPS)
def _dimmer(share: int) -> bytes:
    return bytes([0, *[1 + above * share // _DIMMING_STEPS for above in range(255)]])
