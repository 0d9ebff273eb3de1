"""The activity in which the owner tests the wiring, by the live view or with the wizard."""

from collections.abc import Collection, Mapping, Sequence
from math import inf

from hw.events import Button, Event, Fault, Tapped, Turned
from hw.rig import Colour, HardwareError, Rig
from hw.screen import Screen
from hw.sim.field import with_calibration
from hw.sites import ring_of
from magmaboard.app.session import Session
from magmaboard.errors import Refused
from magmaboard.lights.scene import Scene
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import Text, Who, Word, action, offer, one_of
from magmaboard.table import Activity
from magmaboard.workshop import places
from magmaboard.workshop.coverage import too_few_sensors, unsensed
from magmaboard.workshop.field_view import field_views
from magmaboard.workshop.findings import findings
from magmaboard.workshop.levels import Levels
from magmaboard.workshop.practice import WALKED, Practice
from magmaboard.workshop.progress import Progress
from magmaboard.workshop.progress_file import ProgressFile
from magmaboard.workshop.prompts import COLOURS, prompt
from magmaboard.workshop.steps import Knob, Review, WhichPiece
from magmaboard.workshop.wiring import Wiring, probe, reach_of
from magmaboard.workshop.wizard import Wizard


class Workshop(Activity):
    """Has the board while the game waits. It is its own ``Rig``, on which nothing happens as far as the table can see.

    ``practice`` stands in for a simulated board. With ``progress``, the wizard carries on from there.
    """

    has_own_rig = True

    def __init__(
        self, session: Session, practice: Practice | None, file: ProgressFile, progress: Progress | None = None
    ) -> None:
        super().__init__(session.table.context)
        self._session, self.practice, self.file = session, practice, file
        self.board = board = with_calibration(self.context.board) if practice else self.context.board
        self.levels = Levels(board)
        self.wizard: Wizard | None = None
        self._afresh: bool | None = None
        """How the running wizard was asked to begin."""
        self._answered: dict[int | None, tuple[str, str]] = {}
        """The running wizard's answers by question, so that a copy from a slow network or another phone is known."""
        self._filed = Wiring.of(board)
        self._reach = reach_of(board)
        self._colour: str | None = None
        self._led: int | None = None
        self._sent: Mapping[int, Colour] | None = None
        self._seen: object = None
        self._faults: dict[str, str] = {}
        self._controls: Json = {"down": [], "knob": 0, "tag": None}
        if progress:
            self.wizard = Wizard(board, self.levels, session.clock(), afresh=False)
            self.wizard.resume(progress)

    def scene(self) -> Scene:
        return Scene("offline", "The owner has the board in the workshop. Any game waits as it is.")

    def offers(self, viewer: Viewer) -> list[Json]:
        label = "Stop the wizard and leave the workshop" if self.wizard else "Leave the workshop"
        asking = {"ask": "Your answers are thrown away. The board file stays as it is."} if self.wizard else {}
        return [offer(label, "workshop", what="leave") | asking] * viewer.owner

    def open_rig(self) -> Rig:
        self._probed = self._driving
        self._rig = (self.practice or self._session).open_rig(
            probe(self.board, self._wiring, counting_knob=self._at_knob)
        )
        return self

    @property
    def _wiring(self) -> Wiring:
        return self.wizard.wiring if self.wizard else self._filed

    @property
    def _at_knob(self) -> bool:
        return self.wizard is not None and isinstance(self.wizard.step, Knob)

    @property
    def _driving(self) -> tuple[int, set[str], bool]:
        """What the probe depends on: the bytes to an LED, the tables that are driven in reverse, and the knob."""
        one_way = {channel.table for channel in self.levels.channels if not channel.inverts}
        return len(self._wiring.order), one_way & self._wiring.inverted, self._at_knob

    def _reopen(self) -> None:
        self._rig.close()
        self._sent = None
        try:
            self.open_rig()
        except HardwareError as error:
            self.levels.offline = str(error)

    def poll(self, now: float) -> list[Event]:
        events = self._rig.poll(now)
        for event in events:
            self.levels.feed(event)
            self._note(event)
        wizard = self.wizard
        moved = wizard is not None and (bool(events) or now >= wizard.due) and wizard.tick(now)
        changed = bool(events) or moved or now >= self.file.due
        if changed or self._sent is None:
            self.update(now)
        seen = self.practice and self.practice.bench.leds()
        if changed or seen != self._seen:
            self._seen = seen
            self._session.changed()
        return []

    @property
    def due(self) -> float:
        return min(self._rig.due, self.file.due, self.wizard.due if self.wizard else inf)

    has_display = False

    def play(self, tones: Sequence[tuple[int, int]], now: float) -> None:
        """Leave the buzzer silent."""

    def draw(self, screen: Screen, now: float) -> None:
        """Leave the display blank."""

    def fileno(self) -> int | None:
        return self._rig.fileno()

    def show(self, colours: Mapping[str, Colour], now: float) -> None:
        """Keep the game's lights off the board."""

    def watch(self, sites: Collection[str]) -> None:
        """Do nothing, since every reader is as likely as any other."""

    def close(self) -> None:
        self._rig.close()

    def wizard_at(self, question: int | None) -> Wizard:
        """Return the wizard, provided that it is still at the question that a tap answers."""
        if self.wizard is None:
            raise Refused("The wizard is not running. Press Start the wiring wizard.")
        if question != self.wizard.questions.number:
            raise Refused("The wizard has moved on since that tap. Read its question, and answer again.")
        return self.wizard

    def view(self, viewer: Viewer) -> Json | None:
        if not viewer.owner:
            return None
        wizard, board = self.wizard, self.board
        wiring = self._wiring
        sites = self._sites(wiring)
        names = {channel: site for site, channel in wiring.sensors.items()}
        fields = field_views(board, wiring, self.levels)
        return {
            "shape": board.shape,
            "places": places.in_order({*sites, *places.cells(board.shape, sites)}),
            "leds": wiring.leds,
            "unsensed": unsensed(board.shape, wiring, sites) if self._all_asked else [],
            "unplayable": self.unplayable,
            "reach": self._reach,
            "channels": [
                {
                    "label": channel.label,
                    "site": names.get(index),
                    "on": channel.on if wizard is None or channel.on is None else wizard.senses(index),
                    "tag": channel.tag,
                    "changes": channel.changes,
                    "flickers": channel.flickers,
                    **fields.get(index, {}),
                }
                for index, channel in enumerate(self.levels.channels)
                if channel.usable
            ],
            "controls": dict(self._controls),
            "test": {
                "colour": self._colour,
                "led": self._led,
                "site": wiring.strip.get(-1 if self._led is None else self._led),
            },
            "offline": self.levels.offline,
            "faults": [*self._faults.values(), *filter(None, [self.file.problem])],
            "wizard": wizard and _wizard_view(wizard),
            "practice": self.practice and self.practice.view(self._filed),
        }

    @property
    def unplayable(self) -> str | None:
        """A warning, if the board's file or the one that the wizard would save has too few sensors for a game."""
        wiring = self._wiring
        return too_few_sensors(self.board.shape, wiring, self._sites(wiring)) if self._all_asked else None

    @property
    def _all_asked(self) -> bool:
        """Whether a site without a sensor really has none, and is not just waiting for its question."""
        return self.wizard is None or isinstance(self.wizard.step, Review)

    def _sites(self, wiring: Wiring) -> set[str]:
        """Return the sites of this wiring and of the board file, all named from the player's side."""
        filed = places.names_after(self.board, self._filed.sites, wiring.seats).values()
        return {ring_of(site) or site for site in (*wiring.sites, *filed)}

    @action("begin", Who.OWNER)
    def _begin(self, afresh: bool = False) -> None:
        if self.wizard is None:
            self.wizard = Wizard(self.board, self.levels, self._session.clock(), afresh=afresh)
            self._afresh, self._answered, self._colour = afresh, {}, None
        elif afresh != self._afresh:
            raise Refused("The wizard is running already. Finish it, or press Stop wizard first.")

    @action("answer", Who.OWNER)
    def _answer(self, say: Text, value: Text = "", question: int | None = None) -> None:
        if self._answered.get(question) == (say, value):
            return
        wizard = self.wizard_at(question)
        try:
            wizard.answer(say, value, self._session.clock())
        finally:
            if wizard.questions.number != question:  # Even a refusal may have put the question anew.
                self._answered[question] = say, value

    @action("stop", Who.OWNER)
    def _stop(self) -> None:
        self.wizard = None

    @action("light", Who.OWNER)
    def _test(self, colour: Word | None = None, led: int | None = None) -> None:
        if not self._reach:
            raise Refused("This board's file has no [leds] table. Add one to test a strip.")
        if led not in (None, *range(self._reach)):
            raise Refused(f"There is no LED {led}. Use a whole number from 0 to {self._reach - 1}.")
        self._colour, self._led = colour and one_of("colour", colour, COLOURS), led

    def update(self, now: float) -> None:
        """Bring the simulated board, the lights and the wizard's file up to date."""
        if self.practice:
            self.practice.seats = self.wizard.wiring.seats if self.wizard else ()
            step = self.wizard and self.wizard.step
            self.practice.kind = step.kind if isinstance(step, WhichPiece) else WALKED
        if self._driving != self._probed:
            self._reopen()
        self._light(now)
        self.file.keep(self.wizard.progress() if self.wizard else None, self.practice, now)

    def end_wizard(self) -> str | None:
        """Forget the wizard for good. Return what went wrong if its file stays."""
        self.wizard = None
        self.file.keep(None, None, self._session.clock())
        return self.file.problem if self.file.due < inf else None

    def _light(self, now: float) -> None:
        """Light what the wizard asks about, or the LEDs that are being tested."""
        leds: Mapping[int, Colour] = {}
        if self.wizard:
            leds = prompt(self.wizard).leds
        elif self._colour:
            lit = range(self._reach) if self._led is None else [self._led]
            leds = dict.fromkeys(lit, self._filed.sent(COLOURS[self._colour]))
        if leds != self._sent:
            self._sent = leds
            self._rig.show({f"led.{led}": colour for led, colour in leds.items()}, now)

    def _note(self, event: Event) -> None:
        controls = self._controls
        match event:
            case Button(_, name, down):
                controls["down"] = [other for other in controls["down"] if other != name] + [name] * down
            case Turned(_, steps):
                controls["knob"] += steps
            case Tapped(_, tag):
                controls["tag"] = tag
            case Fault(_, part, problem):
                self._faults.pop(part, None)
                self._faults |= {part: problem} if problem else {}


def _wizard_view(wizard: Wizard) -> Json:
    asking = prompt(wizard)
    return {
        "question": wizard.questions.number,
        "stage": asking.stage,
        "words": asking.words,
        "news": wizard.questions.news,
        "site": asking.site,
        "answers": asking.answers,
        "back": len(wizard.questions.states) > 1,
        "progress": round(wizard.fraction_found, 3),
        "order": wizard.wiring.order,
        "findings": [finding._asdict() for finding in findings(wizard)],
    }
