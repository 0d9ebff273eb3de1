"""What the timing of sensor changes says about them. Nothing is ever too slow, but some things are too quick."""

from dataclasses import dataclass
from typing import NamedTuple

from hw.events import Reading
from magmaboard.tracker.plausibility import (
    BOUNCE_MS,
    FLICKER_MS,
    FLICKERS,
    HANDS,
    LONGEST_BOUNCE_MS,
    LONGEST_JOLT_MS,
    NOISE_MS,
    OVERLAP_MS,
    REACH,
)
from magmaboard.tracker.touch import NO_SOURCES, Sources, distance


@dataclass(eq=False, slots=True)
class Change:
    """One site going from one reading to another, with any bounces on the way. Bounces can cancel it."""

    site: str
    was: Reading
    reading: Reading
    began: float
    ended: float
    count: int = 1
    """How many readings it has. With none it was noise."""
    before: tuple[Reading, float] | None = None
    """Its ``reading`` and ``ended`` before the latest reading, until that is taken back."""

    def bounce(self, reading: Reading, at: float) -> None:
        """Add a reading that came too soon to be a touch of its own."""
        self.before = self.reading, self.ended
        self.reading, self.ended, self.count = reading, at, self.count + 1

    def take_back(self, reading: Reading, at: float) -> bool:
        """Take back the latest reading if this one shows that it was noise, and return whether it did."""
        if at - self.ended >= NOISE_MS or self.before is None or reading != self.before[0]:
            return False
        (self.reading, self.ended), self.before, self.count = self.before, None, self.count - 1
        return True


class Step(NamedTuple):
    """What a change is believed to have been, with what the changes around it say."""

    change: Change
    reading: Reading
    sources: Sources = NO_SOURCES
    together: tuple[Change, ...] = ()
    """For a landing, those that followed at once. For a lift or a blink, the other pieces that left with it."""
    blink: bool = False

    @property
    def lands(self) -> bool:
        """Whether an empty site became occupied."""
        return bool(self.reading.occupied and self.change.was.occupied is False)

    @property
    def lands_on_switch(self) -> bool:
        """Whether it is a landing that no reader saw. Readers take turns, so they say little of when."""
        return self.lands and self.reading.tag is None and not self.reading.several

    @property
    def lifts(self) -> bool:
        """Whether an occupied site became empty."""
        return bool(self.change.was.occupied and not self.reading.occupied)


def latest(changes: list[Change], site: str) -> Change | None:
    """Return a site's last change, unless that was noise."""
    for change in reversed(changes):
        if change.site == site and change.count:
            return change
    return None


def continues(last: Change, changes: list[Change], reading: Reading, at: float) -> bool:
    """Whether a new reading of a site is a bounce of its last change."""
    if not (reading.tag or last.was.tag or last.reading.tag):
        return at - last.ended < BOUNCE_MS
    # A sensor that names the piece waits to be sure, so only the same piece coming back in a bump is a bounce.
    is_back = reading == last.was and not last.reading.occupied and at - last.ended < LONGEST_JOLT_MS
    return is_back and bool(_left_with(last, changes))


def _left_with(lift: Change, changes: list[Change]) -> tuple[Change, ...]:
    """Return the changes of the other pieces that left in the same instant, whether or not they came back."""
    lifts = (other for other in changes if other.count and other.was.occupied and other.site != lift.site)
    return tuple(other for other in lifts if abs(other.began - lift.began) < BOUNCE_MS)


def in_bump(changes: list[Change], last: Change) -> bool:
    """Whether the latest change is one of more lifts at once than hands make, or such a piece coming straight back."""
    left = {one.site for one in changes if one.was.occupied and last.began - one.began < LONGEST_BOUNCE_MS}
    return len(left) > HANDS and last.site in left


def flickers(changes: list[Change], last: Change) -> list[Change]:
    """Return the changes that show the latest site to be flickering. There are none if it is not."""
    if last.count >= FLICKERS:
        return [last]
    if len(changes) < FLICKERS:
        return []
    run = [change for change in changes if change.count][-FLICKERS:]
    alone = len(run) == FLICKERS and all(change.site == last.site for change in run)
    return run if alone and last.ended - run[0].began <= FLICKER_MS else []


def steps(changes: list[Change], instant: float = BOUNCE_MS) -> list[Step]:
    """Return the changes that hands made, in order. Lifts that are seen within an ``instant`` came together."""
    changes = [change for change in changes if change.count or _is_first_contact(change, changes)]
    runs: list[list[Change]] = []
    last_runs: dict[str, list[Change]] = {}
    for index, change in enumerate(changes):
        run = last_runs.get(change.site)
        if run is None or not _in_one_run(run, change, undisturbed=run[-1] is changes[index - 1]):
            runs.append(run := [])
        run.append(change)
        last_runs[change.site] = run
    kept = {step.change: step for run in runs for step in _without_bounces(run, runs)}
    real = _with_blinks([kept[change] for change in changes if change in kept], changes)
    for index, step in enumerate(real):
        if step.lands_on_switch or step.blink:
            real[index] = _with_sources(step, real[index + 1 :], changes)
        elif step.lifts:
            real[index] = step._replace(together=_swept_with(step, real, instant))
    return real


