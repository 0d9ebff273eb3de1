"""Writes a record as a TOML file. ``games.records`` reads one."""

import json

from magmaboard.model import Record
from magmaboard.store.text import as_toml


def record_text(record: Record) -> str:
    # The library is slow with a long list, and would put it on one line.
    moves = "".join(f"    {json.dumps(move)},\n" for move in record.moves)
    text = as_toml(record.as_data() | {"moves": []})
    return text.replace("\nmoves = []\n", f"\nmoves = [\n{moves}]\n", 1) if moves else text
