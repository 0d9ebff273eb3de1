"""Reading the keys of a game's set-up, with errors that name the key, the value and the remedy."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from rules.errors import BadSetup

Setup = Mapping[str, Any]


def quoted(value: object) -> str:
    """A value fit to stand in a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= 70 else f"{text[:66]}...{text[-1]}"


def suggest(word: str, known: Collection[str]) -> str:
    """The remedy for a word that is not among the known ones."""
    close = get_close_matches(word[:100].lower(), known, n=1)
    guess = f"Did you mean '{close[0]}'? " if close else ""
    return f"{guess}Use one of: {', '.join(known)}."


def only_keys(setup: Setup, known: Collection[str], within: str = "") -> None:
    """Refuse a key that means nothing here, since a misspelt one would otherwise be lost in silence."""
    for key in setup:
        if key not in known:
            raise BadSetup(within + quoted(key)[1:-1], f"unknown key. {suggest(key, known)}")


def text(setup: Setup, key: str, example: str, default: str | None = None) -> str:
    """The text under a key, which is required unless it has a default."""
    value = setup.get(key, default)
    if value is None:
        raise BadSetup(key, f'missing. Add a line such as {key} = "{example}".')
    if not isinstance(value, str):
        raise BadSetup(key, f'{quoted(value)} is not text. Write it in quotes, such as {key} = "{example}".')
    return value.strip()


def choice(setup: Setup, key: str, known: Collection[str], default: str | None = None) -> str:
    """One of the known words, in any letter case and with spaces or underscores for hyphens."""
    value = text(setup, key, next(iter(known)), default)
    word = "-".join(value.lower().replace("_", " ").replace("–", " ").split())
    if word not in known:
        raise BadSetup(key, f"{quoted(value)} is not known. {suggest(word, known)}")
    return word


def number(setup: Setup, key: str, low: int, high: int, default: int | None = None) -> int:
    """A whole number from ``low`` to ``high``, bare or in quotes."""
    value = setup.get(key, default)
    if value is None:
        raise BadSetup(key, f"missing. Add a line such as {key} = {low}.")
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 30:
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise BadSetup(key, f"{quoted(value)} will not do. Use a whole number from {low} to {high}.")
    return value
