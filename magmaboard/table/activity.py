"""Whatever the table is doing: waiting, dealing, playing, enrolling tags."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from hw.board import Board
from magmaboard.errors import Refused
from magmaboard.lights.scene import Scene
from magmaboard.model.types import Json, Viewer
from magmaboard.store.journal import SavedGame
from magmaboard.store.presets import Presets
from magmaboard.store.tags import Tags
from magmaboard.table.health import Health
from magmaboard.table.occupancy import Occupancy, Restore, Touch, site_of
from magmaboard.table.search import Search

Action = Mapping[str, Any]


@dataclass
class TableContext:
    """What every activity at one table shares."""

    board: Board
    presets: Presets = field(default_factory=Presets)
    tags: Tags = field(default_factory=Tags)
    rng: Random = field(default_factory=Random)
    scores: Callable[[], list[Json]] = list
    """The scores of finished games."""

    def __post_init__(self) -> None:
        self.occupancy = Occupancy(self.tags)
        self.health = Health()
        self.pressed_at = 0.0
        """When a button last went down or came up."""


def offer(
    label: str, do: str, *, primary: bool = False, group: str = "", selected: bool = False, **fields: Any
) -> Json:
    """A button on the page. Buttons of one ``group`` stand in a row, under its name."""
    button: Json = {"label": label, "action": {"do": do, **fields}, "primary": primary}
    return button | {"group": group, "selected": selected} if group else button


class Activity:
    """Every handler does nothing until it is overridden. An action ``some-thing`` calls ``do_some_thing``."""

    def __init__(self, context: TableContext) -> None:
        self.context = context
        self.successor: Activity | None = None
        """Set this to hand the table over."""
        self.revision = 0
        """Counts the changes that no touch made. A checkpoint is of no use after one."""

    def scene(self) -> Scene:
        """What to show now."""
        raise NotImplementedError

    def touch(self, touch: Touch) -> None:
        """A piece was lifted or put down."""

    def checkpoint(self) -> Restore:
        """Return a way to undo all later touches. An activity that keeps anything about touches must provide it."""
        return lambda: None

    @property
    def may_exchange(self) -> bool:
        """Whether the hands could now lift a piece and at once put another in its place."""
        return True

    def too_many(self, sites: Collection[str], sources: Collection[str]) -> bool:
        """Whether these sites, which came on together, are more than the hands explain. ``sources`` then went off."""
        return False

    def alarmed(self) -> None:
        """A mistake has stood for long enough to be announced."""

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        """The surface may have changed unseen. This also comes first, once the sensors answer.

        ``missed`` is what a bridge noted while its cable was out, when no light could answer the hands.
        """

    def press(self, button: str) -> None:
        """A button went down."""

    def turn(self, steps: int) -> None:
        """The encoder was turned."""

    def tap(self, tag: str) -> None:
        """A tag, given by its UID, was held to the scan pad."""

    def act(self, viewer: Viewer, action: Action) -> Json | None:
        """Do what a page asks."""
        handler = getattr(self, f"do_{str(action.get('do')).replace('-', '_')}", None)
        if handler is None:
            raise Refused("That cannot be done at this point. The page shows what can.")
        answer: Json | None = handler(viewer, action)
        return answer

    def offers(self, viewer: Viewer) -> list[Json]:
        """The buttons that the page shows."""
        return []

    def view(self, viewer: Viewer) -> Json | None:
        """The game as this viewer may see it."""
        return None

    @property
    def moment(self) -> object:
        """Changes whenever a tap made earlier would now mean something else."""
        return None

    @property
    def done(self) -> bool:
        """For an activity that has borrowed the board: whether it gives it back now."""
        return False

    def search(self) -> Search | None:
        """The thinking that is wanted now. It must stop being wanted once its last answer is in."""
        return None

    def found(self, search: Search, answer: Any) -> None:
        """A search has a better answer."""

    def searched(self, search: Search) -> None:
        """A search has given its last answer."""

    def unsaved(self) -> SavedGame | None:
        """The game, if it has changed since this was last asked."""
        return None

    def again(self) -> "Activity | None":
        """A new game like this one, for the board's own controls."""
        return None

    def watched(self, scene: Scene) -> Collection[str]:
        """Where the next touch is likely."""
        return [*scene.showing("take", "put")]

    def asked(self) -> list[Touch]:
        """The touches that the lights are waiting for."""
        return []

    def unseen(self, sites: Collection[str]) -> Touch | None:
        """Return the touch that OK stands for, given the sites whose sensors are being played around."""
        return next((touch for touch in self.asked() if site_of(touch.place) in sites), None)

    def believed(self) -> tuple[Mapping[str, str | None], list[str]]:
        """The kind thought to be on each place, and the kinds in the hands."""
        return self.context.occupancy.standing, []

    def aliases(self) -> Mapping[str, str]:
        """Further names that sites go by in this game, each with the board's own name for the site."""
        return {}

    def arrangement(self) -> Mapping[str, list[str]]:
        """For a simulated board: the pieces that belong on each place now, sensed or not."""
        return {}

    def box(self) -> Counter[str]:
        """For a simulated board: every piece that the game comes with."""
        return Counter()

    def stacks(self, place: str) -> bool:
        """For a simulated board: whether a piece may be put on top of another here."""
        return False

    def tag_for(self, kind: str) -> str | None:
        """What a piece of this kind is enrolled as, if it has a tag."""
        return kind
