"""One step of a board at work. Real play and simulation both use it."""

from collections.abc import Callable, Mapping
from math import inf

from hw.events import Button, Event, Sensed, Tapped, Turned
from hw.rig import Colour, Rig
from magmaboard.app.events import EventWatcher
from magmaboard.app.panel.panel import Panel
from magmaboard.app.recorder import Recorder
from magmaboard.app.reviews import Reviews
from magmaboard.app.searcher import Searcher
from magmaboard.lights.painter import Painter
from magmaboard.lights.theme import scaled
from magmaboard.model import AT_THE_BOARD, Json, SavedGame, Viewer
from magmaboard.model.actions import Action
from magmaboard.store.journal_writer import JournalWriter
from magmaboard.table import Table
from magmaboard.tracker.plausibility import NOISE_MS


class Companion:
    """Runs one board: polls the sensors, updates the table, saves moves and sets the lights.

    It never sleeps or reads a clock. Without a ``writer`` nothing is saved, and without a ``rig`` nothing lit.
    Without a ``panel`` there is no display, sound or menu.
    """

    def __init__(
        self,
        table: Table,
        rig: Rig | None,
        searcher: Searcher,
        writer: JournalWriter | None = None,
        panel: Panel | None = None,
    ) -> None:
        self.panel = panel
        self._painted_as: tuple[float, int] = 1, 0
        """The brightness and the power button's countdown, as the last frame had them."""
        self.table, self.rig, self.searcher, self.writer = table, rig, searcher, writer
        self.recorder, self.painter = Recorder(table), Painter()
        self.changed: Callable[[], None] = lambda: None
        """Called when the scene may have changed, once the lights have been set."""
        self.on_events: Callable[[list[Json]], object] = lambda events: None
        """Called with what other programs are to be told, once the lights have been set."""
        self.sender: Callable[[], Viewer] = lambda: AT_THE_BOARD
        """Gives whoever has caused the events that the rig has just reported."""
        self.after_step: Callable[[float], None] = lambda now: None
        self.reviews = Reviews()
        self._watcher = EventWatcher(table)
        self.shown = table.scene
        """The table's scene, except that a move is not shown as accepted until it is on the disk."""
        self.frame: Mapping[str, Colour] = {}
        self._published: object = None
        self._disk_warnings: list[str] = []
        self._announce_due = inf
        """When the latest touch will be known not to be noise, so that more than the lights may answer it."""
        self._saved: tuple[int, object, tuple[str, ...]] = -1, None, ()
        """The stamp, the game and its moves, as they were when the disk last had everything."""

    @property
    def saving(self) -> bool:
        """Whether a move is on its way to the disk."""
        return self.table.stamp != self._saved[0]

    @property
    def accepted(self) -> tuple[str, ...]:
        """The moves that may be shown as accepted. Those that a game was opened with were on a disk already."""
        (_, saved, moves), play = self._saved, self.table.play
        return play.game.record.moves if play and play is not saved else moves

    @property
    def due(self) -> float:
        """When ``step`` next has work, animation apart, unless a descriptor becomes readable first."""
        due = min(self.rig.due if self.rig else inf, self.table.due, self.writer.due if self.writer else inf)
        panel = self._live_panel
        return min(due, panel.due if panel and self._announce_due == inf else self._announce_due)

    @property
    def paint_due(self) -> float:
        """When the lights next change by themselves."""
        return self.painter.due if self._painted_as[0] else inf

    @property
    def answer_due(self) -> float:
        """When the touches so far will have been corrected and announced, or infinity if they have been."""
        return min(self.table.correction_due, self._announce_due)

    @property
    def _live_panel(self) -> Panel | None:
        """The panel, while the board's own rig is open."""
        return self.panel if self.rig and not self.table.rig_borrower else None

    def step(self, now: float) -> None:
        """Do whatever is due."""
        rig, panel = self.rig, self._live_panel
        for event in rig.poll(now) if rig else ():
            sender = self.sender()
            self.table.context.barred = self.table.busy_with.barred(sender)
            if isinstance(event, Sensed):
                self.feed(event, now)
                continue
            for own in panel.sort(event, sender, now) if panel else (event,):
                # The turn may have passed while a simulated press was on its way.
                if not (_works_a_control(own) and self.table.busy_with.waiting(sender)):
                    self.feed(own, now)
        self._show(now)  # The lights answer before any timer is looked at.
        self.table.tick(now)
        if rig and panel:
            panel.tick(now, has_display=rig.has_display)
        self.publish(now)
        while found := self.searcher.poll():
            if self.reviews.found(found.search, found.answers, last=found.last or bool(self.searcher.problem)):
                self.choose_search()
            else:
                self.table.found(found.search, found.answers, now, last=found.last)
            self.publish(now)
        self.after_step(now)
        if now >= self.paint_due:
            self.paint(now)

    def feed(self, event: Event, now: float) -> None:
        """Take in one event from the hardware."""
        self.recorder.event(event, now)
        self.table.feed(event, now)

    def act(self, viewer: Viewer, action: Action, now: float) -> Json | None:
        """Do an action of the game's, which the viewer has the right to. Raises ``Refused``."""
        self.table.context.barred = self.table.busy_with.barred(viewer)
        self.recorder.action(viewer, action, now)
        return self.table.act(viewer, action, now)

    def save_now(self, now: float) -> str | None:
        """Wait for the disk to take every game. If it does not, say what shutting down would lose."""
        self.publish(now)
        if self.writer:
            self.writer.flush(now)
        return self.unsaved_words

    @property
    def unsaved_words(self) -> str | None:
        """What shutting down now would lose, if anything."""
        if not (self.writer and self.writer.failing):
            return None
        return f"The last moves are not saved, and shutting down loses them. {self.writer.problem}"

    def publish(self, now: float) -> None:
        """Light, save and search as the table now wants."""
        table, is_new = self.table, self.table.scene is not self._published
        self._published = table.scene
        self._show(now)
        if self._save(table.unsaved() if is_new else [], now) or is_new:
            self._show(now)
            if self.rig and table.context.board.tagged:
                self.rig.watch(table.busy_with.watched(table.scene))
            self.choose_search()
            self.recorder.checkpoint(now)
            self._announce_due = table.last_touch + NOISE_MS
        elif self._announce_due == inf and (panel := self._live_panel):
            self._announce_due = now if now >= panel.due else inf
        if now >= self._announce_due:
            self._announce(now)
        if self._painted_as != self._manner(now):
            self.paint(now)

    def _manner(self, now: float) -> tuple[float, int]:
        panel = self.panel
        return (
            (panel.preferences.brightness / 100 * panel.sleep.level(now), panel.power.steps_left) if panel else (1, 0)
        )

    def choose_search(self) -> None:
        """Search for what a player awaits, or else for a review, or else for what the game may need later."""
        search = self.table.activity.search()
        self.searcher.want(search if search and search.awaited else self.reviews.search() or search)

    def _announce(self, now: float) -> None:
        self._announce_due = inf
        if events := self._watcher.news(self.accepted):
            self.on_events(events)
        if self.rig and (panel := self._live_panel):
            panel.show(self.rig, self.shown, self.accepted, now)
        self.changed()

    def paint(self, now: float) -> None:
        """Send the frame for this instant."""
        self.frame, self._painted_as = self.painter.frame(now), self._manner(now)
        brightness, counting_down = self._painted_as
        if counting_down and self.panel:
            self.frame = self.panel.power.lights()
        if brightness < 1 and (leds := self.table.context.board.leds):
            strength = brightness ** (1 / leds.gamma)  # The strip's gamma is still to come.
            self.frame = {site: scaled(colour, strength) for site, colour in self.frame.items() if brightness}
        if self.rig:
            self.rig.show(self.frame, now)

    def _show(self, now: float) -> None:
        scene = self.table.scene
        if scene is not self.shown and not (self.saving and scene.status in ("ready", "over")):
            self.shown = scene
            self.painter.set(scene, now)
            self.paint(now)

    def _save(self, games: list[SavedGame], now: float) -> bool:
        """Hand games to the writer, and return whether there is news of the disk."""
        writer, play = self.writer, self.table.play
        before = self.saving, self._disk_warnings
        if writer:
            for game in games:
                writer.keep(game)
            writer.step(now)
            self._disk_warnings = writer.warnings()
        if self.table.games_at_risk != bool(self._disk_warnings):
            self.table.games_at_risk = bool(self._disk_warnings)
            self.table.refresh(now)
        if self.saving and not (writer and writer.behind):
            self._saved = self.table.stamp, play, play.moves if play else ()
        return before != (self.saving, self._disk_warnings)


def _works_a_control(event: Event) -> bool:
    return isinstance(event, Turned | Tapped) or (isinstance(event, Button) and event.down)
