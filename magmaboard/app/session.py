"""A running companion: its data directory, the board that is open, and the game at it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import hw
from hw.board import Board
from hw.events import Offline
from hw.rig import HardwareError, Rig
from magmaboard import games
from magmaboard.app.actions import perform
from magmaboard.app.companion import Companion
from magmaboard.app.panel.panel import Panel
from magmaboard.app.panel.preferences import Preferences
from magmaboard.app.searcher import Searcher
from magmaboard.app.start import offer_games, with_blind_sites
from magmaboard.errors import Refused, Unusable
from magmaboard.games.game import Game
from magmaboard.games.records import game_of, list_row
from magmaboard.games.tag_warnings import tag_warnings
from magmaboard.model import AT_THE_BOARD, Json, Record, SavedGame, Viewer
from magmaboard.model.actions import Action
from magmaboard.model.lesson import Lesson
from magmaboard.store.home import choose_board, chosen_board, simulated_boards
from magmaboard.store.journal_writer import JournalWriter
from magmaboard.store.presets import Presets
from magmaboard.store.tags import Tags
from magmaboard.table import Activity, Play, Table, TableContext
from magmaboard.table.touch_filter import with_short_debounce
from magmaboard.table.waiting import Waiting

if TYPE_CHECKING:
    from magmaboard.app.mover import Mover
    from magmaboard.simulated_board.page_hands import PageHands
    from magmaboard.simulated_board.pieces import Pieces

RECENT_GAMES = 20


class Session:
    """Opens boards and games. If the board or its file is broken, ``problem`` or the table says why.

    ``open_rig`` opens a real board's sensors and lights. ``rng`` rolls the dice and makes the deals.
    """

    def __init__(
        self,
        home: Path,
        writer: JournalWriter,
        searcher: Searcher,
        clock: Callable[[], float],
        rng: Random,
        open_rig: Callable[[Board], Rig] = hw.open_rig,
    ) -> None:
        self.home, self.presets, self.writer, self.tags = home, Presets(home), writer, Tags()
        self.clock, self.rng, self.open_rig, self._searcher = clock, rng, open_rig, searcher
        self.companion: Companion | None = None
        self.hands: PageHands | None = None
        """What moves the pieces, if the board is simulated."""
        self.mover: Mover | None = None
        """What makes whole moves with those hands."""
        self.dealt_unasked = False
        """Whether the game in play is only the one that a first start deals."""
        self.board_file: str | Path = ""
        """The name or path that the board was opened by."""
        self.problem = "No board is open."
        self.changed: Callable[[], None] = lambda: None
        self.on_long_hold: Callable[[], None] = lambda: None
        """Called when OK is held for long on a real board. Any page can hold a simulated one."""
        self.on_events: Callable[[list[Json]], object] = lambda events: None
        self.on_shut_down: Callable[[], None] = lambda: None
        self.is_shut_down = False
        self.links: Callable[[], tuple[str, str | None] | None] = lambda: None
        """Gives the page's address and the players' link, once a page is served."""
        self.preferences = Preferences(home)
        self.passed_over: SavedGame | None = None
        """An unfinished game that the command line has just dealt over."""
        self._lately: dict[str, Json] = {}
        """The options that each game was last dealt with, by name, with the latest game first."""
        self._simulated: list[str | Path] = []
        """The simulated boards that have been open, the latest first."""
        self._asked_for = False
        """Whether the open board was asked for by name, and not just taken as the last one or to suit a game."""
        self._tag_warnings: tuple[dict[str, str], list[str]] = {}, []

    @property
    def pieces(self) -> "Pieces | None":
        """The true pieces, if the board is simulated."""
        return self.hands.pieces if self.hands else None

    @property
    def open_companion(self) -> Companion:
        """The companion. Raises ``Refused`` if no board is open."""
        if self.companion is None:
            raise Refused(self.problem)
        return self.companion

    @property
    def table(self) -> Table:
        """The table. Raises ``Refused`` if no board is open."""
        return self.open_companion.table

    @property
    def play(self) -> Play[Any] | None:
        return self.companion.table.play if self.companion else None

    @property
    def game(self) -> Game[Any]:
        """The game that the open board is in use for: of those that fit it, the one begun or played last."""
        return games.for_shape(self.table.context.board.shape, self._lately, self.presets)

    def plays_here(self, game: Game[Any]) -> bool:
        """Whether a game is played on the open board. A simulated one that only suited another game gives way."""
        shape = self.table.context.board.shape
        return game.fits(shape) and (shape == game.shape or not self.pieces or self._asked_for or game is self.game)

    def last_options(self, game: str) -> Json:
        """Return the choices that a game was last dealt with, without the seed."""
        return {name: value for name, value in self._lately.get(game, {}).items() if name != "seed"}

    def open_chosen(self, name: str | None, *, simulated: bool, game: Game[Any] | None = None) -> None:
        """Open the named board, else the owner's chosen one, else a simulated one for the game or the last game."""
        asked_for = name is not None
        try:
            if name is None and (chosen := chosen_board(self.home)):
                name, simulated = chosen[0], simulated or chosen[1]
            if name is None:
                name, simulated = (game or self._last_game()).simulated_board, True
            self.open(name, simulated=simulated)
            self._asked_for = asked_for
        except Unusable as error:
            self.problem = str(error)

    def _last_game(self) -> Game[Any]:
        with suppress(Unusable, IndexError):
            return game_of(self.writer.games(1)[0], self.presets)
        return games.shipped(games.NAMES[0])

    def open(self, name: str | Path, *, simulated: bool, wiring: Board | None = None) -> None:
        """Change to this board. Real hardware that fails is reported, and never replaced by simulation.

        A simulated board is wired as its file says, or as ``wiring``. After ``Unusable`` nothing has changed.
        """
        board = self.presets.board(name)
        self.close()
        self.board_file, self.tags, self._asked_for = name, Tags(None if simulated else self.home), True
        table = self.set_table(board)
        table.stamp = self.rng.getrandbits(30)  # A page from before a restart must not hit on a live stamp.
        if simulated:
            from magmaboard.app.mover import Mover
            from magmaboard.simulated_board.pace import PacedBench
            from magmaboard.simulated_board.page_hands import PageHands

            self.hands, table.on_begin = PageHands(PacedBench(wiring or board), table), self._set_out
            self.mover = Mover(self.hands, self.open_companion)
            self.open_companion.after_step = self.mover.step
            self._simulated = list(dict.fromkeys([name, *self._simulated]))
        else:
            table.on_long_hold = lambda: self.on_long_hold()
        self.connect()

    def set_table(self, board: Board, first: Callable[[TableContext], Activity] | None = None) -> Table:
        """Make the table of a board that is yet to be connected. Without a ``first`` activity it offers its games."""
        context = with_blind_sites(TableContext(board, self.rng, self.tags.kinds, self.writer.scores))
        table = Table(context, (first or self._waiting)(context))
        self.companion = Companion(table, None, self._searcher, self.writer, Panel(table, self))
        self.companion.changed, self.companion.on_events = self._scene_changed, self.on_events
        self.companion.sender = lambda: self.hands.bench.sender if self.hands else AT_THE_BOARD
        self._note_options()
        return table

    def _scene_changed(self) -> None:
        if self.hands:
            self.hands.tidy()
        self.changed()

    def lend(self, borrower: Activity | None) -> None:
        """Lend the board to an activity, or with ``None`` give it back. Raises ``HardwareError`` if its rig fails."""
        table, had_own_rig = self.table, self.table.rig_borrower
        table.lend(borrower, self.clock())
        if had_own_rig or table.rig_borrower:
            self.connect()

    def connect(self) -> None:
        """Open the sensors and lights afresh. The game catches up with whatever has moved without it."""
        companion, borrower = self.open_companion, self.table.rig_borrower
        board = with_short_debounce(self.table.context.board)
        if companion.rig:
            companion.rig.close()
        companion.rig, why = None, borrower.scene().words if borrower else "Waiting for the board to answer."
        companion.feed(Offline(self.clock(), why), self.clock())
        if borrower:
            companion.rig = borrower.open_rig()
            return
        try:
            companion.rig = self.hands.open_rig(board, self._scene_changed) if self.hands else self.open_rig(board)
        except HardwareError as error:
            companion.feed(Offline(self.clock(), str(error)), self.clock())
        companion.step(self.clock())
        companion.paint(self.clock())

    def close(self) -> None:
        """Darken the board and let go of it."""
        if self.companion:
            self.companion.publish(self.clock())
            if self.companion.rig:
                self.companion.rig.close()
        self.companion = self.hands = self.mover = None

    def new_game(self, game: Game[Any], options: Mapping[str, Any]) -> None:
        """Deal. The game before stays in the journal."""
        self._begin(game, lambda context: game.begin(context, self.presets, options))

    def begin_lesson(self, game: Game[Any], lesson: Lesson) -> None:
        self._begin(game, lambda context: game.begin_lesson(context, self.presets, lesson))

    def play_record(self, record: Record, options: Json | None = None) -> None:
        """Carry a record on, as a new game in the journal. The options change its seats and their help."""
        game, given = games.named(record.game, self.presets), options or {}
        self._begin(game, lambda context: game.import_record(context, self.presets, record, given, imported=True))

    def act(self, viewer: Viewer, fields: Action) -> Json | None:
        """Do an action with this viewer's rights. Raises ``Refused``."""
        return perform(self, viewer, fields)

    def unsaved_words(self) -> str | None:
        """Say what shutting down now would lose, if anything."""
        return self.companion.unsaved_words if self.companion else None

    def shut_down(self) -> None:
        """Ask whatever runs this session to end it, and then to halt the computer if that is the board's own."""
        self.is_shut_down = True
        self.on_shut_down()

    def recent_games(self) -> list[SavedGame]:
        """Return the games played lately, the latest first."""
        return self.writer.games(RECENT_GAMES)

    def saved_game(self, id: str) -> SavedGame:
        return self.writer.game(id)

    def unfinished(self, game: Game[Any]) -> SavedGame | None:
        """Return the last game of a kind that was played at all, if it has not ended."""
        recent = (saved for saved in self.recent_games() if saved.record.game == game.name)
        last = next((saved for saved in recent if not list_row(saved, self.presets)["untouched"]), None)
        return last if last and last.result is None else None

    def resume(self, saved: SavedGame) -> None:
        """Carry a saved game on."""
        game = game_of(saved, self.presets)
        self._begin(game, lambda context: game.resume(context, self.presets, saved))

    def wait(self) -> None:
        """Leave the game, and offer what else there is."""
        self.table.begin(self._waiting(self.table.context), self.clock())

    def journal_changed(self) -> None:
        """Read the journal again. If no game is open, offer what it holds now."""
        if self.companion and isinstance(self.table.activity, Waiting):
            self.wait()
        else:
            self.writer.read_scores()

    def warnings(self) -> list[str]:
        """Return everything that is failing, with the remedy."""
        warnings = self.table.warnings() if self.companion else []
        warnings += self.writer.warnings()
        if self.tags.kinds != self._tag_warnings[0]:
            self._tag_warnings = dict(self.tags.kinds), tag_warnings(self.tags.kinds, self.presets)
        warnings += self._tag_warnings[1] + games.catalogue(self.presets).problems()
        return [*warnings, *filter(None, (self.tags.problem, self.preferences.problem, self._searcher.problem))]

    def _begin(self, game: Game[Any], activity: Callable[[TableContext], Activity]) -> None:
        if not self.plays_here(game):
            if not self.pieces:
                raise game.needs_another(self.table.context.board)
            name = self._simulated_board(game)
            # A game that cannot begin must not cost the one in play its board.
            activity(with_blind_sites(TableContext(self.presets.board(name), Random(0))))
            self.open(name, simulated=True)
            self._asked_for = False
            # The next start then comes back to this game, and not to the chosen board's.
            with suppress(Unusable):
                if (chosen := chosen_board(self.home)) and chosen[1]:
                    choose_board(self.home, str(name), simulated=True)
        self.table.begin(activity(self.table.context), self.clock())
        self._note_options(game.name)
        self.passed_over, self.dealt_unasked = None, False

    def _note_options(self, game: str | None = None) -> None:
        """Remember the choices of the game in play as the latest of its kind, or of the kind that is being dealt."""
        if game := game or (self.play.game.record.game if self.play else None):
            notes = self.play.game.notes if self.play else None
            options = {} if notes is None or notes.imported or notes.lesson else notes.options
            earlier = self._lately.pop(game, {})
            self._lately = {game: options or earlier, **self._lately}

    def _simulated_board(self, game: Game[Any]) -> str | Path:
        """Return the simulated board that was last in use among those that fit a game, or else the usual one."""
        for name in (*self._simulated, *simulated_boards(self.home)):
            with suppress(Unusable):
                if self.presets.board(name).shape == game.shape:
                    return name
        return game.simulated_board

    def _set_out(self) -> None:
        """Put simulated pieces where a resumed game left them, or back in the tray for a new one."""
        assert self.pieces and self.hands and self.mover
        self.mover.stop()
        if self.play and not self.play.game.notes.dealing:
            self.pieces.set_out()
            self.hands.set_out_at = self.play.game.line
        else:
            self.pieces.resume_set_up()

    def _waiting(self, context: TableContext) -> Waiting:
        recent, self._lately = self.recent_games(), {}
        for saved in recent:
            dealt = None if saved.notes.get("imported") or "lesson" in saved.notes else saved.notes.get("options")
            latest = self._lately.get(saved.record.game)
            self._lately[saved.record.game] = latest or (dealt if isinstance(dealt, dict) else {})
        self.writer.read_scores()
        game = games.for_shape(context.board.shape, self._lately, self.presets)
        return offer_games(context, self.presets, game, recent)