def _is_first_contact(noise: Change, changes: list[Change]) -> bool:
    """Whether a landing that was too short to be more than noise was followed at once by a real one."""
    gaps = [(other, other.began - noise.began) for other in changes if other.count]
    if any(other.site != noise.site and -BOUNCE_MS < gap < NOISE_MS for other, gap in gaps):
        return False  # No hand lands a piece so soon after another touch.
    return any(one.site == noise.site and not one.was.occupied and 0 < gap < LONGEST_BOUNCE_MS for one, gap in gaps)


def _in_one_run(run: list[Change], change: Change, *, undisturbed: bool) -> bool:
    """Whether a change follows closely on a site's last.

    A bounce too short to be scanned, or to be more than noise, joins two gaps into one, but hardly twice in a row.
    """
    last, chatters = run[-1], change.count > 1 or any(one.count > 1 for one in run)
    after_long_gap = len(run) > 1 and last.count == 1 and last.began - run[-2].ended >= LONGEST_BOUNCE_MS
    may_be_joined = (undisturbed or last.before is None) and chatters and not after_long_gap
    return change.began - last.ended < LONGEST_BOUNCE_MS * (2 if may_be_joined else 1)


def _without_bounces(run: list[Change], runs: list[list[Change]]) -> list[Step]:
    """Read one site's changes that came close together. Slow bounces among quick ones are bounces too."""
    first, real = run[0], [Step(change, change.reading) for change in run if change.reading != change.was]
    if len(real) > 2 and any(change.count > 1 for change in run):
        real = real[:1] if real[0].reading == real[-1].reading else [real[0], real[-1]]
    if not (real and real[0].lands) or real[0].change is first:
        return real
    # The hand is free from a piece's first contact, however long the piece then rocks, unless that piece slid on.
    slid_on = any(other.reading.occupied and 0 < other.began - first.began < BOUNCE_MS for other, *_ in runs)
    return real if slid_on else [Step(first, real[0].reading), *real[1:]]


def _with_blinks(real: list[Step], changes: list[Change]) -> list[Step]:
    """Join each lift from a switch with its landing, if that came so soon that the piece may only have been jolted."""
    joined: list[Step] = []
    for step in real:
        lift = next((one for one in reversed(joined) if one.change.site == step.change.site), None)
        back = lift and lift.lifts and step.reading == lift.change.was and step.lands_on_switch
        if lift and back and step.change.began - lift.change.began < LONGEST_BOUNCE_MS:
            joined.remove(lift)
            bump = tuple(other for other in _left_with(lift.change, changes) if _came_back(other, changes))
            joined.append(step._replace(together=bump, blink=True))
        else:
            joined.append(step)
    return joined


def _came_back(lift: Change, changes: list[Change]) -> bool:
    later = (other for other in changes if other.site == lift.site and other.reading.occupied)
    return any(0 <= other.began - lift.began < LONGEST_BOUNCE_MS for other in later)


def _swept_with(lift: Step, real: list[Step], instant: float) -> tuple[Change, ...]:
    """Return the other lifts in a quick run with this one, unless a landing among them shows hands at work."""
    run = [lift.change]
    for order in (real[real.index(lift) + 1 :], reversed(real[: real.index(lift)])):
        edge = lift.change
        for step in order:
            if abs(step.change.began - edge.began) >= instant:
                break
            if step.lands and not step.blink:
                return ()
            if step.lifts:
                run.append(edge := step.change)
    return tuple(run[1:])


def _with_sources(landing: Step, later: list[Step], changes: list[Change]) -> Step:
    """Add the neighbours that let go soon after a landing, and the landings that came with it."""
    site, began = landing.change.site, landing.change.began
    sources, together, changed = {}, [], {site}
    for step in later:
        change = step.change
        # A piece that is slid to and fro lets go of its site more than once, and the first time counts.
        left = next((one.began for one in changes if one.site == change.site and one.began >= began), began)
        if change.site == site and not step.blink:
            break
        if left - landing.change.ended > OVERLAP_MS or change.site in changed or (step.blink and step.together):
            continue
        changed.add(change.site)
        if step.lands_on_switch and not step.blink and change.began - began < BOUNCE_MS:
            together.append(change)
        elif (step.lifts or step.blink) and distance(change.site, site) <= REACH:
            sources[change.site] = not step.blink and change.began - began < BOUNCE_MS
    return landing._replace(sources=sources, together=landing.together if landing.blink else tuple(together))
