"""The part of a ``Play`` that says what the page shows."""

from typing import Generic

from magmaboard.model import HELP, Json, S, Viewer
from magmaboard.model.actions import Action, offer
from magmaboard.table.turn import Turn

_UNDO_WHEN_OVER = "This game is over. Take its last move back, and play on? Its result stays under Saved games."


class GamePage(Generic[S]):
    """Gives the view and the buttons that every game has. Each game adds its own."""

    def __init__(self, play: Turn[S]) -> None:
        self.play, self.hints, self.game = play, play.hints, play.game

    def view(self, viewer: Viewer) -> Json:
        """Return the game as plain data, with nothing that this viewer may not know."""
        game = self.game
        return {
            "id": game.id,
            "name": game.info.name,
            "view": game.info.view or game.info.name,
            "title": game.info.title,
            "over": game.state.over,
            "secret": game.info.has_secrets(game.state),
            "moves": list(game.moves),
            "taken_back": bool(game.notes.taken_back),
            "players": [seat.name for seat in game.seats],
            "lesson": game.lesson and game.lesson.title,
            "hints_used": sum(seat.hints for seat in game.seats),
        }

    def barred(self, viewer: Viewer) -> frozenset[int]:
        """Return the seats whose moves this viewer may not make, because of who has which seat."""
        return frozenset()

    def waits(self, viewer: Viewer) -> bool:
        """Whether this viewer must wait for another person's move. Anyone may mend a mistake."""
        game = self.game
        anyones = game.state.over or self.game.tracker.guide
        return not anyones and game.info.on_turn(game.state) in self.barred(viewer)

    def peek_at_board(self) -> Action | None:
        """Return the action that shows the player on turn a secret, in its answer's ``words``, if there is one."""
        return None

    def again_label(self) -> str:
        """Return the label of the button that follows a finished game."""
        game = self.game
        if game.lesson is None:
            return "Play again"
        return "Next lesson" if game.info.lesson_after(game.lesson) else "Play a whole game"

    def offers(self, viewer: Viewer) -> list[Json]:
        """Return the buttons to show."""
        tracker, over, seat, offers = self.game.tracker, self.game.state.over, self.game.seat, []
        if tracker.guide and not over and self.play.could_be_as_shown():
            offers.append(offer("They stand as shown", "as-shown", button="ok" * self.play.can_vouch))
        if tracker.asks_for_check:
            offers.append(offer("I have checked", "checked", button="ok"))
        if over:
            offers.append(offer(self.again_label(), "again", primary=True, button="roll"))
        if self.hints.available and not self.waits(viewer):
            offers.append(offer("Hint", "hint"))
        if self.play.undone() or not (tracker.errand or tracker.at_rest or over):
            offers.append(offer("Undo", "undo") | ({"ask": _UNDO_WHEN_OVER} if over else {}))
        if (tracker.at_rest or tracker.errand) and (redone := [*self.play.redone()]):
            offers.append(offer("Redo", "redo"))
            earlier = {"in_menu": "Another move that was taken back here"}
            offers += [offer(f"Redo {move}", "redo", move=move) | earlier for move in redone[1:]]
        if not (over or tracker.errand == "setup"):
            lay_out = offer("Lay the whole position out again", "lay-out")
            offers.append(lay_out if tracker.errand else lay_out | {"in_menu": "If the board and the page disagree"})
        if not (over or seat.computer or self.waits(viewer)):
            group = "Help" if len(self.game.seats) == 1 else f"Help for {seat.name}"
            number = self.game.info.on_turn(self.game.state)
            offers += [
                offer(label, "help", group=group, selected=level == seat.help, seat=number, level=level)
                for level, label in HELP.items()
            ]
        return offers
