"""Shipped boards, changed to order, on a bench with a simulated clock."""

import tomllib

import seeds
from hw.board import Board, parse_board
from hw.events import Event, Sensed
from hw.lights import CHANNEL_MA, IDLE_MA
from hw.sim import Bench

SHIPPED = sorted(path.stem for path in (seeds.FOLDER / "boards").glob("*.toml"))
PAD = {"clock": 11, "mosi": 10, "miso": 9, "select": 8, "reset": 25}


def board_data(name: str, **changes) -> dict:
    """A table's changes are merged into it, and ``None`` removes a key or a table."""
    data = tomllib.loads((seeds.FOLDER / "boards" / f"{name}.toml").read_text(encoding="utf-8"))
    for key, change in changes.items():
        if isinstance(change, dict):
            change = {key: value for key, value in {**data.get(key, {}), **change}.items() if value is not None}
        data[key] = change
    return {key: value for key, value in data.items() if value is not None}


def board(name: str, **changes) -> Board:
    return parse_board(board_data(name, **changes))


def changes(events: list[Event]) -> list[tuple]:
    return [(event.site, event.reading) for event in events if isinstance(event, Sensed)]


class Table:
    def __init__(self, wiring: Board, pieces: dict[str, str | None] | None = None, told: Board | None = None) -> None:
        self.bench = Bench(wiring)
        for site, tag in (pieces or {}).items():
            self.bench.put(site, tag)
        self.rig = self.bench.open(told)
        self.now = 1000.0
        self.polls = 0
        self.opening = self.settle()

    def _poll(self) -> list[Event]:
        self.now = max(self.now, min(self.rig.due, self.bench.due))
        self.polls += 1
        return self.rig.poll(self.now)

    def wait(self, ms: float) -> list[Event]:
        end, events = self.now + ms, []
        while min(self.rig.due, self.bench.due) <= end:
            events += self._poll()
        self.now = end
        # Only the chips' clock moves on, so that what a hand does next falls between two polls.
        self.bench.step(end)
        return events

    def settle(self) -> list[Event]:
        events = self._poll()
        while not self.bench.settled:
            events += self._poll()
        return events


def current_ma(frame, width=3):
    """What a strip draws while it shows this frame, of ``width`` bytes an LED."""
    return len(frame) // width * IDLE_MA + sum(frame) * CHANNEL_MA / 255
