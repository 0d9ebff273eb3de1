"""Everything that the wizard needs to carry on after a restart, and its form as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from typing import Any

from pydantic import TypeAdapter

from magmaboard.model import Json
from magmaboard.workshop import steps
from magmaboard.workshop.questions import State
from magmaboard.workshop.wiring import Wiring

_STEPS: Mapping[str, type[steps.Step]] = {
    "clear": steps.Clear,
    "polarity": steps.Polarity,
    "colours": steps.ColourOrder,
    "place": steps.WhichPlace,
    "run": steps.WholeRun,
    "led": steps.WhichLed,
    "channel": steps.WhichChannel,
    "piece": steps.WhichPiece,
    "knob": steps.Knob,
    "seat": steps.Seat,
    "review": steps.Review,
}
_NAMES = {kind: name for name, kind in _STEPS.items()}


@dataclass(frozen=True, slots=True)
class Observed:
    """What the sensors have shown the wizard, by channel number."""

    at_rest: tuple[bool | None, ...]
    """Each channel's level when the board was said to be empty."""
    changed: tuple[int, ...]
    """The channels that have changed since then."""
    flickering: tuple[int, ...]
    heard: tuple[int, ...]
    departed: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Progress:
    """A wizard at one question. ``states`` ends with that question's, and begins with the first one's."""

    question: int
    states: tuple[State, ...]
    observed: Observed


class ProgressEncoder:
    """Turns progress into JSON. Each state is given by what differs from the one before, which keeps it small."""

    def __init__(self) -> None:
        self._states: Sequence[State] = ()
        self._changes: list[Json] = []

    def encode(self, progress: Progress) -> Json:
        # A hex board has hundreds of states, of which an answer changes only the last.
        pairs = list(zip(self._states, progress.states, strict=False))
        same = next((n for n, (old, new) in enumerate(pairs) if old is not new), len(pairs))
        before = _state_data(progress.states[same - 1]) if same else {}
        self._states, self._changes = progress.states, self._changes[:same]
        for data in map(_state_data, progress.states[same:]):
            self._changes.append(_difference(before, data))
            before = data
        return {"question": progress.question, "states": self._changes, "observed": asdict(progress.observed)}


def decode_progress(data: Json) -> Progress:
    """Read what ``ProgressEncoder`` made. Other data raises ``ValueError``, ``LookupError`` or ``TypeError``."""
    first, *changes = data["states"]
    states = tuple(_states([first, *changes]))
    return Progress(int(data["question"]), states, TypeAdapter(Observed).validate_python(data["observed"]))


def _state_data(state: State) -> Json:
    wiring = asdict(state.wiring) | {"inverted": sorted(state.wiring.inverted), "dark": sorted(state.wiring.dark)}
    # Steps are numbered from the last, so that closing a question leaves the other numbers as they are.
    todo = {str(n): [_NAMES[type(step)], asdict(step)] for n, step in enumerate(reversed(state.todo))}
    return {"wiring": wiring, "todo": todo, "asked": dict.fromkeys(sorted(state.asked), True)}


def _states(changes: Sequence[Json]) -> Iterator[State]:
    wiring = TypeAdapter(Wiring)
    readers: dict[str, TypeAdapter[steps.Step]] = {name: TypeAdapter(kind) for name, kind in _STEPS.items()}
    for data in accumulate(changes, _patched):
        waiting = (data["todo"][str(n)] for n in reversed(range(len(data["todo"]))))
        todo = tuple(readers[name].validate_python(fields) for name, fields in waiting)
        yield State(wiring.validate_python(data["wiring"]), todo, frozenset(data["asked"]))


def _difference(old: Json, new: Json) -> Json:
    """Return the JSON merge patch that turns ``old`` into ``new``."""
    patch: Json = {key: None for key in old if key not in new}
    for key, value in new.items():
        if value != old.get(key):
            patch[key] = _difference(old[key], value) if isinstance(old.get(key), dict) else value
    return patch


def _patched(old: Any, patch: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(patch, dict)):
        return patch
    merged = old | {key: _patched(old.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}
