"""What every activity at one table shares."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from hw.board import Board
from hw.magnets import PLUGS
from magmaboard.model import Json
from magmaboard.table.health import Health
from magmaboard.table.occupancy import Occupancy


@dataclass
class TableContext:
    """The board, its sensors' state and the dice. Whoever made the table keeps ``tags`` and ``scores`` up to date."""

    board: Board
    rng: Random
    tags: dict[str, str] = field(default_factory=dict)
    """What each tag is enrolled as, by UID."""
    scores: Mapping[str, Json] = field(default_factory=dict)
    """The score of each finished game, by id."""

    def __post_init__(self) -> None:
        # A field sensor gives a piece's code where a reader gives its tag.
        self.occupancy = Occupancy(ChainMap(self.tags, {kind: kind for kind in PLUGS}))
        self.health = Health()
        self.has_display = False
        """Whether a display on the board is answering."""
        self.status_site = "status" if "status" in self.board.lit else min(self.board.lit, default="status")
        """The LED that speaks for the whole board, which without a status LED is its first."""
        self.barred: frozenset[int] = frozenset()
        """The seats for which the latest touch or action makes no move, because of whose device it came from."""
        self.poured = False
        """Whether pieces have been put down since the last game was left."""
        self.pressed_at = 0.0
        """When a button last went down or came up."""
