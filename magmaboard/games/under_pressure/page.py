"""A game of Under Pressure as plain data for the page."""

from dataclasses import asdict

from magmaboard.games.under_pressure.hints import UnderPressureHints
from magmaboard.games.under_pressure.places import ring_reading
from magmaboard.games.under_pressure.play import UnderPressurePlay
from magmaboard.games.under_pressure.progress import legal_blocks
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import offer
from magmaboard.table import GamePage
from rules.under_pressure import UnderPressure


class UnderPressurePage(GamePage[UnderPressure]):
    """Adds the map, the turn so far and the hint to the view, and the die to the buttons."""

    play: UnderPressurePlay
    hints: UnderPressureHints

    def offers(self, viewer: Viewer) -> list[Json]:
        offers, entries, undo = super().offers(viewer), self.play.entries, offer("Undo", "undo")
        if (entries.die or entries.tile) and undo not in offers:
            offers.insert(sum("group" not in one for one in offers), undo)
        if self.game.state.over or self.game.tracker.guide:
            return offers
        progress = self.play.progress()
        if progress.needs_ok:
            return [offer("End the turn", "end-turn", primary=True, button="ok"), *offers]
        if progress.rotation or progress.begun:
            return offers
        group = "Correct the die" if entries.die else "Or enter a real die"
        faces = [offer(str(face), "roll", group=group, selected=face == entries.die, die=face) for face in range(1, 7)]
        return [*[offer("Roll the die", "roll", primary=True, button="roll")] * (not entries.die), *faces, *offers]

    def view(self, viewer: Viewer) -> Json:
        state, places, about = self.game.state, self.play.places, self.game.notes.about
        tiles = state.map.tiles
        playing = not (state.over or self.game.tracker.errand or self.play.borrower)
        return {
            **super().view(viewer),
            **state.summary(),
            "tiles": tiles,
            "main": state.map.main,
            "starts": state.map.starts,
            "rings": {tile: ring_reading(places.tile_place(state, tile)) for tile in tiles if places.senses_tiles},
            "senses": {
                "spinner": places.senses_spinner,
                "blocks": places.senses_blocks,
                "mat": places.senses_mat,
                "tiles": places.senses_tiles,
            },
            "map_name": about.get("map_name", "Your map"),
            "seed": about.get("seed"),
            "entries": asdict(self.play.entries) | {"dial": self.play.knob.dialled},
            "turn": self._turn() if playing else None,
            "to_lay": self.play.notes.to_lay or [],
            "hint": self._hint() if self.hints.wanted else None,
        }

    def _hint(self) -> Json:
        if advice := self.hints.hint():
            return {"advice": advice.move_words, "outlook": advice.outlook, **advice.as_data()}
        return {"thinking": True}

    def _turn(self) -> Json:
        """Return each open direction with the steps still to make, and the blocks that may be put."""
        progress, ways = self.play.progress(), []
        for way in progress.ways:
            left = [step for step in way.steps if self.game.seat.sees_moves and step not in way.arrived]
            steps = [step._asdict() | {"early": step in way.early} for step in left]
            ways.append({"direction": way.direction, "steps": steps})
        arrived = [step for way in progress.ways for step in way.arrived]
        stopped = {step.source for way in progress.ways for step in way.steps if step.stopped}
        blocks = legal_blocks(self.game.state) if ways and not self.play.places.senses_blocks else []
        return {
            "ways": ways,
            "arrived": {step.target: step.counters for step in arrived if step.target not in stopped},
            "blocks": [asdict(block) for block in blocks],
            "rotation": progress.rotation and asdict(progress.rotation),
        }
