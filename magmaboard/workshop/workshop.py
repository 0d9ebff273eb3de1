"""Borrows a board from its game, and lends it to the live view or the wizard."""

from collections.abc import Callable, Collection, Mapping
from math import inf
from typing import TYPE_CHECKING

from hw.board import Board
from hw.events import Button, Event, Fault, Tapped, Turned
from hw.rig import Colour, Rig
from hw.sites import ring_of
from magmaboard.errors import Refused
from magmaboard.model.types import Json
from magmaboard.table.activity import Action
from magmaboard.workshop import places
from magmaboard.workshop.findings import findings
from magmaboard.workshop.levels import Levels
from magmaboard.workshop.prompts import COLOURS, prompt
from magmaboard.workshop.wiring import Wiring, probe
from magmaboard.workshop.wizard import Wizard
from rules.setup import choice, number, text

if TYPE_CHECKING:
    from magmaboard.workshop.practice import Practice


class Workshop:
    """To the companion it is a ``Rig`` on which nothing happens, so the game waits as it is.

    ``rig`` is open on the board's ``probe``, and ``practice`` is what it is open on if the board is simulated.
    """

    def __init__(self, board: Board, rig: Rig, practice: "Practice | None", changed: Callable[[], None]) -> None:
        self.board, self.practice = board, practice
        self.levels = Levels(board)
        self.wizard: Wizard | None = None
        self._rig, self._changed, self._filed = rig, changed, Wiring.of(board)
        self._reach = len(strip.sites) if (strip := probe(board).leds) else 0
        self._colour: str | None = None
        self._led: int | None = None
        self._sent: Mapping[int, Colour] | None = None
        self._seen: object = None
        self._faults: dict[str, str] = {}
        self._controls: Json = {"down": [], "knob": 0, "tag": None}

    def poll(self, now: float) -> list[Event]:
        events = self._rig.poll(now)
        for event in events:
            self.levels.feed(event)
            self._note(event)
        wizard = self.wizard
        moved = wizard is not None and (bool(events) or now >= wizard.due) and wizard.tick(now)
        if events or moved or self._sent is None:
            self._light(now)
        seen = self.practice and self.practice.bench.leds()
        if events or moved or seen != self._seen:
            self._seen = seen
            self._changed()
        return []

    @property
    def due(self) -> float:
        return min(self._rig.due, self.wizard.due if self.wizard else inf)

    def fileno(self) -> int | None:
        return self._rig.fileno()

    def show(self, colours: Mapping[str, Colour], now: float) -> None:
        """The game's lights stay off the board."""

    def watch(self, sites: Collection[str]) -> None:
        """Every reader is as likely as any other."""

    def close(self) -> None:
        self._rig.close()

    def act(self, action: Action, now: float) -> None:
        """Do what the owner's page asks. Raises ``Refused`` or ``BadSetup``."""
        what = choice(action, "what", ("light", "begin", "answer", "stop", "carry", "tile", "mend"))
        if what == "light":
            self._test(action)
        elif what == "begin":
            self._begin(action, now)
        elif what == "answer":
            self.asked(action).answer(text(action, "say", "back"), text(action, "value", "c3", ""), now)
        elif what == "stop":
            self.wizard = None
        elif self.practice is None:
            raise Refused("This board is real, so its pieces are moved by hand.")
        elif what == "carry":
            self.practice.carry(text(action, "site", "c3", "") or None)
        elif what == "tile":
            self.practice.lay_tile(text(action, "site", "c3"), number(action, "sides", 0, 5))
        else:
            self.practice.mend()
        self._light(now)

    def asked(self, action: Action) -> Wizard:
        """The wizard, provided that it is still at the question that this action answers."""
        if self.wizard is None or action.get("question") != self.wizard.number:
            raise Refused("The wizard has moved on since that tap. Read its question, and answer again.")
        return self.wizard

    def view(self) -> Json:
        """Everything that the owner's page draws."""
        wizard, board = self.wizard, self.board
        wiring = wizard.wiring if wizard else self._filed
        sites = {ring_of(site) or site for site in (*wiring.sites, *self._filed.sites)}
        names = {channel: site for site, channel in wiring.sensors.items()}
        return {
            "shape": board.shape,
            "places": places.in_order({*sites, *places.cells(board.shape, sites)}),
            "leds": wiring.leds,
            "reach": self._reach,
            "channels": [
                {
                    "label": channel.label,
                    "site": names.get(index),
                    "on": channel.on if wizard is None or channel.on is None else wizard.senses(index),
                    "tag": channel.tag,
                    "changes": channel.changes,
                    "flickers": channel.flickers,
                }
                for index, channel in enumerate(self.levels.channels)
            ],
            "controls": dict(self._controls),
            "test": {"colour": self._colour, "led": self._led},
            "offline": self.levels.offline,
            "faults": list(self._faults.values()),
            "wizard": wizard and _wizard_view(wizard),
            "practice": self.practice and self.practice.view(),
        }

    def _begin(self, action: Action, now: float) -> None:
        if self.wizard:
            raise Refused("The wizard is running already. Finish it or stop it first.")
        self.wizard, self._colour = Wizard(self.board, self.levels, now, afresh=bool(action.get("afresh"))), None

    def _test(self, action: Action) -> None:
        if not self._reach:
            raise Refused("This board's file has no [leds].")
        colour = None if action.get("colour") is None else choice(action, "colour", COLOURS)
        self._led = None if action.get("led") is None else number(action, "led", 0, self._reach - 1)
        self._colour = colour

    def _light(self, now: float) -> None:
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
        "question": wizard.number,
        "stage": asking.stage,
        "words": asking.words,
        "news": wizard.news,
        "site": asking.site,
        "answers": asking.answers,
        "back": wizard.can_go_back,
        "progress": round(wizard.progress, 3),
        "order": wizard.wiring.order,
        "findings": [finding._asdict() for finding in findings(wizard)],
    }
