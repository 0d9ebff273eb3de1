"""A table's game, opened again from what would have been saved."""

import json
from dataclasses import replace

from magmaboard import games
from magmaboard.store.presets import Presets


def reopened(table):
    saved = table.play.snapshot()
    saved = replace(saved, notes=json.loads(json.dumps(saved.notes)))
    return games.named(saved.record.game).resume(table.table.context, Presets(), saved)
