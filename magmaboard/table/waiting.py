"""The table with no game open."""

from collections.abc import Callable

from magmaboard.lights.scene import Scene
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import Who, action, offer
from magmaboard.table.activity import Activity
from magmaboard.table.context import TableContext
from magmaboard.tracker import Touch

Begin = Callable[[bool], Activity]
"""Deals a game, given whether the LEDs must be able to lead it with no words."""


class Waiting(Activity):
    """Offers a new game, and an unfinished one if there is one. Neither is forced, and the old one stays saved."""

    def __init__(self, context: TableContext, fresh: Begin, unfinished: tuple[str, Activity] | None = None) -> None:
        super().__init__(context)
        self._fresh, self._unfinished = fresh, unfinished

    @property
    def unfinished(self) -> Activity | None:
        """The game that is offered."""
        return self._unfinished and self._unfinished[1]

    def scene(self) -> Scene:
        words = "Press Roll to deal a new game."
        if self._unfinished:
            words = f"{self._unfinished[0]} Press OK to resume it, or Roll to deal a new game."
        if on_page := {"ok", "roll"}.isdisjoint(self.context.board.buttons):
            words = "Deal a new game on the page."
            if self._unfinished:
                words = f"{self._unfinished[0]} Resume it on the page, or deal a new game."
        scene = Scene("idle", words, asks_for_ok=bool(self._unfinished) and not on_page)
        return scene.cue("starting", self.context.status_site)

    def touch(self, touch: Touch) -> None:
        self.context.poured |= touch.landed

    def press(self, button: str) -> None:
        if button == "ok" and self._unfinished:
            self._resume()
        elif button in ("ok", "roll"):
            self.successor = self._fresh(not self.context.has_display)

    def offers(self, viewer: Viewer) -> list[Json]:
        fresh = offer("Deal a new game", "deal", primary=not self._unfinished, button="roll")
        return [offer("Resume", "carry-on", primary=True, button="ok"), fresh] if self._unfinished else [fresh]

    @action("carry-on", Who.ANYONE)
    def _resume(self) -> None:
        self.successor = self._unfinished[1] if self._unfinished else self._fresh(False)

    @action("deal", Who.ANYONE)
    def _deal(self) -> None:
        self.successor = self._fresh(False)
