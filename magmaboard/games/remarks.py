"""A record's ``[about]`` table: what an export writes there, and what an import makes of it.

People may write anything in that table, so whatever cannot be used is passed over.
"""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter, ValidationError

from magmaboard.games.options import SEED, Option, plain
from magmaboard.model import Json, Record, SavedGame
from magmaboard.model.taken_back import TakenBack
from rules.errors import BadSetup

_SEAT_OPTIONS = {"players": "name", "sitters": "seat", "help": "help"}
"""Each list with a value for every seat, and the option that a value stands for."""
_OUR_TABLES = (*_SEAT_OPTIONS, "hints", "options", "taken_back", "started", "draw", "open", "turn")


def written(saved: SavedGame) -> Json:
    """Return a saved game's remarks. A seed is among them only if the game has made it public itself."""
    notes, seats = saved.notes, saved.notes.get("seats", ())
    own = f"({'|'.join(_SEAT_OPTIONS.values())})[0-9]|{SEED.name}"
    about = {
        "players": [seat["name"] for seat in seats],
        "sitters": [seat.get("computer") or "person" for seat in seats],
        "help": [seat.get("help", "hint") for seat in seats],
        "hints": [seat.get("hints", 0) for seat in seats],
        "takebacks": notes.get("takebacks"),
        "started": saved.started,
        "result": saved.result,
        "options": {name: value for name, value in notes.get("options", {}).items() if not re.fullmatch(own, name)},
        "taken_back": notes.get("taken_back"),
    }
    kept = {**notes.get("remarks", {}), **notes.get("about", {})}
    kept = {key: value for key, value in kept.items() if key not in about}
    return kept | {key: value for key, value in about.items() if value or value is False}


def of(record: Record) -> Json:
    """Return the plain remarks, which stay with the game."""
    return {key: value for key, value in record.about.items() if isinstance(value, str | int)}


def others(record: Record) -> Json:
    """Return the lists, tables, fractions and dates that people have added, which only a later export uses."""
    kept_elsewhere = {*_OUR_TABLES, *of(record)}
    theirs = {key: value for key, value in record.about.items() if key not in kept_elsewhere}
    as_json: Json = json.loads(json.dumps(theirs, default=str), parse_constant=str)
    return as_json


def started(record: Record) -> str:
    """Return when a record's game began, as the journal writes it, if it says. A time with no zone is local."""
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(str(record.about.get("started"))).astimezone(UTC).isoformat(timespec="seconds")
    return ""


def taken_back(record: Record) -> TakenBack:
    """Return the moves that a record has as taken back."""
    with suppress(ValidationError):
        return TypeAdapter(TakenBack).validate_python(record.about.get("taken_back", {}))
    return {}


def options(record: Record, known: Sequence[Option]) -> Json:
    """Return the options that a record was dealt with, with its seats as they were at its export."""
    given = dict(table) if isinstance(table := record.about.get("options"), dict) else {}
    for key, option in _SEAT_OPTIONS.items():
        given |= {f"{option}{seat}": value for seat, value in enumerate(_per_seat(record, key), 1)}
    return readable(given, known)


def readable(given: Mapping[str, Any], known: Sequence[Option]) -> Json:
    """Return the values among these that are good for the option of their name."""
    usable: Json = {}
    for one in known:
        with suppress(BadSetup):
            usable |= {one.name: one.read(given)} if one.name in given else {}
    return usable


def seated(record: Record, seats: list[Json], options: Json) -> list[Json]:
    """Give people the names, and seats the counts of hints, that a record has. A name among the options stays."""
    for number, (seat, name) in enumerate(zip(seats, _per_seat(record, "players"), strict=False), 1):
        if not seat["computer"]:
            seat["name"] = options.get(f"name{number}") or plain(str(name)) or seat["name"]
    for seat, hints in zip(seats, _per_seat(record, "hints"), strict=False):
        seat["hints"] = hints if type(hints) is int and hints > 0 else 0
    return seats


def _per_seat(record: Record, key: str) -> list[Any]:
    return values if isinstance(values := record.about.get(key), list) else []
