"""The part of a ``Play`` that takes the touches, the controls and the actions that change the game."""

from collections.abc import Collection, Sequence
from typing import Generic

from magmaboard.errors import Refused
from magmaboard.model import Line, S
from magmaboard.model.actions import Who, action, one_of
from magmaboard.table.activity import Activity
from magmaboard.table.hints import Hints
from magmaboard.table.occupancy import Restore, Touch
from magmaboard.tracker import STRANGER


class Turn(Generic[S]):
    """Passes the players' input to the follower. As it stands it suits a game whose moves the sensors see whole.

    A method with no docstring here does as the ``Activity`` method of its name says.
    """

    borrower: Activity | None = None
    """An activity of the game's own that has the board for now, such as laying tiles."""
    uses_knob = False

    def __init__(self, hints: Hints[S]) -> None:
        self.hints, self.follower, self.game, self.reader = hints, hints.follower, hints.game, hints.follower.reader

    def touch(self, touch: Touch) -> None:
        self.follower.touch(touch)

    def checkpoint(self) -> Restore:
        restore_follower, presses = self.follower.checkpoint(), self.hints.presses

        def restore() -> None:
            restore_follower()
            self.hints.presses = max(self.hints.presses, presses)

        return restore

    def drop_checkpoints(self) -> None:
        """Forget any checkpoints of its own, because something other than a touch has changed the game."""

    def moved(self, before: Line[S]) -> None:
        """Take note that the game has left this line: onward, back, or for an amended move."""

    def catch_up(self, missed: Sequence[Touch]) -> None:
        self.follower.catch_up(missed)

    @property
    def pressed_early(self) -> bool:
        """Whether the latest press came while the hand that ended the last turn was still carrying its piece."""
        return False

    def press(self, button: str) -> None:
        if button == "ok":
            self.vouch()
        elif button == "undo":
            self.undo()
        elif button == "hint":
            self.hints.press()

    def dial(self, steps: int) -> None:
        pass

    def tap(self, tag: str) -> None:
        if (kind := self.tapped_kind(tag)) != STRANGER:
            self.follower.tap(kind)

    def tapped_kind(self, tag: str) -> str:
        """Return the kind, in this game, of the piece that has a tag."""
        return self.reader.kind_of_tag(self.game.context.tags.get(tag, STRANGER))

    def unseen(self, sites: Collection[str], asked: Touch | None) -> Touch | None:
        """Return the touch that OK stands for on these blind sites, given the one that the lights ask for there."""
        return asked

    @property
    def moment(self) -> object:
        return self.game.line

    @property
    def can_vouch(self) -> bool:
        """Whether OK would settle a muddle."""
        return self.follower.tracker.errand == "unsure" and self.follower.could_be_as_shown()

    @action("checked", Who.ANYONE)
    def vouch(self) -> None:
        """Take the player's word that the pieces in doubt stand as the words say."""
        if self.can_vouch:
            self.settle()
        elif self.follower.to_check and not self.follower.tracker.guide:
            self.follower.clear_check()

    def settle(self) -> None:
        """Take it that the pieces stand as the game has them."""
        self.follower.settle()

    def undone(self) -> Line[S] | None:
        """Return where the undo button leads, if anywhere."""
        return self.game.line.before if self.game.takebacks else None

    def undo(self) -> None:
        """Lead the hands back: out of a move that is part made, or else out of the last one."""
        errand, game = self.follower.tracker.errand, self.game
        between_moves = self.follower.tracker.at_rest or game.state.over
        if between_moves or errand in ("undo", "redo") or (errand == "setup" and game.line.before):
            if line := self.undone():
                self.follower.lead("undo", line)
        elif not errand:
            self.follower.lead("undo")

    @action("undo", Who.ANYONE)
    def _undo_or_refuse(self) -> None:
        if not (self.game.takebacks or self.undone()) and self.follower.tracker.at_rest:
            raise Refused("Takebacks are off in this game. Allow them when you start the next one.")
        self.undo()

    def redone(self) -> dict[str, Line[S]]:
        """Return where Redo can lead, by the first move on the way there. What was taken back last comes first."""
        return {str(line.move): line for line in self.game.made_again(self.game.line)}

    def redo(self, line: Line[S]) -> None:
        """Lead the hands through moves that were taken back."""
        self.follower.lead("redo", line)

    @action("redo", Who.ANYONE)
    def _redo_or_refuse(self, move: str | None = None) -> None:
        if not (lines := self.redone()):
            raise Refused("No move has been taken back here, so there is none to make again.")
        self.redo(lines[one_of("move", move or next(iter(lines)), lines)])

    @action("as-shown", Who.ON_TURN)
    def _as_shown(self) -> None:
        if not self.follower.could_be_as_shown():
            raise Refused("The sensors say otherwise. Follow the lights.")
        self.settle()

    @action("lay-out", Who.ON_TURN)
    def lay_out(self) -> None:
        """Lead the hands through setting the whole position out again."""
        self.follower.lead("setup")

    @action("sort-out", Who.ON_TURN)
    def _sort_out(self) -> None:
        self.follower.lead("unsure")
