"""The turn of a game of one's own: choosing between moves that are handled alike, and setting up."""

from collections.abc import Sequence

from magmaboard.errors import Refused
from magmaboard.games.own.hints import OwnHints
from magmaboard.games.own.reader import OwnReader
from magmaboard.games.own.rules import Position
from magmaboard.model import listed
from magmaboard.model.actions import Who, action, one_of
from magmaboard.table import Play
from magmaboard.tracker import Touch
from magmaboard.tracker.routes import Route


class OwnPlay(Play[Position]):
    """Takes a choice from the page, or from the knob and OK."""

    reader: OwnReader

    def __init__(self, reader: OwnReader, hints: OwnHints) -> None:
        super().__init__(reader, hints)
        self._dialled = self.game.line, 0

    @property
    def choices(self) -> Sequence[Route]:
        """The moves that the hands have made all that they can of. At rest, those are the ones that touch no piece."""
        tracker = self.tracker
        if tracker.at_rest:
            return [route for route in self.reader.routes(self.game.line) if not route.begins]
        return tracker.partly.note.choices if tracker.partly and not tracker.guide else ()

    @property
    def dialled(self) -> Route | None:
        """The choice that OK takes. There is none while a move by hand is open too, so that no slip of OK passes."""
        choices, line = self.choices, self.game.line
        by_hand = self.tracker.at_rest and any(one.is_plain for one in self.reader.routes(line))
        clicks = self._dialled[1] if self._dialled[0] is line else 0
        return choices[clicks % len(choices)] if choices and not by_hand else None

    def label(self, choice: Route) -> str:
        """Return what tells a choice from the others: the piece that it brings if that does, and else its notation."""
        choices = self.choices
        brings = [listed([self.reader.kind.piece_name(kind) for kind in route.arrivals.values()]) for route in choices]
        if not all(brings) or len(set(brings)) < len(brings):
            return str(choice.move)
        # Every queen, rook and knight on offer is white, and a phone has no room to say so four times.
        shared = set.intersection(*(set(one.split()) for one in brings))
        words = [word for word in brings[choices.index(choice)].split() if word not in shared]
        return " ".join(words) or str(choice.move)

    @property
    def uses_knob(self) -> bool:
        return self.dialled is not None and len(self.choices) > 1

    def dial(self, steps: int) -> None:
        if dialled := self.dialled:
            self._dialled = self.game.line, self.choices.index(dialled) + steps

    def press(self, button: str) -> None:
        if button == "ok" and (dialled := self.dialled):
            self._choose(dialled.move)
        else:
            super().press(button)

    @action("choose", Who.ON_TURN)
    def _choose(self, move: str) -> None:
        if not self.choices:
            raise Refused("There is nothing to choose now. Make the move with the pieces first.")
        self.reread(one_of("move", move, [route.move for route in self.choices]))

    def touch(self, touch: Touch) -> None:
        """Trust a piece that is put on a square of a start which is always the same. Players know that by heart."""
        tracker, rules = self.tracker, self.state.rules
        usual = tracker.errand == "setup" and self.game.line.before is None and not rules.is_random
        if usual and touch.landed and not (touch.kind and self.reader.kind_of_tag(touch.kind)) and not tracker.held():
            touch = touch._replace(kind=tracker.layout.get(touch.place))
        super().touch(touch)

    @property
    def can_vouch(self) -> bool:
        return self.tracker.errand in ("setup", "unsure") and self.could_be_as_shown()
