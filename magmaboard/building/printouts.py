"""What a board's games need printed: Magma's design cards, or Under Pressure's tiles and mat."""

from hw.board import Board
from magmaboard.building.layout import lay_out
from magmaboard.building.tiles import mat, tile_sheets
from magmaboard.drawing.sheets import printable
from magmaboard.errors import Unusable
from magmaboard.games.magma import card, designs
from magmaboard.games.under_pressure.maps import TILE_SETS
from magmaboard.store.presets import Presets
from rules.errors import BadSetup


def printouts(presets: Presets, board: Board, pitch: float | None, tiles: str | None) -> dict[str, str]:
    """Return each file to print, by its name. ``tiles`` names a tile set. Raises ``Unusable``."""
    if card.fits(board):
        if tiles is not None:
            raise Unusable(f"--tiles: a {board.shape} board has no tiles. Leave it out, or name a hex board.")
        cards = [card.card(title, design, board, pitch) for title, design in designs.DESIGNS.every(presets).values()]
        return {"cards.html": printable("Magma's design cards", cards)}
    try:
        title, tile_set = TILE_SETS.find(presets, "basalt" if tiles is None else tiles)
    except BadSetup as error:
        raise Unusable(f"--{error}") from None
    layout = lay_out(board, pitch)
    return {
        "tiles.html": printable(f"Tiles of {title}", tile_sheets(title, tile_set, layout)),
        "mat.html": printable("Under Pressure's mat", [mat(board, layout)]),
    }
