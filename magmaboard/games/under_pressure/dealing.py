"""Hard mode's deal: the lights lead each tile to its chamber and its rotation."""

from collections.abc import Iterable, Mapping

from magmaboard.games.under_pressure import cues, tiles, words
from magmaboard.games.under_pressure.places import TILE, Kit, hex_of, ring_reading, sort_of
from magmaboard.lights.scene import Scene
from magmaboard.table.occupancy import Restore, Touch
from rules.under_pressure import UnderPressure


class Laying:
    """A ring confirms a tile's rotation and a tap on the pad its pattern. For the rest, OK is the player's word."""

    def __init__(self, kit: Kit, state: UnderPressure, left: Iterable[str], rings: Mapping[str, int]) -> None:
        self._kit, self._state = kit, state
        self.left = list(left)
        """The chambers that still lack their tile. The first is lit."""
        self.rings = dict(rings)
        """What each laid tile's ring would have read at the start of the game."""
        self._laid = [tile for tile in state.map.tiles if tile not in self.left]
        self._tapped: str | None = None
        self._askew: int | None = None
        self._objection = ""

    def tap(self, kind: str | None) -> None:
        """A tile in the hand has shown its tag, so light a chamber that wants it."""
        wanting = [tile for tile in self.left if tiles.tag_kind(self._state.tunnels(tile)) == kind]
        self._tapped, self._objection = kind, ""
        if wanting:
            self._light(wanting[0])
        elif kind and kind.startswith(TILE):
            self._objection = "No empty chamber wants that tile. Leave it in the box."
        else:
            self._tapped, self._objection = None, "That tag is not enrolled as a tile."

    def touch(self, touch: Touch) -> None:
        """Follow the rings. Tiles may be laid in any order."""
        if sort_of(touch.place) != TILE:
            return
        tile, reading = hex_of(touch.place), ring_reading(touch.place)
        tunnels, self._objection = self._state.tunnels(tile), ""
        if not touch.landed:
            if tile in self._laid:
                self._laid.remove(tile)
                self._light(tile)
            self._askew = None
        elif self._tapped not in (None, tiles.tag_kind(tunnels)):
            self._objection = f"The tile that you tapped does not go on {tile}."
        elif tile in self.left:
            self._light(tile)
            self._askew = reading
            if reading in tiles.rotations(tunnels):
                self._accept(tile, reading)

    def checkpoint(self) -> Restore:
        """Return a way to undo all later touches."""
        left, rings, laid = list(self.left), dict(self.rings), list(self._laid)
        said = self._tapped, self._askew, self._objection

        def restore() -> None:
            self.left, self.rings, self._laid = list(left), dict(rings), list(laid)
            self._tapped, self._askew, self._objection = said

        return restore

    def confirm(self, standing: Iterable[str], *, every: bool = False) -> None:
        """The player says that the lit tile, or ``every`` one, lies as shown. A ring must at least see a tile."""
        readings = {hex_of(place): ring_reading(place) for place in standing if sort_of(place) == TILE}
        for tile in self.left[: None if every else 1]:
            if tile in readings or not self._kit.senses_tiles:
                self._accept(tile, readings.get(tile))
            else:
                self._objection = f"The board senses no tile on {self.left[0]}."

    def back(self) -> None:
        """Ask again for the tile that was laid last."""
        if self._laid:
            self._light(self._laid.pop())

    def scene(self) -> Scene:
        """The chamber, with the tile's tunnels lit around it."""
        tile = self.left[0]
        tunnels = self._state.tunnels(tile)
        if self._askew is None:
            which = "that tile" if self._tapped and not self._objection else "a tile"
            said = f"Lay {which} on {tile}, hard face up, with tunnels {' '.join(tunnels)}"
            said += "." if self._kit.senses_tiles else ", and press OK."
        else:
            steps = min((reading - self._askew) % 6 for reading in tiles.rotations(tunnels))
            said = f"Turn the tile on {tile} {words.sides(steps)}, to show {' '.join(tunnels)}. If it does, press OK."
        scene = Scene("setup", f"{self._objection} {said} {len(self.left)} to go.".strip())
        return scene.cue("put", tile).cue("goes", cues.tunnel_lights(self._kit, tile, tunnels))

    def _light(self, tile: str) -> None:
        self.left, self._askew = [tile, *(other for other in self.left if other != tile)], None

    def _accept(self, tile: str, reading: int | None) -> None:
        self.left.remove(tile)
        self._laid.append(tile)
        self._tapped, self._askew, self._objection = None, None, ""
        if reading is not None:
            self.rings[tile] = (reading - self._state.turned(tile)) % 6
