"""The base of whatever a table can be doing: waiting, dealing, playing, enrolling tags."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hw.rig import Rig
from magmaboard.lights.scene import Scene
from magmaboard.model import Box, Json, Viewer
from magmaboard.model.actions import Handler, handlers
from magmaboard.table.context import TableContext
from magmaboard.table.occupancy import site_of
from magmaboard.table.search import Search
from magmaboard.tracker import Touch, Tracker


class Activity:
    """Takes a table's touches, controls and actions, and says what to show. By default it ignores them all."""

    successor: "Activity | None" = None
    """Set this to hand the table over."""
    borrower: "Activity | None" = None
    """An activity that has the board on this one's behalf and is saved with it, such as laying tiles."""
    box = Box()
    enrols: str | None = None
    """The kind that tags are being enrolled as."""
    has_own_rig = False
    """Whether it drives the sensors and lights itself, through ``open_rig``, while the table is offline."""

    def __init__(self, context: TableContext) -> None:
        self.context = context

    def scene(self) -> Scene:
        """Return what to show now."""
        raise NotImplementedError

    def scene_with(self, arriving: Collection[str], scene: Scene) -> Scene:
        """Return what to show in place of ``scene`` while pieces are coming down on these sites."""
        scene.cues |= dict.fromkeys(arriving, ("thinking",))
        return scene

    def open_rig(self) -> Rig:
        """Open the sensors and lights in its own way. Raises ``HardwareError``."""
        raise NotImplementedError

    def touch(self, touch: Touch) -> None:
        """Take in a lift or a landing."""

    def checkpoint(self) -> Any:
        """Return all that touches change, as an immutable value. An activity that keeps any such thing must."""

    def rewind(self, checkpoint: Any) -> None:
        """Go back to a checkpoint."""

    @property
    def tracker(self) -> Tracker[Any] | None:
        """What is believed of the pieces, if a game is being followed."""
        return None

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        """Look at the whole board, which may have changed unseen. This also comes first, once the sensors answer.

        ``missed`` is what a bridge noted while its cable was out, when no light could answer the hands.
        """

    def vouch_for_all(self) -> None:
        """Take it that no piece has moved, if the sensors allow that."""

    def press(self, button: str) -> None:
        """Take in a button that went down."""

    def dial(self, steps: int) -> None:
        """Take in a turn of the knob."""

    def tap(self, tag: str) -> None:
        """Take in the UID of a tag that was held to the scan pad."""

    @property
    def uses_knob(self) -> bool:
        """Whether a turn of the knob means anything to it now."""
        return False

    def facts(self) -> list[str]:
        """Return whose turn it is and the counts, in a few short lines for the board's display."""
        return []

    def actions(self) -> dict[str, Handler]:
        """Return what a page may ask of it, by name."""
        return handlers(self)

    def offers(self, viewer: Viewer) -> list[Json]:
        """Return the buttons that the page shows."""
        return []

    def view(self, viewer: Viewer) -> Json | None:
        """Return what this viewer's page draws of it."""
        return None

    @property
    def moment(self) -> object:
        """A value that changes whenever a tap made earlier would now mean something else."""
        return None

    @property
    def done(self) -> bool:
        """Whether an activity that has borrowed the board gives it back now."""
        return False

    def search(self) -> Search[Any] | None:
        """Return the search that is wanted now. It must stop being wanted once its last answer is in."""
        return None

    def found(self, search: Search[Any], answers: list[Any], *, last: bool) -> None:
        """Take in a search's new answers, each better than the one before."""

    def again(self, *, by_lights: bool = False) -> "Activity | None":
        """Deal a new game like this one. ``by_lights``, it must be one that the LEDs can lead with no words."""
        return None

    def watched(self, scene: Scene) -> Collection[str]:
        """Return where the next touch is likely, for readers that take turns."""
        return scene.showing("take", "put")

    def asked(self) -> list[Touch]:
        """Return the touches that the lights are waiting for."""
        return []

    def unseen(self, sites: Collection[str]) -> Touch | None:
        """Return the touch that OK stands for, given the sites whose sensors are being played around."""
        return next((touch for touch in self.asked() if site_of(touch.place) in sites), None)

    def believed(self) -> tuple[Mapping[str, str | None], list[str]]:
        """Return the kind thought to be on each place, and the kinds in the hands."""
        return self.context.occupancy.standing, []

    def arrangement(self) -> Mapping[str, list[str]]:
        """Return the pieces that belong on each place now, sensed or not."""
        return {}

    def already_placed(self) -> Mapping[str, list[str]]:
        """Return the pieces that a set-up had got as far as, when its game was saved."""
        return {}

    def wanted(self) -> Mapping[str, str]:
        """Return the kind of piece for each place that the lights ask to have filled. It may name more places."""
        return {}

    def barred(self, viewer: Viewer) -> frozenset[int]:
        """Return the seats whose moves this viewer may not make."""
        return frozenset()

    def waiting(self, viewer: Viewer) -> str | None:
        """Say why this viewer must leave the board alone for now, if they must."""
        return None
