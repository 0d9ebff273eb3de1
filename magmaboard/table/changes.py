"""What the timing of sensor changes says about them. Nothing is ever too slow, but some things are too quick."""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import NamedTuple

from hw.events import Reading
from magmaboard.tracker import NO_SOURCES, Sources

HANDS = 2
QUICKEST_MS = 80
"""No hand makes two touches closer together than this."""
NOISE_MS = 12
"""A reading that is undone sooner than this was electrical noise. An 8 ms spike can be scanned as 11 ms long."""
BOUNCE_MS = 70
"""Changes closer together than this are not two touches. Touches 80 ms apart can be scanned 72 ms apart."""
LONGEST_BOUNCE_MS = 100
"""An 80 ms bounce can be scanned as nearly this. Between the two limits, the changes around it decide."""
LONGEST_JOLT_MS = 160
"""The same bounce over a field sensor, which waits for the piece to be still before it names it."""
OVERLAP_MS = 220
"""How long a moving magnet can be felt on two sites at once: 200 ms, and a scan at each end."""
REACH = 2
"""How far apart those sites can be, for a strong magnet or a slow sensor. Usually they are neighbours."""
CARRY_MS = 500
"""A piece that was lifted less than this ago is most likely still in the air."""
PASSING_MS = 1000
"""A piece that is on a square for less than this may only be passing over it."""
FLICKERS, FLICKER_MS = 24, 10_000
"""A rocking magnet comes to rest in fewer changes than this, and no hand works one site so long."""


@dataclass(eq=False, slots=True)
class Change:
    """One site going from one reading to another, with any bounces on the way. Bounces can cancel it."""

    site: str
    was: Reading
    reading: Reading
    began: float
    ended: float
    count: int = 1
    may_exchange: bool = True
    """When it began, one hand may have been free to lift a piece while the other had one to put in its place."""
    before_bounce: tuple[Reading, float] | None = None
    """Its ``reading`` and ``ended`` before the latest bounce, until that bounce is taken back."""

    def bounce(self, reading: Reading, at: float) -> None:
        """Add a reading that came too soon to be a touch of its own."""
        self.before_bounce = self.reading, self.ended
        self.reading, self.ended, self.count = reading, at, self.count + 1

    def take_back_bounce(self) -> None:
        assert self.before_bounce
        (self.reading, self.ended), self.before_bounce, self.count = self.before_bounce, None, self.count - 1


class Step(NamedTuple):
    """What a change is believed to have been, with what the changes just after it say of a landing."""

    change: Change
    reading: Reading
    sources: Sources = NO_SOURCES
    together: tuple[Change, ...] = ()
    """The landings that followed at once."""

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


def undone(changes: list[Change], site: str, reading: Reading, at: float) -> Change | None:
    """Return the change whose latest reading a new one shows to have been noise, if there is one."""
    last = _latest(changes, site)
    if last is None or at - last.ended >= NOISE_MS:
        return None
    before = last.was if last.count == 1 else last.before_bounce and last.before_bounce[0]
    return last if reading == before else None


def _latest(changes: list[Change], site: str) -> Change | None:
    return next((change for change in reversed(changes) if change.site == site), None)


def continued(changes: list[Change], site: str, at: float) -> Change | None:
    """Return the change that a new reading of a site is a bounce of, if there is one."""
    last = _latest(changes, site)
    if last is None or at - last.ended >= LONGEST_BOUNCE_MS:
        return None
    if at - last.ended < BOUNCE_MS:
        return last
    return last if _was_bumped(changes, last) else None


def jolted(changes: list[Change], site: str, reading: Reading, at: float) -> Change | None:
    """Return the lift that a field sensor's new reading shows to have been part of a bump, if there is one."""
    last = _latest(changes, site)
    is_back = last and reading == last.was and at - last.ended < LONGEST_JOLT_MS
    return last if last and is_back and _was_bumped(changes, last) else None


def _was_bumped(changes: list[Change], lift: Change) -> bool:
    """Whether a piece left together with others. Two hands could exchange it quickly, but hardly at such a moment."""
    return Step(lift, lift.reading).lifts and any(
        other.site != lift.site and other.was.occupied and abs(other.began - lift.began) < BOUNCE_MS
        for other in changes
    )


def flickers(changes: list[Change], last: Change) -> list[Change]:
    """Return the changes that show the latest site to be flickering. There are none if it is not."""
    if last.count >= FLICKERS:
        return [last]
    if len(changes) < FLICKERS:
        return []
    run = changes[-FLICKERS:]
    alone = all(change.site == last.site for change in run)
    return run if alone and last.ended - run[0].began <= FLICKER_MS else []


