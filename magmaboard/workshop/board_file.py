"""Writes a learnt board as the text of a board file, with the pins and comments of the file that it came from."""

from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import suppress
from itertools import pairwise
from textwrap import wrap
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from hw.board import Board, BoardError, parse_board
from hw.kinds.field import CALIBRATION, FieldSensors
from hw.sites import UNUSED
from magmaboard.errors import Unusable
from magmaboard.store.text import parse_toml
from magmaboard.workshop.places import group_of

MARK = "#: "
"""Opens each line that the wizard puts at the top of a file, so that the next run can replace them."""
MOST_IN_A_ROW = 10
LONGEST_EDITED = 100_000
"""A longer file is written from scratch, since the library that keeps comments is slow."""


def board_text(board: Board, original: str, notes: Sequence[str]) -> str:
    """Write a board as a file's text, by editing ``original`` if possible, or else from scratch."""
    heading = "".join(f"{MARK}{line}\n" for note in notes for line in wrap(note, 110))
    kept = "".join(line for line in original.splitlines(keepends=True) if not line.startswith(MARK))
    if len(kept) > LONGEST_EDITED:
        kept = ""
    with suppress(TOMLKitError, LookupError, TypeError, Unusable, BoardError):
        text = heading + _edited(tomlkit.parse(kept), board)
        if parse_board(parse_toml(text, board.name)) == board:
            return text
    return heading + _edited(tomlkit.parse(tomlkit.dumps(board.as_data())), board)


def _edited(document: tomlkit.TOMLDocument, board: Board) -> str:
    document[_key(document, "name")] = board.name
    for name, part in board.sensors.items():
        table: Any = document[_key(document, name)]
        firsts = range(0, len(part.sites), part.row_length)
        rows = [part.sites[first : first + part.row_length] for first in firsts]
        table[_key(table, "sites")] = _array(rows, [f"from {part.label(first)}" for first in firsts])
        if active := getattr(part, "active", None):
            table[_key(table, "active")] = active
    if board.field:
        _calibrate(document[_key(document, "field")], board.field)
    if board.encoder and board.encoder.changes:
        table = document[_key(document, "encoder")]
        table.update({_key(table, key): value for key, value in board.encoder.as_data().items()})
    if board.leds:
        table = document[_key(document, "leds")]
        starts = [*_row_starts(board.leds.sites), len(board.leds.sites)]
        rows = [board.leds.sites[start:end] for start, end in pairwise(starts)]
        table[_key(table, "order")] = board.leds.order
        table[_key(table, "sites")] = _array(rows, [f"from LED {start}" for start in starts])
    return tomlkit.dumps(document)


def _calibrate(table: Any, part: FieldSensors) -> None:
    keys = part.as_data()
    if not part.calibrated:
        for key in CALIBRATION:
            table.pop(_key(table, key), None)
        return
    for key in ("offsets", "gains"):
        rows = (keys[key][first : first + part.row_length] for first in range(0, part.channels, part.row_length))
        table[_key(table, key)] = tomlkit.array("[\n" + "".join(f"    {str(row)[1:-1]},\n" for row in rows) + "]")
    (pieces := tomlkit.inline_table()).update(keys["pieces"])
    table[_key(table, "pieces")] = pieces


def _key(table: MutableMapping[str, Any], key: str) -> str:
    """Return the key in the letter case that the file uses."""
    return next((written for written in table if written.lower() == key), key)


def _array(rows: Sequence[Sequence[str]], notes: Sequence[str]) -> Any:
    texts = [f'"{" ".join(row)}",' for row in rows]
    width = min(40, max(map(len, texts)))
    lines = (f"    {text:{width}}  # {note}\n" for text, note in zip(texts, notes, strict=False))
    return tomlkit.array(f"[\n{''.join(lines)}]")


def _row_starts(sites: Sequence[str]) -> Iterator[int]:
    """Find where the file's lines begin: where the strip turns a corner, or goes on to another kind of light."""
    start, row = 0, list[str]()
    yield start
    for number, site in enumerate(sites):
        if site == UNUSED or site in row:
            continue
        turns = group_of(site) == "cells" and len(row) > 1 and _in_line(row) and not _in_line([*row, site])
        if row and (turns or group_of(site) != group_of(row[0]) or number - start >= MOST_IN_A_ROW):
            start, row = number, []
            yield start
        row.append(site)


def _in_line(cells: Sequence[str]) -> bool:
    return len({cell[0] for cell in cells}) == 1 or len({cell[1:] for cell in cells}) == 1
