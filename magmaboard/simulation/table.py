"""A simulated table that is played in a player's words, on a simulated clock."""

import shutil
import tempfile
import weakref
from collections import deque
from collections.abc import Callable, Mapping
from math import inf
from pathlib import Path
from random import Random
from typing import Any, Self

from hw.board import Board
from hw.rig import Colour
from hw.sim import Bench
from hw.sim.hosts import PicoHost
from magmaboard import games
from magmaboard.app.panel import tunes
from magmaboard.app.searcher import Inline
from magmaboard.app.session import Session
from magmaboard.errors import Refused, Unusable
from magmaboard.games.records import game_of, kind_of, parse_record, read_record
from magmaboard.lights.theme import STYLES
from magmaboard.model import Json, Record, Viewer
from magmaboard.simulated_board import verbs
from magmaboard.simulated_board.pace import Pace
from magmaboard.simulated_board.pieces import Pieces
from magmaboard.simulated_board.rig import FRAME_ON_ITS_WAY_MS, RestingRig
from magmaboard.simulation import making
from magmaboard.simulation.script import HandAction, read_script
from magmaboard.store.journal import Journal
from magmaboard.store.journal_writer import JournalWriter
from magmaboard.store.presets import KINDS, Presets
from magmaboard.table import Activity, Play, TableContext
from magmaboard.table.waiting import Waiting
from magmaboard.tracker.plausibility import QUICKEST_MS
from rules.errors import BadSetup

__all__ = ["OWNER", "SimulatedTable"]


OWNER = Viewer(owner=True, key="simulated")
LAST_TOUCHES = 16
_FOLDERS = (*KINDS, "games")


def _presets_folder(folder: Path) -> Path:
    if not any((folder / kind).is_dir() for kind in _FOLDERS):
        kinds = ", ".join(f"{kind}/" for kind in _FOLDERS)
        raise Unusable(f"{folder.absolute()}: this is not a folder with any of {kinds} in it. Put your files in those.")
    return folder