def steps(changes: list[Change]) -> list[Step]:
    """Return the changes that hands made, in order."""
    runs: list[list[Change]] = []
    latest: dict[str, list[Change]] = {}
    for index, change in enumerate(changes):
        run = latest.get(change.site)
        if run is None or not _in_one_run(run, change, undisturbed=run[-1] is changes[index - 1]):
            runs.append(run := [])
        run.append(change)
        latest[change.site] = run
    kept = {step.change: step for run in runs for step in _without_bounces(run, changes)}
    real = _without_jolts([kept[change] for change in changes if change in kept])
    return [_with_sequel(step, real[index + 1 :]) if step.lands_on_switch else step for index, step in enumerate(real)]


def _in_one_run(run: list[Change], change: Change, *, undisturbed: bool) -> bool:
    """Whether a change follows closely on a site's last.

    A bounce too short to be scanned joins two gaps into one, but hardly twice in a row.
    """
    last, chatters = run[-1], change.count > 1 or any(one.count > 1 for one in run)
    after_long_gap = len(run) > 1 and last.count == 1 and last.began - run[-2].ended >= LONGEST_BOUNCE_MS
    may_be_joined = undisturbed and chatters and not after_long_gap
    return change.began - last.ended < LONGEST_BOUNCE_MS * (2 if may_be_joined else 1)


def _without_bounces(run: list[Change], changes: list[Change]) -> list[Step]:
    """Read one site's changes that came close together. Slow bounces among quick ones are bounces too."""
    first, real = run[0], [Step(change, change.reading) for change in run if change.reading != change.was]
    if len(real) > 2 and any(change.count > 1 for change in run):
        real = real[:1] if real[0].reading == real[-1].reading else [real[0], real[-1]]
    if not (real and real[0].lands) or real[0].change is first:
        return real
    # The hand is free from a piece's first contact, however long the piece then rocks, unless that piece slid on.
    slid_on = any(
        other.site != first.site and other.reading.occupied and 0 < other.began - first.began < BOUNCE_MS
        for other in changes
    )
    return real if slid_on else [Step(first, real[0].reading), *real[1:]]


def _without_jolts(real: list[Step]) -> list[Step]:
    """Leave out each piece that was back at once, when no other could have taken its place."""
    last: dict[str, int] = {}
    jolts: set[Change] = set()
    for index, step in enumerate(real):
        site = step.change.site
        lifted, last[site] = last.get(site, index), index
        lift = real[lifted].change
        back = real[lifted].lifts and step.reading == lift.was and step.reading.tag is None
        if not back or lift.may_exchange or step.change.began - lift.began >= LONGEST_BOUNCE_MS:
            continue
        sequel = _with_sequel(step, real[index + 1 :])
        if sequel.together or not (sequel.sources or any(_could_exchange(one, lift) for one in real[:index])):
            jolts |= {lift, step.change}
    return [step for step in real if step.change not in jolts]


def _could_exchange(earlier: Step, lift: Change) -> bool:
    """Whether a neighbour's touch means that the lifted piece slid away, or that another was there to slide in."""
    ago = lift.began - earlier.change.began
    return distance(earlier.change.site, lift.site) == 1 and (ago <= OVERLAP_MS if earlier.lands else ago < 0)


def _with_sequel(landing: Step, later: list[Step]) -> Step:
    site, began = landing.change.site, landing.change.began
    sources, together, changed = {}, [], {site}
    for step in later:
        change = step.change
        if change.began - began > OVERLAP_MS:
            break
        if change.site in changed:
            continue
        changed.add(change.site)
        if step.lands_on_switch and change.began - began < BOUNCE_MS:
            together.append(change)
        elif step.lifts and distance(change.site, site) <= REACH:
            sources[change.site] = change.began - began < BOUNCE_MS
    return landing._replace(sources=sources, together=tuple(together))


@lru_cache(maxsize=4096)
def distance(site: str, other: str) -> float:
    """Return how many squares or hexes apart two sites are, at least."""
    cell, other_cell = site.partition(".")[0], other.partition(".")[0]
    if not re.fullmatch(r"[a-z]\d+ [a-z]\d+", f"{cell} {other_cell}"):
        return 0 if cell == other_cell else inf
    return max(abs(ord(cell[0]) - ord(other_cell[0])), abs(int(cell[1:]) - int(other_cell[1:])))
