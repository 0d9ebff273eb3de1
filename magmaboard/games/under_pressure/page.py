"""The position and the turn as plain data for the page."""

from dataclasses import asdict

from magmaboard.games.under_pressure.places import Kit, ring_reading
from magmaboard.games.under_pressure.progress import Progress, legal_blocks
from magmaboard.model.types import Json
from rules.under_pressure import UnderPressure


def position(kit: Kit, state: UnderPressure) -> Json:
    """The game as the rules hold it, and which of its parts this board senses."""
    tiles = state.map.tiles
    return state.summary() | {
        "tiles": tiles,
        "main": state.map.main,
        "starts": state.map.starts,
        "rings": {tile: ring_reading(kit.tile_place(state, tile)) for tile in tiles if kit.senses_tiles},
        "senses": {
            "spinner": kit.senses_spinner,
            "blocks": kit.senses_blocks,
            "mat": kit.senses_mat,
            "tiles": kit.senses_tiles,
        },
    }


def turn(kit: Kit, state: UnderPressure, progress: Progress, *, helped: bool) -> Json:
    """Each open direction with the steps still to make, and the blocks that may be put."""
    ways = [
        {
            "direction": march.direction,
            "steps": [
                step._asdict() | {"early": step in march.early}
                for step in march.steps
                if helped and step not in march.arrived
            ],
        }
        for march in progress.marches
    ]
    arrived = [step for march in progress.marches for step in march.arrived]
    stopped = {step.source for march in progress.marches for step in march.steps if step.stopped}
    return {
        "ways": ways,
        "arrived": {step.target: step.counters for step in arrived if step.target not in stopped},
        "blocks": [asdict(block) for block in legal_blocks(state)] if ways and not kit.senses_blocks else [],
        "rotation": progress.rotation and asdict(progress.rotation),
    }
