"""Hard mode's deal: the lights lead each tile to its chamber and its rotation."""

from collections.abc import Mapping, Sequence
from typing import Any

from magmaboard.games.under_pressure import cues, tiles, words
from magmaboard.games.under_pressure.kinds import TILE, tile_kind
from magmaboard.games.under_pressure.notes import UnderPressureNotes
from magmaboard.games.under_pressure.places import Places, hex_of, ring_place, ring_reading, sort_of
from magmaboard.lights.scene import Scene
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import Handler, Who, action, handlers, offer
from magmaboard.table import Activity, Turn
from magmaboard.tracker import Touch
from rules.under_pressure import UnderPressure


class Laying(Activity):
    """Has the board until the tiles lie as the game has them, and keeps its progress in the game's notes.

    A ring confirms a tile's rotation and a tap on the pad its pattern. For the rest, OK is the player's word.
    """

    def __init__(self, play: Turn[UnderPressure], places: Places, notes: UnderPressureNotes) -> None:
        super().__init__(play.game.context)
        self._play, self._places, self._state = play, places, play.game.state
        self._left, self._rings = notes.to_lay or [], notes.rings
        self._laid = [tile for tile in places.map.tiles if tile not in self._left]
        self._tapped: str | None = None
        self._askew: int | None = None
        self._objection = ""

    def tap(self, tag: str) -> None:
        """Light a chamber that wants the tile in the hand."""
        kind = self.context.tags.get(tag)
        wanting = [tile for tile in self._left if tiles.tag_kind(self._state.tunnels(tile)) == kind]
        self._tapped, self._objection = kind, ""
        if wanting:
            self._light(wanting[0])
        elif kind and kind.startswith(TILE):
            self._objection = "No empty chamber wants that tile. Leave it in the box."
        else:
            self._tapped, self._objection = None, "That tag is not enrolled as a tile."

    def touch(self, touch: Touch) -> None:
        """Follow the rings. Tiles may be laid in any order."""
        if not self._left:  # The last tile came down among the same readings.
            self._play.touch(touch)
        if not (self._left and sort_of(touch.place) == TILE and self._places.follows(touch.place)):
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
        elif tile in self._left:
            self._light(tile)
            self._askew = reading
            if reading in tiles.rotations(tunnels):
                self._accept(tile, reading)

    def checkpoint(self) -> tuple[Any, ...]:
        return tuple(self._left), tuple(self._laid), dict(self._rings), self._tapped, self._askew, self._objection

    def rewind(self, checkpoint: tuple[Any, ...]) -> None:
        if self._left:
            self._left[:], self._laid[:], rings, self._tapped, self._askew, self._objection = checkpoint
            self._rings.clear()
            self._rings |= rings

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        self._play.catch_up(missed)

    def press(self, button: str) -> None:
        if button == "ok":
            self._confirm()
        elif button == "undo":
            self._back()

    @action("laid", Who.ON_TURN)
    def _confirm(self, every: bool = False) -> None:
        """Take the player's word that the lit tile, or ``every`` one, lies as shown. A ring must at least see one."""
        readings = {hex_of(one): ring_reading(one) for one in self._play.sensed() if sort_of(one) == TILE}
        for tile in self._left[: None if every else 1]:
            if tile in readings or not self._places.senses_tiles:
                self._accept(tile, readings.get(tile))
            else:
                self._objection = f"The board senses no tile on {self._left[0]}."

    @action("undo", Who.ANYONE)
    def _back(self) -> None:
        self._objection = ""
        if self._laid:
            self._light(self._laid.pop())

    def actions(self) -> dict[str, Handler]:
        return handlers(self) | {"help": handlers(self._play.hints)["help"]}

    def offers(self, viewer: Viewer) -> list[Json]:
        laid = offer("It is laid", "laid", primary=not self._places.senses_tiles, button="ok")
        return [laid, offer("All the tiles lie as shown", "laid", every=True), offer("Undo", "undo")]

    @property
    def moment(self) -> object:
        return tuple(self._left)

    def believed(self) -> tuple[Mapping[str, str | None], list[str]]:
        stale = {tile_kind(tile) for tile in self._left}
        return {place: kind for place, kind in self._play.sensed().items() if kind not in stale}, []

    def arrangement(self) -> Mapping[str, list[str]]:
        return self._play.reader.arrangement(self._state)

    def already_placed(self) -> Mapping[str, list[str]]:
        rings = {tile: self._rings[tile] for tile in self._laid if tile in self._rings and self._places.senses_tiles}
        return {ring_place(tile, ring + self._state.turned(tile)): [tile_kind(tile)] for tile, ring in rings.items()}

    def scene(self) -> Scene:
        """Light the chamber, with the tile's tunnels around it."""
        tile = self._left[0]
        tunnels = self._state.tunnels(tile)
        if self._askew is None:
            which = "that tile" if self._tapped and not self._objection else "a tile"
            said = f"Lay {which} on {tile}, hard face up, with tunnels {' '.join(tunnels)}"
            said += "." if self._places.senses_tiles else ", and press OK."
        else:
            steps = min((reading - self._askew) % 6 for reading in tiles.rotations(tunnels))
            said = f"Turn the tile on {tile} {words.sides(steps)}, to show {' '.join(tunnels)}. If it does, press OK."
        scene = Scene("setup", f"{self._objection} {said} {len(self._left)} to go.".strip())
        scene.asks_for_ok = self._askew is not None or not self._places.senses_tiles
        return scene.cue("put", tile).cue("goes", cues.tunnel_lights(self._places, tile, tunnels))

    def _light(self, tile: str) -> None:
        self._left[:], self._askew = [tile, *(other for other in self._left if other != tile)], None

    def _accept(self, tile: str, reading: int | None) -> None:
        self._left.remove(tile)
        self._laid.append(tile)
        self._tapped, self._askew, self._objection = None, None, ""
        if reading is not None:
            self._rings[tile] = (reading - self._state.turned(tile)) % 6
        self._places.set_rings(self._rings)
        if not self._left:
            self._play.borrower = None
            self._play.lead("setup")
