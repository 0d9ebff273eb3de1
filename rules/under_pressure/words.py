"""Reading the lists of hexes and of sides in a set-up, written as spaced text or as a list."""

from collections import Counter
from collections.abc import Iterable

from rules.errors import BadSetup
from rules.setup import quoted
from rules.under_pressure.hexes import SIDES, is_hex


def _words(key: str, value: object, example: str) -> list[str]:
    if value is None:
        raise BadSetup(key, f'missing. Add a line such as {key.rpartition(".")[2]} = "{example}".')
    parts = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(part, str) for part in parts):
        raise BadSetup(key, f'{quoted(value)} is not text or a list of text. Write it like "{example}".')
    return " ".join(map(str, parts)).lower().replace(",", " ").split()


def no_repeats(key: str, words: Iterable[str]) -> None:
    """Refuse a word that stands twice, which is most likely a slip for another."""
    for word, count in Counter(words).items():
        if count > 1:
            raise BadSetup(key, f"{quoted(word)} is listed {count} times. List it once.")


def read_hexes(key: str, value: object, example: str) -> tuple[str, ...]:
    """The hexes named under a key, in the order written."""
    words = _words(key, value, example)
    for word in words:
        if not is_hex(word):
            raise BadSetup(key, f"{quoted(word)} is not a hex. Write a column from a to z and a row from 1 to 99: c3.")
    return tuple(words)


def read_tunnels(key: str, value: object) -> tuple[str, ...]:
    """The sides on which a tile has tunnels, clockwise from n."""
    words = _words(key, value, "n se sw")
    for word in words:
        if word not in SIDES:
            raise BadSetup(key, f"{quoted(word)} is not a side. Use some of: {' '.join(SIDES)}.")
    if not words:
        raise BadSetup(key, f'{quoted(value)} names no side. A tile has one to six tunnels, such as "n se sw".')
    no_repeats(key, words)
    return tuple(side for side in SIDES if side in words)
