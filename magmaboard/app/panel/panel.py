"""The board's own display and buzzer, and the controls that belong to them and not to the game."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from hw.events import Button, Event, Offline, Tapped, Turned
from hw.rig import Rig
from hw.screen import Screen
from magmaboard.app.panel import screens
from magmaboard.app.panel.menu import Menu
from magmaboard.app.panel.power_button import PowerButton
from magmaboard.app.panel.sleep import Sleep
from magmaboard.app.panel.sounds import Sounds
from magmaboard.app.panel.tunes import Tune
from magmaboard.errors import Refused, Unusable
from magmaboard.lights.scene import Scene
from magmaboard.model import AT_THE_BOARD, IllegalRecord, Json, Viewer
from magmaboard.model.actions import Action
from magmaboard.table import Table
from rules.errors import RulesError

if TYPE_CHECKING:
    from magmaboard.app.session import Session

HOLD_MS = 600
"""Undo held for this long opens the menu, and Hint shows a secret."""
MENU_MS = 60_000
"""A menu that is left alone for this long closes."""
PAGE_MS, MOST_PAGES = 3500, 40
"""Words that need several screens show each for this long, and go round until so many have been shown."""

_MEANT_FOR_PEOPLE = (Refused, Unusable, IllegalRecord, RulesError)


class Panel:
    """Shows the game on the display, plays its sounds, and runs the menu, with the rights of whoever works it."""

    def __init__(self, table: Table, session: "Session") -> None:
        self._table, self._session, self._sounds = table, session, Sounds(table)
        self.preferences = session.preferences
        self._sender = AT_THE_BOARD
        """Who last pressed or turned anything."""
        self.sleep, self.power = Sleep(table, self.preferences, session.clock()), PowerButton(table, self._do)
        self.due = inf
        """When the display next changes by itself."""
        self.tune: tuple[int, Tune] = 0, ()
        """How many tunes there have been, muted or not, and the last."""
        self.secret: str | None = None
        """The words of the secret that is on the display."""
        self._menu: Menu | None = None
        self._held: Button | None = None
        """A button that the game has not heard of yet, since holding it would mean something else."""
        self._taken: set[str] = set()
        """The buttons whose release is not the game's either."""
        self._now = self._used = self._written = 0.0
        self._words: tuple[list[str], str] | None = None
        self._pages: list[Screen] = []

    def sort(self, event: Event, sender: Viewer, now: float) -> list[Event]:
        """Take the controls that are meant for the panel, and return the events that are the game's."""
        self._now = now
        if isinstance(event, Offline):
            self.power.cancel()  # Its release would not be heard.
        if isinstance(event, Button) and not event.down:
            return self._released(event)
        if isinstance(event, Button | Turned | Tapped) and self.wake(now) and isinstance(event, Button):
            self._taken.add(event.name)
            return []
        if isinstance(event, Button | Turned) and sender != self._sender:
            # Nobody may finish, with their own rights, what somebody else has begun.
            self._sender, self._menu, self._held, self.due = sender, None, None, now
            self.power.cancel()
        if isinstance(event, Button) and self._pressed(event):
            self._taken.add(event.name)
        elif not (isinstance(event, Turned) and self._turned(event.steps)):
            return [event]
        self._used, self.due = now, now
        return []

    def wake(self, now: float) -> bool:
        """Note that somebody is there, and return whether the board was asleep."""
        level = self.sleep.level(now)
        self.sleep.stir(now)
        self.due = now if level < 1 else self.due
        return not level

    def _pressed(self, button: Button) -> bool:
        play = self._table.play
        if button.name == "power":
            self._menu = None
            self.power.press(self._now)
        elif self._menu and button.name in ("ok", "undo"):
            self._work(self._menu, self._menu.choose if button.name == "ok" else self._menu.back)
        elif self._table.context.has_display and (
            (button.name == "undo" and self._table.context.board.has_encoder)
            or (button.name == "hint" and play and play.page.peek_at_board())
        ):
            self._menu, self._held = None, self._held or button
            return self._held is button
        else:
            self._menu, self.due = None, self._now
            return False
        return True

    def _released(self, button: Button) -> list[Event]:
        if button.name not in self._taken:
            return [button]
        self._taken.remove(button.name)
        if button.name == "power":
            self.power.release(self._now)
        self.secret, self.due = None if button.name == "hint" else self.secret, self._now
        if self._held and self._held.name == button.name:
            self._held = None
            return [Button(button.at, button.name), button]
        return []

    def _turned(self, steps: int) -> bool:
        table = self._table
        if self._menu:
            self._menu.turn(steps)
        # OK is the knob's own push, so in the middle of a move a nudge must not take it for the menu.
        elif table.context.has_display and not table.busy_with.uses_knob and table.scene.status != "moving":
            self._open_menu()
        return self._menu is not None

    def _open_menu(self) -> None:
        self._menu, self._used = Menu(self._table, self._session, self._sender, self._do), self._now

    def _work(self, menu: Menu, control: Callable[[], None]) -> None:
        try:
            control()
        except _MEANT_FOR_PEOPLE as error:
            menu.show(str(error))
        self._menu = None if menu.closed else menu

    def _do(self, action: Action) -> Json | None:
        return self._session.act(self._sender, {**action, "at": self._table.stamp})

    def tick(self, now: float, *, has_display: bool) -> None:
        """Act on a button that has been held for long enough, and close a menu that is forgotten or cannot be seen."""
        if has_display != self._table.context.has_display:
            self._table.context.has_display, self.due = has_display, now
        if now < self.due:
            return
        self._now, play = now, self._table.play
        self.power.tick(now)
        if now >= self._used + MENU_MS or not has_display:
            self._menu = None
        if self._held and now >= self._used + HOLD_MS:
            held, self._held = self._held, None
            if held.name == "undo":
                self._open_menu()
            elif play and (peek := play.page.peek_at_board()):
                try:
                    self.secret = (self._do(peek) or {})["words"]
                except Refused as error:
                    self.secret = str(error)

    def show(self, rig: Rig, scene: Scene, moves: tuple[str, ...], now: float) -> None:
        """Bring the buzzer and the display up to date, given the scene that is shown and the moves accepted."""
        if self._table.last_touch > self._used:
            self._menu = None
        if tune := self._sounds.due(scene, moves):
            self.tune = self.tune[0] + 1, tune
            if self.preferences.sound:
                rig.play(tune, now)
        self.due = self._used + HOLD_MS if self._held else self._used + MENU_MS if self._menu else inf
        self.due = min(self.due, self.sleep.due(now), self.power.due)
        if not self._table.context.has_display:
            return
        if not self.sleep.level(now):
            rig.draw(Screen(), now)
        elif self.power.steps_left:
            rig.draw(screens.pages([], "Keep holding Power to shut down.")[0], now)
        elif self.secret:
            rig.draw(screens.pages([], self.secret)[0], now)
        elif self._menu:
            rig.draw(self._menu.screen(), now)
        else:
            rig.draw(self._page_of_words(scene, now), now)

    def _page_of_words(self, scene: Scene, now: float) -> Screen:
        table = self._table
        words = [] if scene.status in ("setup", "offline") else table.busy_with.facts(), scene.words
        if words != self._words:
            self._words, self._written = words, now
            self._pages = screens.pages(*words, self._footer(scene))
        # Counted by the sum that sets ``due``. A difference can round down, and leave the same page due for ever.
        number = sum(now >= self._written + page * PAGE_MS for page in range(1, MOST_PAGES + 1))
        if len(self._pages) == 1 or number == MOST_PAGES:
            return self._pages[0]
        self.due = min(self.due, self._written + (number + 1) * PAGE_MS)
        return self._pages[number % len(self._pages)]

    def _footer(self, scene: Scene) -> str:
        table = self._table
        if table.games_at_risk and table.context.board.has_encoder:
            return "Disk warning in menu"
        if table.play and table.play.page.peek_at_board() and scene.status == "ready":
            return "Hold Hint: objective"
        if not table.context.board.has_encoder or scene.status == "moving":
            return ""
        return "Hold Undo: menu" if table.busy_with.uses_knob else "Turn the knob: menu"
