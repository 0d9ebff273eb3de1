"""Reads one table of a board file, and puts what is wrong with it into a builder's words."""

import json
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from hw.kinds.base import BoardError, Part
from hw.pins import either
from hw.unsupported import instead_of

P = TypeVar("P", bound=Part)

_REMEDIES = {
    "int_type": "write a whole number",
    "float_type": "write a number, such as 10 or 0.4",
    "finite_number": "write an ordinary number",
    "bool_type": "write true or false",
    "string_type": "write text in quotes",
    "string_too_short": "write something between the quotes, or remove the key",
    "tuple_type": "write a list, such as [5, 6]",
    "too_long": "give at most {max_length}",
    "literal_error": "use {expected}",
    "greater_than": "use more than {gt:g}",
    "greater_than_equal": "use {ge:g} or more",
    "less_than_equal": "use {le:g} or less",
    "value_error": "{error}",
}


def shown(value: object) -> str:
    """A value much as the file has it, cut short."""
    try:
        text = json.dumps(value, default=str, ensure_ascii=False, skipkeys=True)
    except (ValueError, RecursionError):
        return "a value too big to show"
    return text if len(text) <= 60 else f"{text[:59]}…"


def known_keys(table: str, data: object, known: Collection[str]) -> dict[str, object]:
    """The table with its keys in lower case, provided that each is known."""
    if not isinstance(data, Mapping):
        raise BoardError(table or "the file", f"{shown(data)} is not a table; write its keys under [{table}]")
    found: dict[str, object] = {}
    for written, value in data.items():
        key = str(written).lower().replace("-", "_")
        if key not in known:
            near = get_close_matches(key, known, 1) or [name for name in known if name.startswith(f"{key}_")]
            remedy = instead_of(table, key, value) or (f'did you mean "{near[0]}"?' if near else f"use {either(known)}")
            raise BoardError(_place(table, written), f"{shown(written)} is not a key here; {remedy}")
        if key in found:
            raise BoardError(_place(table, written), f'"{key}" is given twice; remove one')
        found[key] = value
    return found


def read_table(table: str, data: object, kind: type[P], bridged: bool | None = None) -> P:
    """Check one table. ``bridged`` says whether its pins are a Pico's, if that is known."""
    try:
        part = kind.model_validate(known_keys(table, data, kind.model_fields), context={"bridged": bridged})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise BoardError(_place(table, error["loc"][0]), _problem(table, error)) from None
    part.check(table)
    return part


def _place(table: str, key: object) -> str:
    return f"{table}.{key}" if table else str(key)


def _problem(table: str, error: ErrorDetails) -> str:
    if error["type"] == "missing":
        where = f"under [{table}]" if table else "at the top of the file"
        return f'"{error["loc"][0]}" is missing; add it {where}'
    remedy = _REMEDIES.get(error["type"])
    entry = next((f" (entry {place + 1})" for place in error["loc"][1:] if isinstance(place, int)), "")
    advice = remedy.format(**error.get("ctx", {})) if remedy else error["msg"]
    return f"{shown(error['input'])}{entry} will not do; {advice}"
