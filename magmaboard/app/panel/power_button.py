"""The power button, which must be held while the lights count down."""

from collections.abc import Callable
from math import ceil, inf

from hw.rig import Colour
from magmaboard.errors import Refused
from magmaboard.model.actions import Action
from magmaboard.table import Table

HOLD_MS, STEPS = 2000, 20
TOLD_MS = 5000
"""For this long after a brief press, the words say that the button must be held."""
WARNED_MS = 60_000
"""For this long after being told that moves would be lost, a player may shut down all the same."""
_AMBER: Colour = (255, 120, 0)


class PowerButton:
    """Shuts down through ``act``, which does an action as whoever holds the button."""

    def __init__(self, table: Table, act: Callable[[Action], object]) -> None:
        self._table, self._act = table, act
        self.steps_left = 0
        """How much of the countdown is left, or 0 if the button is not held."""
        self.due = inf
        self._loss_told: tuple[int, float] | None = None
        """The stamp and the time at which it was refused, because shutting down would lose moves."""

    def press(self, now: float) -> None:
        self.steps_left, self.due = STEPS, now + HOLD_MS / STEPS

    def release(self, now: float) -> None:
        if self.steps_left:
            self.steps_left, self.due = 0, now + TOLD_MS
            self._table.say_why_not("To shut down, hold Power for two seconds.", now)

    def cancel(self) -> None:
        if self.steps_left:
            self.steps_left, self.due = 0, inf

    def tick(self, now: float) -> None:
        if now >= self.due and not self.steps_left:
            self.due = inf
            self._table.say_why_not("", now)
        while now >= self.due:
            self.steps_left, self.due = self.steps_left - 1, self.due + HOLD_MS / STEPS
            if not self.steps_left:
                self.due = inf
                self._shut_down(now)

    def lights(self) -> dict[str, Colour]:
        """Return the countdown: every LED is lit, and they go out along the strip."""
        leds = self._table.context.board.leds
        sites = [*leds.index] if leds else []
        return dict.fromkeys(sites[: ceil(len(sites) * self.steps_left / STEPS)], _AMBER)

    def _shut_down(self, now: float) -> None:
        told, stamp = self._loss_told, self._table.stamp
        try:
            self._act({"do": "shut-down", "anyway": bool(told and told[0] == stamp and now < told[1] + WARNED_MS)})
        except Refused as error:
            self._loss_told = stamp, now
            self._table.say_why_not(f"{error} Hold Power again to shut down anyway.", now)
