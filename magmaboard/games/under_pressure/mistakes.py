"""Why the pieces stand as no legal turn leaves them, in words."""

from collections.abc import Sequence

from hw.sites import other_name
from magmaboard.games.under_pressure import words
from magmaboard.games.under_pressure.counters import CounterMoves, ends_unseen, steps_of
from magmaboard.games.under_pressure.kinds import BLOCK, SPINNER, named_by
from magmaboard.games.under_pressure.places import hex_of, side_of, sort_of
from magmaboard.model import Line
from rules.errors import IllegalMove
from rules.under_pressure import Block, Roll, Step, UnderPressure

TILE_AFTER_ROLL = "A tile is rotated instead of rolling, and the die has been rolled."
SECOND_BLOCK = "Only one block may be put or moved in a turn."


def second_tile(first: str) -> str:
    """Say why a second tile may not be turned."""
    return f"A turn rotates one tile, and {first} is turned already. OK ends that turn."


def before_roll(line: Line[UnderPressure], place: str, origin: str | None) -> str:
    """Say why a piece may not move before a roll. It may be meant as part of the turn that has just ended."""
    if sort_of(place) == SPINNER:
        return "The spinner turns only after a roll."
    if sort_of(place) == BLOCK:
        return "A block is put after the roll and before the counters move."
    if line.before and isinstance(line.move, Roll):
        steps = steps_of(line.before.state, line.state.spinner, line.move.block)
        for step in steps:
            if step.stopped and step.source == origin:
                return _stopped(step, line.state.spinner)
            if origin is None and ends_unseen(step, steps):
                return f"{_goes(step, line.state.spinner)}, not to {place}."
    if origin is None:
        return f"No counter belongs on {place}."
    return "The counters move only after a roll, and by one chamber."


def spinner_astray(state: UnderPressure, die: int, shown: str) -> str:
    """Say why the roll does not take the spinner to where it points."""
    if die == 6:
        return f"A 6 takes the spinner right round to {state.spinner}, not to {shown}."
    return f"A {die} turns the spinner from {state.spinner} to {' or '.join(state.directions(die))}, not to {shown}."


def block_refused(state: UnderPressure, place: str, kind: str | None) -> str:
    """Say why a block may not be put where it stands."""
    if hex_of(place) == "mat":
        if kind and named_by(kind) not in state.blocks:
            return f"That place on the mat is for the {side_of(place)} block."
        return "Blocks never go back to the mat."
    names = [name for name in (place, other_name(place)) if name and hex_of(name) in state.chambers]
    if not names:
        return "A block goes on a side of a chamber that holds a counter."
    if kind:
        try:
            state.steps(state.spinner, Block(named_by(kind), hex_of(names[0]), side_of(names[0])))
        except IllegalMove as error:
            return str(error)
    return "The board did not see which block that is, or none may go there."


def counter_astray(state: UnderPressure, die: int, ways: Sequence[CounterMoves], stray: str, origin: str | None) -> str:
    """Say why no open direction takes a counter to where it stands."""
    for way in ways:
        step = next((step for step in way.steps if step.source == origin), None)
        if step and step.stopped and (len(ways) == 1 or state.map.exits[step.source].get(way.direction) == stray):
            return _stopped(step, way.direction)
        if step and len(ways) == 1:
            return f"{_goes(step, way.direction)}, not to {stray}."
    directions = " or ".join(way.direction for way in ways)
    if origin is None:
        return f"No counter comes to {stray} in this turn."
    return f"With a {die} the counters go one chamber {directions}, and not to {stray}."


def _stopped(step: Step, direction: str) -> str:
    obstacle = {"edge": "The map's edge", "wall": "A wall", "block": "A block"}[step.stopped or "edge"]
    return f"{obstacle} stops {words.counters(step.counters)} on {step.source} from going {direction}."


def _goes(step: Step, direction: str) -> str:
    return f"Going {direction} takes {words.counters(step.counters)} from {step.source} to {words.target(step)}"
