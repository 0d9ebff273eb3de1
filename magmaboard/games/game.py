"""What the companion needs to know of a game, apart from a sitting of it, which is a ``Play``."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from magmaboard.errors import Refused
from magmaboard.games.options import Option, plain, read_options, seats_of
from magmaboard.model.line import Line, S
from magmaboard.model.types import Download, Json
from magmaboard.store.journal import SavedGame
from magmaboard.store.presets import Presets
from magmaboard.store.records import Record
from magmaboard.table.activity import Activity, TableContext
from magmaboard.table.play import Play
from magmaboard.table.search import KeepGoing
from rules.errors import BadSetup
from rules.setup import Setup

if TYPE_CHECKING:
    from rich.text import Text

    from magmaboard.simulation.table import SimulatedTable

HandAction = Callable[["SimulatedTable", list[str]], object]
"""Does one line of a hand script, given the words after its verb. Raises ``Refused`` if no hand could."""


@dataclass(frozen=True, slots=True)
class HintRequest:
    """How the command line asks for a hint."""

    level: str = "strong"
    seed: int = 0
    die: int | None = None
    keep_going: KeepGoing | None = None
    """Given with a time limit. Without it the effort is a fixed amount of work."""


class Game(ABC, Generic[S]):
    """One instance stands for each game, and holds no state."""

    name: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]
    shape: ClassVar[str]
    simulated_board: ClassVar[str]
    """The shipped board that is simulated for someone who has chosen none."""
    keys: ClassVar[tuple[str, ...]]
    """The keys of its records' set-up."""
    hand_actions: ClassVar[Mapping[str, HandAction]] = {}
    """Hand-script verbs of its own, which may also stand in for common ones."""

    @abstractmethod
    def start(self, setup: Setup) -> S:
        """The state that a spelt-out set-up describes. Raises ``BadSetup``."""

    def spelt_out(self, setup: Setup, presets: Presets) -> Setup:
        """The set-up with each named seed replaced by its contents. Raises ``BadSetup``."""
        return setup

    def players(self, state: S) -> int:
        """How many seats a game has."""
        return 1

    def legal(self, state: S) -> list[str] | None:
        """Every legal next move, unless a die decides them."""
        return None

    @abstractmethod
    def picture(self, state: S) -> "Text":
        """The position for a terminal, with a line of plain words."""

    @abstractmethod
    def hint(self, line: Line[S], request: HintRequest) -> Json:
        """Advice on an unfinished game: at least its ``move``, and ``words`` for people."""

    @abstractmethod
    def play_out(self, line: Line[S], levels: Sequence[str], seed: int) -> Line[S]:
        """The game finished by the companion's own play, with these levels in the seats in turn."""

    @abstractmethod
    def options(self, presets: Presets) -> list[Option]:
        """The choices that start a game."""

    @abstractmethod
    def deal(self, options: Json, presets: Presets, rng: Random) -> Record:
        """A new game for checked options. Raises ``BadSetup`` or ``Unusable``."""

    @abstractmethod
    def play(self, context: TableContext, saved: SavedGame) -> Play[S]:
        """A sitting that carries a saved game on. Raises ``Refused`` if it does not fit the room's board."""

    def tag_kinds(self, play: Activity) -> list[Json]:
        """What can be enrolled: each ``kind``, its ``label``, and how many the game in play has ``needed``."""
        return []

    def has_secrets(self, state: S) -> bool:
        """Whether the whole record would tell a player what they must not know yet."""
        return False

    def public(self, record: Record) -> Record:
        """The record as anyone may see it now."""
        return record

    def act(self, presets: Presets, action: Mapping[str, Any]) -> Json | None:
        """Do a page's action that needs no sitting, such as saving a design. ``None`` means it is not this game's."""
        return None

    def download(
        self, presets: Presets, name: str, query: Mapping[str, str], pitch_mm: float | None
    ) -> Download | None:
        """A file to print, for a board of this pitch. ``None`` means it is not this game's."""
        return None

    def begin(self, context: TableContext, given: Mapping[str, Any]) -> Activity:
        """A new game at this table, starting with its set-up. Raises ``BadSetup``, ``Unusable`` or ``Refused``."""
        options = read_options(self.options(context.presets), given)
        return self.sit(context, self.deal(options, context.presets, context.rng), options)

    def again(self, context: TableContext, options: Mapping[str, Any]) -> Activity:
        """A fresh deal with the same options, or with the usual ones if those name a seed that is gone."""
        try:
            return self.begin(context, {name: value for name, value in options.items() if name != "seed"})
        except (BadSetup, Refused):
            return self.begin(context, {})

    def sit(self, context: TableContext, record: Record, options: Json | None = None, **notes: Any) -> Play[S]:
        """A first sitting of a record, which begins with the lights leading the pieces into place."""
        if context.board.shape != self.shape:
            raise Refused(f"{self.title} needs a {self.shape} board, and {context.board.name} is not one.")
        options = options or {}
        seats = seats_of(options, self.players(self.start(record.setup)))
        names = record.about.get("players")
        for seat, name in zip(seats, names if isinstance(names, list) else (), strict=False):
            seat["name"] = plain(str(name)) or seat["name"]
        about = {key: value for key, value in record.about.items() if isinstance(value, str | int)}
        notes = {"options": options, "seats": seats, "about": about, "dealing": True, **notes}
        if "takebacks" in options:
            notes.setdefault("takebacks", options["takebacks"])
        return self.play(context, SavedGame(f"{context.rng.getrandbits(32):08x}", record, notes))

    def export(self, saved: SavedGame) -> Record:
        """A saved game as a record that anyone may see, with its players' names."""
        seats = saved.notes.get("seats", ())
        about = {**saved.notes.get("about", {}), "players": [seat["name"] for seat in seats]}
        about |= {"hints": [seat.get("hints", 0) for seat in seats], "started": saved.started, "result": saved.result}
        return self.public(replace(saved.record, about={key: value for key, value in about.items() if value}))
