"""The ladder of puzzles, and the daily one."""

from collections.abc import Iterable
from datetime import date
from random import Random

from magmaboard.model import Json, count
from magmaboard.model.actions import offer
from rules.errors import BadSetup
from rules.magma import read_design, written
from rules.magma.deal import puzzle
from rules.setup import quoted

CALDERA = "KKKGG KKRGG BRRRG BBRYY BBYYY"
"""Spelt out, since a file of the user's own may take the shipped design's name."""
TOP_RUNG = 14
DAILY_FLOWS = 10


def cleared(scores: Iterable[Json]) -> dict[str, tuple[str, int]]:
    """Return each player's name and highest rung, by that name without its letter case."""
    highest: dict[str, tuple[str, int]] = {}
    for score in scores:
        match score:
            case {"player": str(name), "rung": int(rung)} if rung > highest.get(name.casefold(), ("", 0))[1]:
                highest[name.casefold()] = name, rung
    return highest


def next_rung(scores: Iterable[Json], player: str) -> int:
    """Return the flows of a player's next puzzle. One who has reached the top stays there."""
    return min(TOP_RUNG, cleared(scores).get(player.casefold(), ("", 0))[1] + 1)


def day(typed: str) -> str:
    """Return the day that was typed, or today. Raises ``BadSetup``."""
    try:
        return str(date.fromisoformat(typed) if typed else date.today())
    except ValueError:
        remedy = "Write a day like 2027-01-31, or leave it out for today's puzzle."
        raise BadSetup("day", f"{quoted(typed)} is not a day. {remedy}") from None


def daily(day: str) -> str:
    """Return a day's start. No solver has a say in it, so that it is the same in every release."""
    return written(puzzle(read_design(CALDERA), DAILY_FLOWS, Random(f"daily {day}")))


def offers(scores: Iterable[Json], player: str) -> list[Json]:
    """Return today's puzzle for a player, and the next rung for them and for everyone else on the ladder."""
    standing = cleared(scores)
    found = [offer("Daily puzzle", "new", group="Puzzles", game="magma", options={"mode": "daily", "name1": player})]
    for name, rung in (standing.pop(player.casefold(), (player, 0)), *sorted(standing.values())):
        label, options = f"{name}'s ladder: {count(min(TOP_RUNG, rung + 1), 'flow')}", {"mode": "ladder", "name1": name}
        found.append(offer(label, "new", group="Puzzles", game="magma", options=options) | {"cleared": rung})
    return found
