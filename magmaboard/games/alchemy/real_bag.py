"""Telling the companion what comes out of a real bag: by the pad, the page or the knob."""

from collections.abc import Sequence

from magmaboard.errors import Refused
from magmaboard.games.alchemy import words
from magmaboard.games.alchemy.notes import AlchemyNotes
from magmaboard.lights.scene import Scene
from magmaboard.model import Seat
from rules.alchemy import Alchemy, Claim, Draw, NoClaim
from rules.alchemy.bag import OBJECTIVE_SIZE

Choice = str | int | NoClaim
"""A piece, the seat of a player who claims the win, or that nobody does."""

_DIAL_SQUARES = ("a1", "b1", "c1")


class RealBag:
    """Gathers choices into entries of the record. A claim takes four: the seat, and then its three pieces."""

    def __init__(self, seats: Sequence[Seat], notes: AlchemyNotes) -> None:
        self._seats, self._notes = seats, notes
        self.correcting = False
        """Whether the next piece takes the place of the last one that was entered."""
        self.dialled: Choice | None = None
        """What the knob points at, once it has been turned."""
        self.news = ""
        """Why the last choice at the board came to nothing."""

    @property
    def busy(self) -> bool:
        """Whether an entry is part made."""
        return self._notes.claimant is not None or self.dialled is not None or self.correcting

    def reset(self) -> None:
        """Drop whatever is part made."""
        self._notes.claimant, self._notes.shown, self.dialled, self.news = None, (), None, ""
        self.correcting = False

    def pieces(self, state: Alchemy) -> dict[str, int]:
        """Return how many there may be of each piece, if one is awaited."""
        if self._notes.claimant is None and state.waiting != "draw" and not self.correcting:
            return {}
        return {piece: left - self._notes.shown.count(piece) for piece, left in state.unseen().items()}

    def choices(self, state: Alchemy) -> list[Choice]:
        """Return everything that could be entered now, in the order of the knob."""
        choices: list[Choice] = [piece for piece, left in self.pieces(state).items() if left]
        if self._notes.claimant is None:
            choices += [*state.claimants(), *([NoClaim()] if state.waiting == "claim" else [])]
        return choices

    def turn(self, state: Alchemy, steps: int) -> None:
        """Move the knob's pointer round the choices."""
        if (choices := self.choices(state)) and steps:
            at = choices.index(self.dialled) if self.dialled in choices else -(steps > 0)
            self.dialled, self.news = choices[(at + steps) % len(choices)], ""

    def choose(self, state: Alchemy, choice: Choice) -> str | None:
        """Take in a choice, and return the entry of the record that it completes, if any."""
        self.dialled, self.news = None, ""
        if isinstance(choice, NoClaim):
            return str(choice)
        if isinstance(choice, int):
            if choice not in state.claimants():
                raise Refused(f"{self._seats[choice - 1].name} cannot have won: it takes {OBJECTIVE_SIZE} towers.")
            self._notes.claimant, self._notes.shown = choice, ()
            return None
        if self._notes.claimant is None:
            return str(Draw(choice))
        self._notes.shown += (choice,)
        if len(self._notes.shown) < OBJECTIVE_SIZE:
            return None
        claim = Claim(self._notes.claimant, self._notes.shown)
        self.reset()
        return str(claim)

    def decorate(self, scene: Scene) -> None:
        """Say what is awaited. The knob's piece is shown in its colour, on as many squares as it has pips."""
        if self._notes.claimant:
            name = self._seats[self._notes.claimant - 1].name
            scene.afresh(f"{name} claims the win: enter secret piece {len(self._notes.shown) + 1} of {OBJECTIVE_SIZE}.")
            scene.cue("choice", f"seat.{self._notes.claimant}")
        if self.correcting:
            scene.afresh("Enter the piece that was really drawn last.")
        if isinstance(dialled := self.dialled, str):
            scene.afresh().ask_ok(f"Press OK to enter the {words.piece(dialled)}, or turn the knob on.")
            for square in _DIAL_SQUARES[: int(dialled[1])]:
                scene.cues[square], scene.tints[square] = ("sample",), dialled[0]
        elif isinstance(dialled, int):
            scene.afresh().ask_ok(f"Press OK if {self._seats[dialled - 1].name} claims the win, or turn the knob on.")
            scene.cue("sample", f"seat.{dialled}")
        elif dialled:
            scene.afresh().ask_ok("Press OK if nobody claims the win, or turn the knob on.")
            scene.cue("sample", [f"seat.{seat}" for seat in range(1, len(self._seats) + 1)])
        if self.news:
            scene.words = f"{self.news} {scene.words}"
