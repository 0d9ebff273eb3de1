"""One board at work: sensors to table to journal to lights. Real play and simulation both step it."""

from collections.abc import Callable, Mapping
from math import inf

from hw.events import Event
from hw.rig import Colour, Rig
from magmaboard.app.recorder import Recorder
from magmaboard.app.searcher import Searcher
from magmaboard.lights.painter import Painter
from magmaboard.model.types import Json, Viewer
from magmaboard.store.journal_writer import JournalWriter
from magmaboard.table.activity import Action
from magmaboard.table.play import Play
from magmaboard.table.table import Table


class Companion:
    """It never sleeps or reads a clock. Without a ``writer`` nothing is saved, and without a ``rig`` nothing lit."""

    def __init__(self, table: Table, rig: Rig | None, searcher: Searcher, writer: JournalWriter | None = None) -> None:
        self.table, self.rig, self.searcher, self.writer = table, rig, searcher, writer
        self.recorder = Recorder(table)
        self.painter = Painter()
        self.changed: Callable[[], None] = lambda: None
        """Called when the scene may have changed."""
        self.shown = table.scene
        """The table's scene, except that a move is not shown as accepted until it is on the disk."""
        self.accepted: tuple[str, ...] = ()
        """The moves that may be shown as accepted."""
        self._published: object = None
        self._activity: object = None
        self._stamp = -1
        self.saving = False
        """Whether a move is on its way to the disk."""
        self.frame: Mapping[str, Colour] = {}

    @property
    def due(self) -> float:
        """When ``step`` next has work, animation apart, unless a descriptor becomes readable first."""
        return min(self.rig.due if self.rig else inf, self.table.due, self.writer.due if self.writer else inf)

    def step(self, now: float) -> None:
        """Do whatever is due."""
        for event in self.rig.poll(now) if self.rig else ():
            self.feed(event, now)
        self.table.tick(now)
        self.publish(now)
        while found := self.searcher.poll():
            self.table.found(found.search, found.answers, now, last=found.last)
            self.publish(now)
        if now >= self.painter.due:
            self.paint(now)

    def feed(self, event: Event, now: float) -> None:
        """Take in one event from the hardware."""
        self.recorder.event(event, now)
        self.table.feed(event, now)

    def act(self, viewer: Viewer, action: Action, now: float) -> Json | None:
        """Do what a page asks of the game. Raises ``Refused``."""
        self.recorder.action(viewer, action, now)
        return self.table.act(viewer, action, now)

    def publish(self, now: float) -> None:
        """Light, save and search as the table now wants. The lights come first unless there is a move to save."""
        table, writer = self.table, self.writer
        was_saving, problem = self.saving, writer and writer.problem
        if table.stamp != self._stamp:
            self._stamp, self.saving = table.stamp, True
            if table.activity is not self._activity:
                self._activity, self.accepted = table.activity, ()
            self._save()
        if writer:
            writer.step(now)
        self.saving = self.saving and writer is not None and writer.behind
        if table.scene is self._published and (was_saving, problem) == (self.saving, writer and writer.problem):
            return
        self._published = table.scene
        if not self.saving:
            self.accepted = table.activity.moves if isinstance(table.activity, Play) else ()
        if not (self.saving and table.scene.status in ("ready", "over")):
            self.shown = table.scene
            self.painter.set(table.scene, now)
            self.paint(now)
        self._follow_up(now)

    def paint(self, now: float) -> None:
        """Send the frame for this instant."""
        self.frame = self.painter.frame(now)
        if self.rig:
            self.rig.show(self.frame, now)

    def _follow_up(self, now: float) -> None:
        table = self.table
        if self.rig and table.context.board.tagged:
            self.rig.watch(table.busy_with.watched(table.scene))
        self._save()
        if self.writer:
            self.writer.step(now)
        self.searcher.want(table.activity.search())
        self.recorder.checkpoint(now)
        self.changed()

    def _save(self) -> None:
        for game in self.table.unsaved():
            if self.writer:
                self.writer.keep(game)
