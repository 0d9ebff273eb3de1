"""Each field sensor's field, and the piece that it fits, as the workshop's page shows them."""

from hw.board import Board
from hw.colours import Fields
from hw.kinds.field import UNKNOWN_PIECE
from hw.sites import UNUSED
from magmaboard.model import Json
from magmaboard.workshop.calibration import colour_of
from magmaboard.workshop.levels import Levels
from magmaboard.workshop.wiring import Wiring


def field_views(board: Board, wiring: Wiring, levels: Levels) -> dict[int, Json]:
    """Return what to add to the view of each channel that is a field sensor and answers."""
    if not (board.field and board.pitch_mm):
        return {}
    sites = tuple(wiring.site_on(channel) or UNUSED for channel in range(board.field.channels))
    part = board.field.model_copy(update={"sites": sites, **wiring.calibration.as_keys(len(sites))})
    fields = Fields(part, board.pitch_mm)
    felt = {number: one.felt for number, one in enumerate(levels.channels) if one.felt and one.on is not None}
    for channel, raw in felt.items():
        fields.set(channel, raw)
    views: dict[int, Json] = {}
    for channel in felt:
        views[channel] = {"tag": None, "field": [round(axis, 1) for axis in fields.own(channel)]}
        if part.calibrated:
            kind, margin = fields.fit(channel)
            name = "no colour" if kind == UNKNOWN_PIECE else kind and colour_of(kind)
            views[channel] |= {"on": kind is not None, "tag": name, "margin": round(margin, 2)}
    return views