class SimulatedTable:
    """Real drivers, tracker and lights on models of the chips. Each action returns the table, so they chain.

    ``board`` is a shipped board's name or a board file. ``record`` is a record file or its keys; the pieces start as
    they stand at its end. Without one, a new game is dealt with ``options``, and unless ``laid`` the board is empty.
    Your own boards, designs, maps, tile sets and games are found by name in ``folder``, laid out as a data directory.
    An action takes 80 ms or as long as the sensors need to tell it from the next, or ``pace_ms`` if that is set.
    """

    def __init__(
        self,
        board: str | Path | Board = "volcano-hall",
        record: Record | Mapping[str, Any] | str | Path | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        laid: bool = True,
        seed: int = 0,
        folder: str | Path | Presets | None = None,
    ) -> None:
        presets = folder if isinstance(folder, Presets) else Presets(_presets_folder(Path(folder)) if folder else None)
        self.board = board if isinstance(board, Board) else presets.board(board)
        self.pace_ms: float | None = None
        self._pace = Pace(self.board)
        self.now = 0.0
        """The simulated time, in milliseconds."""
        self.events: list[Json] = []
        """Every event so far, as ``magmaboard events`` prints them."""
        self.touches: deque[tuple[float, str]] = deque(maxlen=LAST_TOUCHES)
        """The last actions, each after its time."""
        self._last_play: Play[Any] | None = None
        self._earlier_alarms = 0
        self.bench = Bench(self.board)
        """The chips, for faults such as ``stick`` and ``glitch``."""
        home = Path(tempfile.mkdtemp(prefix="magmaboard-"))
        self._remove_home = weakref.finalize(self, shutil.rmtree, home)
        writer, self._is_off = JournalWriter(Journal(home)), False
        self._session = Session(home, writer, Inline(), lambda: self.now, Random(seed), self._open_rig)
        self._session.presets, self._session.on_events = presets, self.events.extend
        self._session.on_shut_down = self._shut_down
        self._start(lambda context: self._first_activity(context, presets, record, dict(options or {})))
        self.pieces = Pieces(self.bench, self.table)
        """The truth."""
        if laid and (play := self.table.play):
            self.pieces.lay()
            play.settle()
        self._session.connect()
        self._ready_at = self.settle().now

    def _start(self, first: Callable[[TableContext], Activity] | None = None) -> None:
        self.table = self._session.set_table(self.board, first)
        assert self._session.companion
        self.companion = self._session.companion
        self.companion.writer = None  # Waiting for a disk at each move would slow every test, so only restart() saves.
        self.companion.step(self.now)

    def _open_rig(self, board: Board) -> RestingRig:
        self._rig = RestingRig(self.bench, board)
        return self._rig

    def _shut_down(self) -> None:
        self._is_off = True

    def _first_activity(self, context: TableContext, presets: Presets, record: Any, options: Json) -> Activity:
        try:
            if record is None:
                return games.for_shape(self.board.shape).begin(context, presets, options)
            if isinstance(record, Mapping):
                record = parse_record(record, presets=presets)
            elif not isinstance(record, Record):
                record = read_record(Path(record), presets)
            return games.named(record.game, presets).import_record(context, presets, record, options)
        except (Refused, BadSetup) as error:
            raise Unusable(f"{record.name}: {error}" if isinstance(record, Record) else str(error)) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the simulated pins, and forget the saved games."""
        self.bench.close()
        self._session.writer.close()
        self._remove_home()

    # The hands

    def lift(self, site: str) -> Self:
        """Pick up what stands on a site."""
        return self.do(f"lift {site}")

    def place(self, site: str, source: str | None = None) -> Self:
        """Put down the piece lifted last, or the one lifted from ``source``."""
        return self.do(f"place {site} from {source}" if source else f"place {site}")

    def move(self, source: str, site: str) -> Self:
        """Carry a piece from one site to another."""
        return self.lift(source).place(site)

    def away(self) -> Self:
        """Set the piece lifted last beside the board."""
        return self.do("away")

    def press(self, button: str) -> Self:
        """Press ``ok``, ``hint``, ``undo`` or ``roll``."""
        return self.do(f"press {button}")

    def make(self, move: object) -> Self:
        """Make a legal move of any game by hand. It is text in the record's notation, or one of ``legal_moves()``.

        A game that is only offered is resumed first, and pieces that are asked for are laid out.
        """
        if self._is_off:
            raise Refused("The board has been shut down. Call restart() to start it again.")
        making.make(self, move)
        return self

    @property
    def uses_controls(self) -> bool:
        """Whether ``make`` works the knob and OK. On a board without them it uses the page."""
        return self.board.has_encoder and "ok" in self.board.buttons

    def restart(self) -> Self:
        """Cut the power and start again. The pieces stay, and the board is ``idle`` until OK resumes the saved game."""
        self.touches.append((self.now, "restart"))
        session, saved, self._earlier_alarms = self._session, self.play.snapshot(), self.alarms
        session.writer.journal.save(saved)
        session.writer.journal.risks.clear()  # They are those of the computer's temporary folder.
        self._start()
        self._is_off, waiting = False, self.table.activity
        offered = waiting.unfinished if isinstance(waiting, Waiting) else None
        last = offered or game_of(saved, session.presets).resume(
            self.table.context, session.presets, session.saved_game(saved.id)
        )
        self._last_play = last if isinstance(last, Play) else None
        self.pieces.follow(self.table)
        self.bench.close()
        if isinstance(self.bench.host, PicoHost):
            self.bench.host.pico.restart()
        session.connect()
        return self.settle()

    def do(self, *actions: str) -> Self:
        """Do any actions of a hand script, such as ``roll 4`` or ``place d4 new``, each without its time."""
        for action in actions:
            verb, *words = action.lower().split()
            if self.pace_ms is None:
                self.run_to(max(self.now, self._pace.earliest(verb, mending=self.status == "wrong")))
            self._do(verb, words)
            self._pace.note(verb, self.now)
            if self.pace_ms is None:
                self.run_to(self.now + QUICKEST_MS)
                self.settle()
                if self.board.tagged:  # A reader notices late, and the game's times count from then.
                    self._pace.note(verb, self.now)
            else:
                self.run_to(self.now + self.pace_ms)
        return self

    def ask(self, do: str, viewer: Viewer = OWNER, **fields: Any) -> Json | None:
        """Do what a button on the page does."""
        self.touches.append((self.now, " ".join(map(str, ("page:", do, *fields.values())))))
        try:
            return self._session.act(viewer, {"do": do, "at": self.table.stamp, **fields})
        finally:
            self.settle()

    def run(self, script: str, name: str = "the script") -> list[Json]:
        """Play a hand script, whose times count from the table's start, and return its looks."""
        actions, looks = read_script(script, name), []
        self._check_times(actions, name)
        for action in actions:
            self.run_to(action.at, looking=action.verb == "look")
            if action.verb == "look" and not action.words:
                looks.append({"at": round(action.at), **self.look()})
            else:
                self._do_line(action, name)
        self.wait(seconds=3)
        return looks

    def _check_times(self, actions: list[HandAction], name: str) -> None:
        """Refuse a time that has passed, since its action would come in one instant with the next."""
        # A new table has taken a moment to wake, which a script that begins at 0 may overlook.
        waking = actions[0].at if actions and self.now == self._ready_at else None
        if late := next((action for action in actions if action.at < self.now and action.at != waking), None):
            raise Unusable(
                f"{name}: line {late.line}: the time {late.at:.0f} has passed. Times count from the table's start, and "
                f"it is now {self.now:.0f} ms. Use later times, or table.do() for actions that need none."
            )

    def _do_line(self, action: HandAction, name: str) -> None:
        try:
            self._do(action.verb, action.words)
        except Refused as error:
            raise Unusable(
                f"{name}: line {action.line}: {' '.join([action.verb, *action.words])[:70]!r}: {error}"
            ) from None

    def _do(self, verb: str, words: list[str]) -> None:
        self.touches.append((self.now, " ".join((verb, *words))))
        verbs.find(verb, kind_of(self.play).verbs)(self, words)
        self.companion.step(self.now)

    # The clock

    def wait(self, seconds: float = 0, *, ms: float = 0) -> Self:
        """Let time pass. It costs nothing, however long."""
        self.run_to(self.now + 1000 * seconds + ms, looking=True)
        return self

    def settle(self) -> Self:
        """Let just enough time pass for the sensors to see what was done, and for the lights to answer."""
        self.companion.step(self.now)
        while self.companion.rig and not (self._rig.settled and self.companion.answer_due == inf):
            self._step(self.companion.due)
        return self

    def run_to(self, time: float, *, looking: bool = False) -> None:
        """Step from one piece of work to the next. Animation is painted only for someone who is ``looking``."""
        if looking and time - FRAME_ON_ITS_WAY_MS > self.now:
            self.run_to(time - FRAME_ON_ITS_WAY_MS)
        while (due := self.companion.due) < time:
            self._step(due)
        self._step(time)

    def _step(self, time: float) -> None:
        self.now = max(self.now, time)
        self.companion.step(self.now)
        if self._is_off and self.companion.rig:
            self.companion.rig.close()
            self.companion.rig = None
            self.bench.step(self.now + FRAME_ON_ITS_WAY_MS)

    # What a player sees

    @property
    def play(self) -> Play[Any]:
        """The game in progress or, while the board is idle, the one that was saved."""
        if not (play := self.table.play or self._last_play):
            raise Refused("No game has begun yet.")
        return play

    @property
    def status(self) -> str:
        """``idle``, ``setup``, ``ready``, ``moving``, ``wrong``, ``unsure``, ``offline`` or ``over``."""
        return self.companion.shown.status

    @property
    def words(self) -> str:
        """What the page says that the board is waiting for."""
        return self.companion.shown.words

    @property
    def warnings(self) -> list[str]:
        """Each failing part, by name."""
        return self.table.warnings()

    @property
    def played(self) -> list[str]:
        """All the game's moves."""
        return list(self.play.moves)

    @property
    def state(self) -> Any:
        """The game as the rules hold it."""
        return kind_of(self.play).rules_state(self.play.state)

    @property
    def alarms(self) -> int:
        """How often the status has become ``wrong`` or ``unsure``."""
        return self._earlier_alarms + self.table.alarms

    @property
    def cues(self) -> dict[str, list[str]]:
        """The cues on each site. A site without any has an empty list."""
        return {site: [] for site in self.board.lit} | {site: [*its] for site, its in self.companion.shown.cues.items()}

    def showing(self, *cues: str) -> list[str]:
        """Return the sites that show any of these cues, in alphabetical order."""
        if unknown := set(cues) - STYLES.keys():
            raise ValueError(f"There is no cue {min(unknown)!r}. Use one of: {', '.join(STYLES)}.")
        return sorted(self.companion.shown.showing(*cues))

    @property
    def leds(self) -> dict[str, Colour]:
        """Each LED's colour, decoded from what reached the simulated strip."""
        return self.bench.leds()

    @property
    def sounds(self) -> list[str]:
        """The name of each sound so far, decoded from the buzzer's pin."""
        return tunes.named(tone for tune in self.bench.tunes() for tone in tune)

    @property
    def display(self) -> list[str]:
        """The lines of text on the display, decoded from what reached the model of its chip."""
        return self.bench.display()

    def look(self) -> Json:
        """Return the status, the words, and the cues and colours of the sites that have an LED."""
        cues = {site: [*names] for site, names in self.companion.shown.cues.items() if site in self.board.lit}
        leds = self.leds
        for alias, site in self.table.activity.box.aliases.items():
            cues |= {alias: cues[site]} if site in cues else {}
            leds |= {alias: leds[site]} if site in leds else {}
        return {"status": self.status, "words": self.words, "cues": cues, "leds": leds}
