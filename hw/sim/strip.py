"""A model of a WS2812 or SK6812 strip."""

from hw.parts import Leds
from hw.rig import Colour


class StripModel:
    """Each LED holds the first three or four bytes that reach it, until the next frame, and passes the rest on."""

    def __init__(self, table: Leds) -> None:
        self.pin = table.pin
        self.held = bytearray(table.width * len(table.sites))
        self.frames = 0
        self._places = {site: [table.width * number for number in its] for site, its in table.places.items()}
        self._order = [table.order.index(letter) for letter in "rgb"]
        self._white = table.order.find("w")

    def write(self, frame: bytes | bytearray) -> None:
        frame = frame[: len(self.held)]
        self.held[: len(frame)] = frame
        self.frames += 1

    def colours(self) -> dict[str, Colour]:
        """What the eye sees on each site that has an LED. Of several, that is the brightest."""
        return {site: max(map(self._colour, places), key=sum) for site, places in self._places.items()}

    def _colour(self, at: int) -> Colour:
        held, (red, green, blue) = self.held, self._order
        white = held[at + self._white] if self._white >= 0 else 0
        return held[at + red] + white, held[at + green] + white, held[at + blue] + white
