"""The types of a board file's values, each of which reads the usual ways of typing it."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, ValidationInfo

_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def number_in(value: object) -> object:
    """Return the number that a text such as ``"05"``, ``".4"`` or ``"0x20"`` spells, and any other value as it is."""
    word = _word(value)
    if not isinstance(word, str):
        return value
    if re.fullmatch(r"0x[0-9a-f]{1,9}", word):
        return int(word, 16)
    if re.fullmatch(r"[+-]?[0-9]{1,9}", word):
        return int(word)
    return float(word) if re.fullmatch(r"[+-]?([0-9]{0,9}\.[0-9]{1,20}|[0-9]{1,9}\.)", word) else value


def _flag(value: object) -> object:
    return _FLAGS.get(str(_word(value)), value) if isinstance(value, str | int) else value


def _pin(value: object, info: ValidationInfo) -> object:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"(?:board\.)?(gpio|bcm|d|gp)?[ _]?([0-9]{1,9})", value.strip().lower())
    if found is None:
        raise ValueError('write the GPIO number, such as 18 or "GPIO18", and not the place on the header')
    if found[1] == "gp" and info.context == {"bridged": False}:
        raise ValueError("GP is a Pico's name for a pin, so add [bridge], or on a Pi write the BCM number alone")
    return int(found[2])


def listed(value: object) -> object:
    """A list may also be one text, as a list of sites may, or a single number."""
    if isinstance(value, str):
        return tuple(value.replace(",", " ").split())
    return tuple(value) if isinstance(value, list) else (value,) if type(value) is int else value


def _names(value: object) -> tuple[str, ...]:
    rows = [value] if isinstance(value, str) else value
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise ValueError('write the sites as text, or as a list of texts: ["a1 b1 c1", "d1 - e1"]')
    return tuple(" ".join(rows).lower().replace(",", " ").split())


def _rows(names: Sequence[str]) -> list[str]:
    return [" ".join(names[start : start + 8]) for start in range(0, len(names), 8)]


Word = BeforeValidator(_word)
Number = BeforeValidator(number_in)
Flag = Annotated[bool, BeforeValidator(_flag)]
Sites = Annotated[tuple[str, ...], BeforeValidator(_names), PlainSerializer(_rows)]
Pin = Annotated[int, Field(ge=0, le=999), BeforeValidator(_pin)]
Pins = Annotated[tuple[Pin, ...], BeforeValidator(listed), PlainSerializer(list)]
Numbers = Annotated[tuple[Annotated[int, Number], ...], BeforeValidator(listed), PlainSerializer(list)]
Level = Annotated[Literal["low", "high"], Word]
Debounce = Annotated[float, Field(ge=0, le=1000), Number]
