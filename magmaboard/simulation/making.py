"""Makes a legal move at a simulated table, as careful hands would."""

from typing import Any, Protocol

from magmaboard.errors import Refused
from magmaboard.games.records import kind_of
from magmaboard.lights.scene import ALARMS
from magmaboard.simulated_board.verbs import ScriptTable, with_stand_ins
from rules.errors import RulesError


class _Table(ScriptTable, Protocol):
    """What else of a ``SimulatedTable`` is used here."""

    @property
    def status(self) -> str: ...
    @property
    def words(self) -> str: ...
    def do(self, *actions: str) -> object: ...
    def ask(self, do: str, **fields: Any) -> object: ...
    def settle(self) -> object: ...


def make(table: _Table, move: object) -> None:
    """Do all that the move takes, and raise ``Refused`` unless the board then has it."""
    _get_ready(table)
    play = table.play
    try:
        play.state.play(wanted := play.state.parse(str(move)))
    except RulesError as error:
        raise Refused(str(error)) from None
    before = len(play.moves)
    for step in with_stand_ins(table, kind_of(play).by_hand(table, wanted), presses_ok="ok" in table.board.buttons):
        if isinstance(step, str):
            table.do(step)
        else:
            table.ask(**step)
    if len(play.moves) != before + 1 or table.status in ALARMS:
        raise Refused(f"The board did not take {wanted}. It says: {table.words}")


def _get_ready(table: _Table) -> None:
    """Resume a game that is only offered, and lay out pieces that are asked for."""
    if table.status == "idle" and not table.play.state.over:
        table.ask("carry-on")
    if table.status == "setup" and table.play.arrangement():
        for lay in (False, True):  # Readers are slow to follow tags that change places in one instant.
            table.pieces.set_out(lay=lay)
            table.settle()
    if table.status not in ("ready", "over", "idle") and not table.play.tracker.at_rest:
        raise Refused(f"The pieces are not ready for a move. The board says: {table.words}")
