"""The flight recorder: recent raw readings, from a known game, in a bounded buffer. docs/formats.md has the keys."""

import json
from dataclasses import dataclass, field, fields, replace
from typing import Any

from hw.events import Button, Event, Reading, Sensed, Snapshot
from magmaboard import __version__
from magmaboard.errors import Refused
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import Action
from magmaboard.table import Play, Table

USUAL_BYTES = 400_000
"""A stretch ends at the first calm moment past this size, since a game at rest is all that a replay needs."""
MOST_BYTES = 800_000
"""Or here, if no calm comes."""
STRETCHES = 2
CALM_MS = 1000
"""After a pause this long at rest, no hand is in the middle of anything."""


@dataclass(slots=True)
class _Stretch:
    start: Json
    """How things stood before its first entry."""
    provisional_from: tuple[str, ...] | None
    """The moves at its start, until the game has gone on from them."""
    entries: list[str] = field(default_factory=list)
    size: int = 0


class Recorder:
    """Keeps the last two stretches of one table's game. Most games fit into the first, and so are kept whole."""

    def __init__(self, table: Table) -> None:
        self._table, self.usual_bytes = table, USUAL_BYTES
        self._play: Play[Any] | None = None
        self._stretches: list[_Stretch] = []
        self._tags: dict[str, str] = {}
        """What the tags were enrolled as at the latest entry."""
        self._enrolling = False
        self._silent: set[str] = set()
        self._held: set[str] = set()
        self._now = self._stirred = 0.0
        self._unwritten: tuple[Event | Json, frozenset[int]] | None = None
        """The latest entry, and the seats that it may not play. Writing waits, so that the lights need not."""
        self._checked: object = None
        """The table's scene at the last checkpoint. Whatever changes the table, but for a tag, gives it another."""

    def event(self, event: Event, now: float) -> None:
        """Note what the hardware said, before the table hears it."""
        self._note(event, now)

    def action(self, viewer: Viewer, action: Action, now: float) -> None:
        """Note what a page asked, before the table does it."""
        # A browser's key stays out, since it would open that player's seat in a later game.
        fields = {name: value for name, value in action.items() if name != "key"}
        self._note({"type": "Action", "owner": viewer.owner, "action": fields}, now)

    def checkpoint(self, now: float) -> None:
        """Note the time and any enrolling, and start afresh if something else has had the board."""
        unwritten, self._unwritten = self._unwritten, None
        if unwritten:
            self._take_in(*unwritten)
        table, borrower, self._checked = self._table, self._table.borrower, self._table.scene
        self._now, play = now, table.play if not borrower or borrower.enrols or borrower.has_own_rig else None
        if play is not self._play:
            self._stretches.clear()
            self._play = play
        if self._stretches:
            self._note_enrolling()
        if self._play and self._stretches and self._stretches[-1].provisional_from not in (None, self._play.moves):
            self._join_if_amended(self._play.moves)

    def _take_in(self, entry: Event | Json, barred: frozenset[int]) -> None:
        match entry:
            case Sensed(_, site, reading):
                (self._silent.add if reading.occupied is None else self._silent.discard)(site)
            case Snapshot(_, readings):
                self._silent = {site for site, reading in readings.items() if reading.occupied is None}
                self._held.clear()
            case Button(_, name, down):
                (self._held.add if down else self._held.discard)(name)
        if not (isinstance(entry, Sensed) and entry.site in self._table.context.health.blind):
            self._stirred = self._now
        if self._play:
            data = entry if isinstance(entry, dict) else {"type": type(entry).__name__, **_fields(entry)}
            self._write(data | {"barred": sorted(barred)} if barred else data)

    def _note_enrolling(self) -> None:
        tags, enrolling = self._table.context.tags, bool(self._table.busy_with.enrols)
        if tags != self._tags:
            changed = {tag: tags.get(tag) for tag in self._tags | tags if tags.get(tag) != self._tags.get(tag)}
            self._write({"type": "Tags", "tags": changed})
            self._tags = dict(tags)
        if enrolling != self._enrolling:
            self._write({"type": "Enrolling", "on": enrolling})
            self._enrolling = enrolling

    def _join_if_amended(self, moves: tuple[str, ...]) -> None:
        """Join the last two stretches if a move was amended or taken back, since the earlier touches explain that."""
        before, last = self._stretches[-2:]
        began, last.provisional_from = last.provisional_from or (), None
        if moves[: len(began)] != began and before.size + last.size < MOST_BYTES:
            before.entries += last.entries
            before.size += self._stretches.pop().size
            before.provisional_from = None
        del self._stretches[:-STRETCHES]

    def trace(self) -> str:
        """Return the file that ``magmaboard simulate`` replays. It holds the whole game, secrets and all."""
        self.checkpoint(self._now)
        if self._play is None:
            raise Refused("No game is being played, so nothing has been recorded.")
        context = self._table.context
        head = {
            "format": 1,
            "version": __version__,
            "board": context.board.as_data(),
            **(self._stretches[0].start if self._stretches else self._start(self._play)),
            "until": self._now,
            "played": self._play.moves,
        }
        entries = ",\n".join(entry for stretch in self._stretches for entry in stretch.entries)
        return f'{json.dumps(head)[:-1]}, "entries": [\n{entries}\n]}}\n'

    def _note(self, entry: Event | Json, now: float) -> None:
        if self._unwritten or self._checked is not self._table.scene or self._tags != self._table.context.tags:
            self.checkpoint(now)
        self._now, self._unwritten = now, (entry, self._table.context.barred)
        if self._play is None:
            return
        size = self._stretches[-1].size if self._stretches else MOST_BYTES
        if size >= MOST_BYTES or (size >= self.usual_bytes and self._is_calm(self._play)):
            provisional_from = self._play.moves if size < MOST_BYTES else None
            self._stretches.append(_Stretch(self._start(self._play), provisional_from))
            del self._stretches[: -STRETCHES - (provisional_from is not None)]
            # Dice must fall the same way in the replay.
            rng = self._table.context.rng
            rng.seed(seed := rng.getrandbits(53))
            self._write({"type": "Seed", "seed": seed})
            self._tags, self._enrolling = dict(self._table.context.tags), False
            self._note_enrolling()

    def _write(self, entry: Json) -> None:
        stretch, line = self._stretches[-1], json.dumps({"now": self._now, **entry}, default=_fields)
        stretch.entries.append(line)
        stretch.size += len(line)

    def _is_calm(self, play: Play[Any]) -> bool:
        """Whether the saved game says all there is. In the companion's turn, a replay might make another plan."""
        resting = self._table.scene.status in ("ready", "over") and self._now - self._stirred >= CALM_MS
        busy = self._held or play.game.seat.computer
        return resting and self._table.calm and play.tracker.at_rest and not busy

    def _start(self, play: Play[Any]) -> Json:
        context, game = self._table.context, play.snapshot()
        return {
            "tags": dict(context.tags),
            "id": game.id,
            "record": replace(game.record, about={}).as_data(),
            "notes": game.notes,
            "at": self._now,
            "standing": {place: context.occupancy.tag(place) for place in context.occupancy.standing},
            "blind": context.health.blind,
            "blind_readings": context.health.last_readings(),
            "silent": sorted(self._silent),
            "online": not self._table.offline,
        }


def _fields(value: Event | Reading) -> Json:
    """Return the fields that differ from their defaults."""
    return {one.name: its for one in fields(value) if (its := getattr(value, one.name)) is not one.default}
