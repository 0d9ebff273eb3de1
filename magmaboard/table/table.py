"""The state machine that events go into and scenes come out of."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from typing import Any

from hw.events import Button, Event, Fault, Offline, Sensed, Snapshot, Tapped, Turned
from hw.omissions import omissions
from magmaboard.errors import Refused, Unusable
from magmaboard.lights.scene import ALARMS, Scene
from magmaboard.model import Json, SavedGame, Viewer, listed
from magmaboard.model.actions import Action, Handler, Text, Who, action, handlers, look_up, offer
from magmaboard.table.activity import Activity
from magmaboard.table.arrivals import Arrivals
from magmaboard.table.blind_sites import BlindSites
from magmaboard.table.cable import CableWatch, silent_together
from magmaboard.table.context import TableContext
from magmaboard.table.health import uncalibrated
from magmaboard.table.occupancy import is_ring, site_of
from magmaboard.table.play import Play
from magmaboard.table.search import Search
from magmaboard.table.touch_filter import TouchFilter
from magmaboard.tracker import Touch
from magmaboard.tracker.plausibility import GRACE_MS, READER_GRACE_MS
from rules.errors import BadSetup

HOLD_MS = 2000
LONG_HOLD_MS = 5000
_STATUS_LIGHT = {"offline": "fault", "idle": "starting", "wrong": "mistake", "unsure": "mistake"}
_CROWD_REMEDY = (
    "If one magnet is holding its neighbours on, centre it or lift it. If there are several pieces, leave only one. "
    "If nothing stands there, hold OK for two seconds."
)


class Table:
    """Turns one board's events and actions into scenes and games to save. Times are in milliseconds."""

    def __init__(self, context: TableContext, activity: Activity) -> None:
        self.context = context
        self.activity = activity
        self.borrower: Activity | None = None
        """Something that has the board for a while, such as enrolling tags. The game then catches up."""
        self.offline: str | None = "Waiting for the board to answer."
        self.faults: dict[str, str] = {}
        self.games_at_risk = False
        """Whether there is a warning about the disk, which the status light shows like any failed part."""
        self.alarms = 0
        """How often the status has become wrong or unsure."""
        self.stamp = 0
        """Counts the changes that make a tap on an older page stale."""
        self.on_long_hold: Callable[[], None] = lambda: None
        self.on_begin: Callable[[], None] = lambda: None
        self.scene = Scene("offline", self.offline)
        self._blind_sites = BlindSites(context)
        self._arrivals = Arrivals(self._is_held)
        self._has_field = bool(context.board.field)
        self._filter = TouchFilter(context, self._blind_sites)
        self._cable = CableWatch(context.board)
        self._moment: object = None
        self._touched = -inf
        self._before_touch = self._touched, self.scene
        self._grace_ends = self._check_due = self._long_hold_due = inf
        self._missed: list[Touch] = []
        self._controls: list[Button | Turned | Tapped] = []
        """Those that came just after a lift. Pressing a button can itself jolt the pieces, so they wait to see."""
        self._held: dict[str, float] = {}
        self._unsaved: list[SavedGame] = []
        self._last_saved: SavedGame | None = None
        self._refusal = ""
        self._filter.confine(activity.box.sites, 0)
        self._omissions = [
            f"{one.words} {one.remedy}"
            for one in omissions(context.board)
            if not one.is_deliberate(context.health.blind)
        ]
        self.refresh(0)

    @property
    def busy_with(self) -> Activity:
        """Whatever has the board now."""
        return self.borrower or self.activity.borrower or self.activity

    @property
    def play(self) -> Play[Any] | None:
        """The game in progress, if there is one."""
        return self.activity if isinstance(self.activity, Play) else None

    @property
    def rig_borrower(self) -> Activity | None:
        """The borrower, if it drives the sensors and lights itself."""
        return self.borrower if self.borrower and self.borrower.has_own_rig else None

    @property
    def due(self) -> float:
        """When ``tick`` next has work."""
        holds_end = min(self._long_hold_due, self._held.get("roll", inf) + HOLD_MS)
        return min(self._grace_ends, self.correction_due, self.context.health.due, holds_end)

    @property
    def correction_due(self) -> float:
        """When the touches so far will have been corrected for bounces and slides, or infinity if they have been."""
        return min(self._filter.due, self._check_due, self._filter.steady_at if self._controls else inf)

    @property
    def last_touch(self) -> float:
        """The time of the latest touch. For ``NOISE_MS`` afterwards it may yet turn out to be noise."""
        return self._filter.last_heard

    @property
    def calm(self) -> bool:
        """Whether the game has had every touch, and none is waiting to be corrected."""
        return self.correction_due == inf and not self._filter.crowded

    def feed(self, event: Event, now: float) -> None:
        """Take in one event from the hardware."""
        deferred = False
        for one in self._arrivals.sort(event) if self._has_field else (event,):
            if not isinstance(one, Sensed) or self.offline:
                self._take(one, now)
            elif self._filter.sensed(self.busy_with, one.site, one.reading, one.at):
                self._cable.sensed(one.site, bool(one.reading.occupied), one.at)
                deferred = self._filter.deferred and now == self._touched
                self._before_touch, self._touched = (self._touched, self.scene), now
            elif self._filter.last_heard <= self._before_touch[0] < self._touched:
                # That touch was noise, so an alarm that it interrupted is neither delayed nor counted again.
                self._touched, self.scene = self._before_touch
        if not deferred:
            self.refresh(now)

    def _take(self, event: Event, now: float) -> None:
        """Take in any event but a touch."""
        activity = self.busy_with
        match event:
            case Sensed(at, site, reading):
                self._missed += self._filter.restart({site: reading}, at)
            case Snapshot(at, readings):
                self._filter.review(activity)
                self._filter.restart(readings, at)
                self.offline, self._touched = None, now
                activity.catch_up(self._missed)
                self._missed = []
            case Offline(_, why):
                self._work_controls()
                self.offline, self._long_hold_due = why, inf
                self._held.clear()
            case Button() | Turned() | Tapped():
                self._controls.append(event)
                if event.at >= self._filter.steady_at:
                    self._work_controls()
            case Fault(_, part, problem):
                self.faults.pop(part, None)
                self.faults |= {part: problem} if problem else {}

    def _is_held(self, kind: str) -> bool:
        tracker = self.busy_with.tracker
        return tracker is not None and tracker.reader.kind_of_tag(kind) in tracker.held()

    def tick(self, now: float) -> None:
        """Let time pass."""
        if now >= self.due:
            self._do_what_is_due(now)
        if self.borrower and self.borrower.done:
            self.lend(None, now)

    def _do_what_is_due(self, now: float) -> None:
        if now >= self._filter.due:
            self._filter.review(self.busy_with)
        if self._controls and now >= self._filter.steady_at:
            self._work_controls()
        self.context.health.recover(now, {site_of(place) for place in self.context.occupancy.standing})
        if now >= self._held.get("roll", inf) + HOLD_MS:
            del self._held["roll"]
            with self._saying_why_not():
                self.activity.successor = (self.borrower or self.activity).again(by_lights=not self.context.has_display)
        if now >= self._long_hold_due:
            self._long_hold_due = inf
            self._held.pop("ok", None)
            self.on_long_hold()
        self.refresh(now)

    def actions(self) -> dict[str, Handler]:
        """Return what may be asked of the game now, by name."""
        return self.busy_with.actions() | handlers(self)

    def act(self, viewer: Viewer, fields: Action, now: float) -> Json | None:
        """Do one of its ``actions``, whoever's turn it is. Raises ``Refused``."""
        if self.offline:
            raise Refused(self.offline)
        self._filter.review(self.busy_with)
        try:
            return look_up(self.actions(), str(fields.get("do")).replace("_", "-"), viewer).run(fields, viewer)
        finally:
            self.refresh(now)

    def say_why_not(self, words: str, now: float) -> None:
        """Put the reason for a refused button in the scene's words, until the game moves on."""
        self._refusal = words
        self.refresh(now)

    def offers(self, viewer: Viewer) -> list[Json]:
        if self.offline:
            return []
        offers = self.busy_with.offers(viewer)
        if self.scene.status == "wrong":
            offers[:0] = [
                offer(f"Nothing stands on {site}", "sensor", site=site, occupied=False) for site in self._filter.crowded
            ]
        if self.scene.status == "wrong" and (suspect := self._blind_sites.suspect(self.busy_with)):
            offers.insert(0, offer(f"I lifted {suspect}", "sensor", site=suspect, occupied=False))
        if self.scene.asks_for_ok and all(one.get("button") != "ok" for one in offers):
            offers.insert(0, offer("OK", "ok"))
        return offers

    def warnings(self) -> list[str]:
        """Return every part that is failing, with the remedy."""
        board, silent = self.context.board, self.context.health.silent
        # A field sensor that falls silent is among the faults, with its cause.
        cable = [] if board.field else silent_together(silent)
        failing = self.context.health.warnings(but=["silent"] * bool(board.field or cable))
        faults = [
            words for part, words in self.faults.items() if not (cable and part.removeprefix("reader ") in silent)
        ]
        return [*faults, *cable, *self._omissions, *failing, *uncalibrated(board, self.activity.box)]

    def begin(self, activity: Activity, now: float) -> None:
        """Hand the table to another activity."""
        self._filter.review(self.busy_with)
        self.borrower, self.activity.successor = self.rig_borrower, activity
        self.refresh(now)

    def lend(self, borrower: Activity | None, now: float) -> None:
        """Lend the board to something else, or with ``None`` give it back."""
        self._filter.review(self.busy_with)
        self.borrower = borrower
        if not self.offline:
            self.busy_with.catch_up()
        self.refresh(now)

    def found(self, search: Search[Any], answers: list[Any], now: float, *, last: bool) -> None:
        """Take in what a search has found."""
        with self._filter.keeping_checkpoints(self.busy_with):
            self.activity.found(search, answers, last=last)
        self.refresh(now)

    def unsaved(self) -> list[SavedGame]:
        """Return the games that have changed since this was last asked."""
        self._note_changes()
        games, self._unsaved = self._unsaved, []
        return games

    def _note_changes(self) -> None:
        play, last = self.play, self._last_saved
        if play and last and last.result and last.record.moves != play.moves:
            # A result that the sensors' next readings only correct is not worth keeping, unless it set a score.
            copies = play.game.notes.finished_as
            if play.game.was_taken_back(last.record.moves) or "score" in last.notes:
                self._unsaved.append(copy := last.copied(len(copies) + 1))
                copies.append(copy.id)
        if play and (game := play.snapshot()) != last:
            self._unsaved.append(game)
            self._last_saved = game

    def refresh(self, now: float) -> None:
        """Work out the scene afresh."""
        while successor := self.activity.successor:
            self._note_changes()
            self.activity.successor, self.activity, self._last_saved = None, successor, None
            self.context.poured = False
            self._filter.confine(successor.box.sites, now)
            self.on_begin()
            if not self.offline:
                self.busy_with.catch_up()
        activity = self.busy_with
        if self._filter.crowded and self._filter.due == inf and not self.offline:
            self._filter.review(activity)  # Another activity, or a takeback, may have room for those landings.
        if self._filter.due == inf and self._cable.mended():
            activity.vouch_for_all()
        if not self.rig_borrower and (moment := (activity, activity.moment)) != self._moment:
            self._moment, self.stamp, self._refusal = moment, self.stamp + 1, ""
        scene = self._plain_scene(activity)
        if self._refusal:
            scene.words = f"{self._refusal} {scene.words}"
        self._grace_ends = self._check_due = inf
        if scene.status in ALARMS:
            scene = self._alarming(scene, now)
        elif now < self._filter.may_slide_until and scene.showing("check") and not self.scene.showing("check"):
            # The landing that seems to have ended a mishap may be a slide, whose lift is still to come.
            self._check_due, scene = self._filter.may_slide_until, self._still_moving()
        self._light_the_status(scene)
        self.scene = scene

    def _light_the_status(self, scene: Scene) -> None:
        usual = _STATUS_LIGHT.get(scene.status)
        own = ("press-roll",) * ("press-roll" in scene.cues.get("status", ()))
        failing = self.faults or self.games_at_risk
        scene.cues["status"] = usual or ("fault" if failing else "ready"), *own
        if usual == "mistake" and failing:
            scene.cue("fault", "status")
        if scene.asks_for_ok and not scene.showing("press-ok"):
            scene.cue("press-ok", self.context.status_site)

    def _plain_scene(self, activity: Activity) -> Scene:
        if self.offline:
            return Scene("offline", self.offline)
        if crowded := self._filter.crowded:
            words = f"{listed(crowded)} came on at the same moment. {_CROWD_REMEDY}"
            return Scene("wrong", words).cue("wrong", crowded)
        scene = activity.scene()
        if arriving := self._arrivals.sites:
            scene = activity.scene_with(arriving, scene)
        if (blind := self.context.health.blind) and not scene.asks_for_ok and (touch := activity.unseen(blind)):
            scene.ask_ok(f"No sensor will see that on {site_of(touch.place).replace('.', ' ')}, so then press OK.")
        return scene

    def _still_moving(self) -> Scene:
        return replace(self.scene, status="moving", cues=dict(self.scene.cues))

    def _alarming(self, scene: Scene, now: float) -> Scene:
        before = self.scene
        if before.status not in ALARMS:
            grace_ends = self._touched + (READER_GRACE_MS if self.context.board.tagged else GRACE_MS)
            if now < grace_ends and before.status not in ("offline", "idle"):
                self._grace_ends = grace_ends
                return self._still_moving()
            self.alarms += 1
        scene.words = f"{self._cable.words(self.context.occupancy.standing)} {scene.words}".strip()
        if suspect := self._blind_sites.suspect(self.busy_with):
            scene.words += f" If you did lift it from {suspect}, that sensor is stuck: hold OK for two seconds."
        return scene

    def _work_controls(self) -> None:
        self._filter.review(self.busy_with)
        controls, self._controls = self._controls, []
        for control in controls:
            match control:
                case Button(at, name, down):
                    self._button(name, down, at)
                case Turned(_, steps):
                    self.busy_with.dial(steps)
                case Tapped(_, tag):
                    self.busy_with.tap(tag)

    def _button(self, name: str, down: bool, at: float) -> None:
        activity, self.context.pressed_at = self.busy_with, at
        if name == "ok":
            # Whatever else the press does, such as resuming a game, holding on must let the owner in.
            self._long_hold_due = at + LONG_HOLD_MS if down else inf
        if not down:
            if at - self._held.pop(name, inf) >= HOLD_MS and name == "ok":
                self._overrule(activity)
        elif name == "ok" and self._filter.crowded:
            self._held[name] = at
        elif not (name == "ok" and self._blind_sites.confirm(activity)):
            with self._saying_why_not():
                activity.press(name)
            if name in ("ok", "roll") and not activity.successor:
                self._held[name] = at

    def _overrule(self, activity: Activity) -> None:
        if not (crowded := self._filter.crowded):
            self._blind_sites.overrule(activity)
        self._filter.discard(activity, crowded)

    @action("ok", Who.ON_TURN)
    def _press_ok(self) -> None:
        """Do what a short press of OK does, for a page or for a board without that button."""
        if not (self._filter.crowded or self._blind_sites.confirm(self.busy_with)):
            self.busy_with.press("ok")

    @action("sensor", Who.ON_TURN)
    def _enter(self, site: Text, occupied: bool = False) -> None:
        if site not in {*self.context.board.sensed, *self.context.health.blind} or is_ring(site):
            raise Refused(f"This board has no switch on {site[:20]!r}.")
        if site in self._filter.crowded and not occupied:
            self._filter.discard(self.busy_with, [site])
        elif self._filter.crowded:
            raise Refused(self.scene.words)
        else:
            self._blind_sites.enter(self.busy_with, site, occupied=occupied)

    @contextmanager
    def _saying_why_not(self) -> Iterator[None]:
        """Put the reason for a refused button in the scene's words, until the game moves on."""
        self._refusal = ""
        try:
            yield
        except (Refused, Unusable, BadSetup) as error:
            self._refusal = str(error)
