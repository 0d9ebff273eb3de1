"""The stage between the sensors' readings and a game's touches. docs/hands.md gives its rules in words."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from typing import Any

from hw.board import Board
from hw.events import EMPTY, Reading
from hw.kinds.base import Scanned
from magmaboard.table import changes
from magmaboard.table.activity import Activity
from magmaboard.table.blind_sites import BlindSites
from magmaboard.table.changes import Change, Step
from magmaboard.table.context import TableContext
from magmaboard.tracker import Touch
from magmaboard.tracker.plausibility import (
    BOUNCE_MS,
    FLICKER_MS,
    HANDS,
    LONGEST_BOUNCE_MS,
    LONGEST_JOLT_MS,
    NOISE_MS,
    OVERLAP_MS,
)

REVIEW_MS = 10
"""A touch is lit first, and what it says of earlier touches is worked out this much later."""
MOST_CHANGES = 200
_NEEDLESS_DEBOUNCE_MS = 10


def with_short_debounce(board: Board) -> Board:
    """Return the board as play opens it. The filter takes noise back, so two scans that agree are debounce enough."""
    shortened = {
        table: part.model_copy(update={"debounce_ms": 1})
        for table, part in board.sensors.items()
        if isinstance(part, Scanned) and 1 < part.debounce_ms <= _NEEDLESS_DEBOUNCE_MS and not part.needs_debounce
    }
    return replace(board, parts={**board.parts, **shortened})


class TouchFilter:
    """Passes each touch to an activity at once, and corrects it when later readings show that no hand made it.

    A correction takes the activity and the surface back to a checkpoint, and delivers the touches again from there.
    Landings that are too many for the hands are held back, with everything after them, until the extra ones go.
    """

    def __init__(self, context: TableContext, blind_sites: BlindSites) -> None:
        self._occupancy, self._health, self._blind_sites = context.occupancy, context.health, blind_sites
        self._identified, self._has_field = context.board.identified, bool(context.board.field)
        self._tagged = context.board.tagged
        self.due = inf
        """When ``review`` next has work."""
        self._levels: dict[str, Reading] = {}
        self._in_use: frozenset[str] | None = None
        self._changes: list[Change] = []
        self._delivered: list[tuple[Step, Any, Any]] = []
        """Each step, with the checkpoints of the activity and the occupancy from before it."""
        self._crowd: tuple[Change, ...] = ()
        self._listener: tuple[Activity, Any] | None = None
        """The activity, with its checkpoint as the last step left it."""
        self._heard_before = -inf
        self.last_heard = -inf
        """The time of the latest reading that is believed."""
        self.deferred = False
        """Whether the last reading has been left for ``review``, so that the activity is as it was."""
        self.steady_at = -inf
        """When the latest lift will have lasted too long to be a bump, and the latest landing to be noise."""
        self.may_slide_until = -inf
        """Until when the latest landing may yet turn out to have been a slide."""

    @property
    def crowded(self) -> list[str]:
        """The sites of the landings that are being held back."""
        return sorted(change.site for change in self._crowd) if self._crowd else []

    def confine(self, sites: frozenset[str] | None, now: float) -> None:
        """From now on take every site but these for empty, or with ``None`` heed them all."""
        was, self._in_use = self._in_use, sites
        if was != sites:
            self.restart({site: level for site, level in self._levels.items() if site not in (was or sites or ())}, now)

    def restart(self, readings: Mapping[str, Reading], now: float) -> list[Touch]:
        """Take these readings as they are, with no activity listening, and return the touches that they imply."""
        waiting = {change.site: change.reading for change in self._changes} if self._crowd else {}
        self._levels |= readings
        self._changes, self._delivered, self._crowd, self.due = [], [], (), inf
        trusted = {site: reading for site, reading in readings.items() if self._health.trusts(site, reading, now)}
        trusted |= {site: EMPTY for site in readings if self._ignores(site)}
        return [touch for site, reading in (waiting | trusted).items() for touch in self._occupancy.read(site, reading)]

    def sensed(self, activity: Activity, site: str, reading: Reading, at: float) -> bool:
        """Take in one reading, and return whether it is believed to be a hand's."""
        was, self._levels[site], self.deferred = self._levels.get(site, EMPTY), reading, False
        if self._ignores(site) or not self._health.trusts(site, reading, at):
            return False
        self._listen(activity)
        quiet = at - max(self.last_heard, self._changes[-1].began if self._changes else -inf)  # Noise counts here.
        if self._changes and not self._crowd and self._is_past(site, quiet):
            self.review(activity)
            self._changes, self._delivered = [], []
        last = changes.latest(self._changes, site) if self._changes and site not in self._tagged else None
        was_latest = last is not None and last.ended == self.last_heard
        if last and last.take_back(reading, at):
            self.last_heard = self._heard_before if was_latest else self.last_heard
            self._correct(activity)
            return False
        self._heard_before, self.last_heard = self.last_heard, at
        if not reading.occupied:
            self.steady_at = at + (LONGEST_JOLT_MS if self._has_field else LONGEST_BOUNCE_MS)
            self.may_slide_until = min(self.may_slide_until, at + REVIEW_MS)
        elif site not in self._identified:
            self.steady_at = max(self.steady_at, at + NOISE_MS)
            self.may_slide_until = at + OVERLAP_MS
        if last and changes.continues(last, self._changes, reading, at):
            (change := last).bounce(reading, at)
            self.due, self.deferred = at + BOUNCE_MS, True
        else:
            self._changes.append(change := Change(site, was, reading, at, at, before=(was, at)))
            if quiet < LONGEST_BOUNCE_MS and len(self._changes) > HANDS and changes.in_bump(self._changes, change):
                self.due, self.deferred = self.steady_at, True  # Most of it will have undone itself by then.
            elif self.due < inf or self._crowd or (reading.occupied and quiet < LONGEST_BOUNCE_MS):
                self._correct(activity)
            else:
                self._deliver(activity, Step(change, reading))
                self.due = at + REVIEW_MS if quiet <= OVERLAP_MS else inf
        if false := changes.flickers(self._changes, change):
            self._health.flickering(site, reading, at)
            self._drop(activity, false)
        return True

    def review(self, activity: Activity) -> None:
        """Bring the activity up to date with every reading so far."""
        if self.due < inf or self._crowd:
            self._listen(activity)
            self._correct(activity)

    @contextmanager
    def keeping_checkpoints(self, activity: Activity) -> Iterator[None]:
        """Let an activity change in a way that no player caused, and leave its touches open to correction."""
        self._listen(activity)
        yield
        self._listener = activity, activity.checkpoint()

    def discard(self, activity: Activity, sites: Collection[str]) -> None:
        """Give up the sensors of some held-back landings, because a player says that nothing stands there."""
        for site in sites:
            self._health.overrule(site)
        if self._crowd:
            self._listen(activity)
            self._drop(activity, [change for change in self._held_back() if change.site in sites])

    def _ignores(self, site: str) -> bool:
        return self._in_use is not None and site not in self._in_use

    def _is_past(self, site: str, quiet: float) -> bool:
        """Whether no later reading can correct the changes so far. A slow flicker can, until another site changes."""
        longest = FLICKER_MS if site == self._changes[-1].site else OVERLAP_MS
        return quiet > longest or len(self._changes) >= MOST_CHANGES

    def _listen(self, activity: Activity) -> None:
        """Give up the checkpoints once anything but a touch has changed the activity."""
        if self._listener == (listener := (activity, activity.checkpoint())):
            return
        self._listener, held_back = listener, self._held_back()
        last = {change.site: change for change in self._changes if change not in held_back}
        self._changes, self._delivered = held_back, []
        if self.due < inf:
            for change in last.values():
                self._deliver(activity, Step(change, change.reading))
            self._delivered = []

    def _held_back(self) -> list[Change]:
        return self._changes[self._changes.index(self._crowd[0]) :] if self._crowd else []

    def _drop(self, activity: Activity, false: list[Change]) -> None:
        self._changes = [change for change in self._changes if change not in false]
        self._correct(activity)

    def _correct(self, activity: Activity) -> None:
        self.due, self._crowd, self.deferred = inf, (), False
        # Readers take turns, so lifts that came together are seen further apart.
        steps = changes.steps(self._changes, OVERLAP_MS if self._tagged else BOUNCE_MS)
        for index, (step, checkpoint, filled) in enumerate(self._delivered):
            if steps[index : index + 1] != [step]:
                self._occupancy.filled = filled
                activity.rewind(checkpoint)
                self._listener = activity, activity.checkpoint()
                del self._delivered[index:]
                break
        for index in range(len(self._delivered), len(steps)):
            step = steps[index]
            if _is_crowd(step, activity):
                self._hold_back(activity, (step.change, *step.together), steps[index:])
                return
            self._deliver(activity, step)

    def _hold_back(self, activity: Activity, crowd: tuple[Change, ...], steps: list[Step]) -> None:
        """Hold back too many landings, unless one has gone again and so was never a piece."""
        landings = {change.site: change for change in crowd}
        for step in steps:
            if step.lifts and (landing := landings.get(step.change.site)) and step.change.began > landing.began:
                between = self._changes[self._changes.index(landing) : self._changes.index(step.change) + 1]
                self._drop(activity, [change for change in between if change.site == landing.site])
                return
        self._crowd = crowd

    def _deliver(self, activity: Activity, step: Step) -> None:
        change, occupancy = step.change, self._occupancy
        self._delivered.append((step, activity.checkpoint(), occupancy.filled))
        touches = occupancy.read(change.site, step.reading)
        if step.blink and activity.tracker and not touches:
            touches = [Touch(occupancy.filled[change.site][0], True)]
        together = tuple(other.site for other in step.together if other.was.occupied) if step.together else ()
        for place, landed, kind, *_ in touches:
            touch = Touch(place, landed, kind, change.began, step.sources, together, step.blink)
            if blind := self._health.blind:
                self._blind_sites.before(activity, touch)
            activity.touch(touch)
            if blind:
                self._blind_sites.after(activity, touch)
        self._listener = activity, activity.checkpoint()


def _is_crowd(step: Step, activity: Activity) -> bool:
    """Whether more sites came on with this one than the hands explain."""
    tracker = activity.tracker if step.together and step.lands and not step.blink else None
    if tracker is None or tracker.errand or tracker.line.state.over:
        return False
    sites = [change.site for change in (step.change, *step.together)]
    return tracker.reader.too_many(sites, tracker.placing.held, step.sources)
