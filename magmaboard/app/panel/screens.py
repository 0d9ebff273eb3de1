"""Lays words, menus and the page's address out for the display."""

from collections.abc import Sequence
from textwrap import wrap

from hw.screen import COLUMNS, COLUMNS_BESIDE_PICTURE, ROWS, Screen, spelt

_MORE = "..."


def pages(heading: Sequence[str], words: str, footer: str = "") -> list[Screen]:
    """Return the screens that words take, each under the same heading. The footer is shown if there is room."""
    lines, room = wrap(spelt(words.replace("`", "")), COLUMNS, break_on_hyphens=False), ROWS - len(heading)
    if len(lines) < room:
        return [Screen((*heading, *lines, *[""] * (room - len(lines) - 1), footer))]
    if len(lines) == room:
        return [Screen((*heading, *lines))]
    parts = [lines[first : first + room - 1] for first in range(0, len(lines), room - 1)]
    return [Screen((*heading, *part, *[_MORE] * (part is not parts[-1]))) for part in parts]


def choices(title: str, labels: Sequence[str], chosen: int) -> Screen:
    """Return a list with a mark at the chosen label, which alone is written out in full."""
    marked = wrap(spelt(labels[chosen]), COLUMNS, initial_indent=">", subsequent_indent=" ")[: ROWS - 1]
    others = [f" {label}"[:COLUMNS] for label in labels]
    room = ROWS - 1 - len(marked)
    above = min(chosen, max(room // 2, room - len(labels[chosen + 1 :])))
    return Screen((title.upper()[:COLUMNS], *others[chosen - above : chosen], *marked, *others[chosen + 1 :])[:ROWS])


def link(address: str, players: str | None) -> Screen:
    """Return the page's address, beside the code by which players join if the home network is served."""
    if players is None:
        return pages(["THE PAGE"], f"{address} on the board's own computer. For phones, start it with --lan.")[0]
    import segno

    host, _, port = address.removeprefix("http://").rstrip("/").rpartition(":")
    lines = ["Scan to", "play, at", *wrap(host.replace(".", ". "), COLUMNS_BESIDE_PICTURE + 2), f":{port}"]
    code = tuple(tuple(map(bool, row)) for row in segno.make_qr(players, error="l").matrix)
    return Screen(tuple(line.replace(". ", ".") for line in lines), code)
