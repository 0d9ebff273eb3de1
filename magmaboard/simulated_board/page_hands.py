"""A person's drags and taps on the page, as hands on the simulated board."""

from typing import Annotated

from pydantic import Field

from magmaboard.model import Viewer
from magmaboard.model.actions import Action, Text, Word, action, handlers, one_of
from magmaboard.simulated_board.pace import PacedBench
from magmaboard.simulated_board.pieces import Pieces

_Source = Annotated[Text | None, Field(alias="from")]


class PageHands:
    """Moves magnets and works controls. The companion learns of that through its sensors alone."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces

    def do(self, viewer: Viewer, name: str, fields: Action) -> None:
        """Do the action of this name, as soon as a hand could."""
        if isinstance(self._pieces.bench, PacedBench):
            self._pieces.bench.begin(name)
        handlers(self)[name].run(fields, viewer)

    @action("lift")
    def _lift(self, site: Text) -> None:
        self._pieces.lift(site, self._pieces.surplus(site))

    @action("place")
    def _place(self, site: Text, source: _Source = None, kind: Text | None = None) -> None:
        self._pieces.place(site, source, kind)

    @action("away")
    def _away(self, source: _Source = None) -> None:
        self._pieces.away(source)

    @action("tap")
    def _tap(self, kind: Text | None = None) -> None:
        self._pieces.tap(kind)

    @action("set-out")
    def _set_out(self) -> None:
        self._pieces.set_out(lay=True)

    @action("turn")
    def _turn(self, steps: Annotated[int, Field(ge=-100, le=100)]) -> None:
        self._pieces.bench.turn(steps)

    @action("unplug")
    def _unplug(self) -> None:
        self._pieces.bench.unplug()

    @action("replug")
    def _replug(self) -> None:
        self._pieces.bench.replug()

    @action("press")
    def _press(self, button: Word) -> None:
        self._hold(button)
        self._release(button)

    @action("hold")
    def _hold(self, button: Word) -> None:
        self._pieces.bench.press(one_of("button", button, self._pieces.bench.board.buttons or ["ok"]))

    @action("release")
    def _release(self, button: Word) -> None:
        self._pieces.bench.release(one_of("button", button, self._pieces.bench.board.buttons or ["ok"]))
