"""How far the counters have got in one direction. They are all alike, so two that are in the air may change places."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

from magmaboard.tracker import Placing
from rules.under_pressure import Block, Step, UnderPressure


@dataclass(slots=True)
class CounterMoves:
    """The counters' steps in one direction, sorted by how far each has got. Leading counters come first."""

    direction: str
    steps: tuple[Step, ...]
    waiting: list[Step] = field(default_factory=list)
    """Counters that must move and have not been lifted."""
    held: list[Step] = field(default_factory=list)
    """Counters in the air, stopped ones among them."""
    arrived: list[Step] = field(default_factory=list)
    strays: set[str] = field(default_factory=set)
    """Occupied chambers that no step explains."""

    @property
    def finished(self) -> bool:
        """Whether every counter is where the turn leaves it."""
        return not (self.waiting or self.held or self.strays)

    @property
    def due(self) -> list[Step]:
        """The counters in the air that may come down. A follower waits, or it would pass for its leader put back."""
        ahead = [step.source for step in (*self.waiting, *self.held) if not step.stopped]
        return [step for step in self.held if step.target not in ahead]

    @property
    def held_behind_unseen(self) -> int:
        """How many counters are in the air behind one that is still to go out of the sensors' sight."""
        leaders = [step.source for step in self.waiting if ends_unseen(step, self.steps)]
        return sum(step.target in leaders for step in self.held if not step.stopped)

    @property
    def still(self) -> bool:
        """Whether no counter can move, so that the sensors cannot see the turn end."""
        return all(step.stopped for step in self.steps)

    @property
    def early(self) -> list[Step]:
        """The counters that would enter the Main Chamber and leave others behind."""
        entering = [step for step in self.steps if step.enters]
        return entering if len(entering) < len(self.steps) else []


@lru_cache(maxsize=32)
def steps_of(state: UnderPressure, direction: str, block: Block | None) -> tuple[Step, ...]:
    """Return the steps of a turn, with the leaders of each file of counters first."""
    steps = {step.source: step for step in state.steps(direction, block)}

    def ahead(step: Step) -> int:
        return 0 if step.stopped or step.target not in steps else 1 + ahead(steps[step.target])

    return tuple(sorted(steps.values(), key=ahead))


def ends_unseen(step: Step, steps: tuple[Step, ...]) -> bool:
    """Whether a step ends where no switch notices: in the Main Chamber, or on counters that stay."""
    return not step.stopped and (step.enters or any(other.stopped and other.source == step.target for other in steps))


def match_counters(
    direction: str, steps: tuple[Step, ...], occupied: Collection[str], placing: Placing
) -> CounterMoves:
    """Match the ``occupied`` chambers to the steps."""
    lifted = placing.where
    # Compounded counters may be carried over one at a time, and then the first seems to come from nowhere.
    from_nowhere = placing.newcomers
    found = CounterMoves(direction, steps, strays=set(occupied))
    unclaimed = found.strays
    followed = {step.target for step in steps if not step.stopped and step.source in lifted}
    for step in steps:
        unseen = ends_unseen(step, steps)
        set_off = step.source in lifted or (step.counters > 1 and step.target in from_nowhere)
        if not unseen and step.target in unclaimed and (set_off or step.stopped):
            unclaimed.remove(step.target)
            if not step.stopped:
                found.arrived.append(step)
        elif step.source in unclaimed and not (step.source in lifted and step.source in followed):
            unclaimed.remove(step.source)
            found.waiting.append(step)
        else:
            (found.arrived if unseen else found.held).append(step)
    for step in [step for step in found.arrived if step.counters > 1 and step.source in unclaimed]:
        unclaimed.remove(step.source)
        found.waiting.append(step)
    return found
