"""Telling the companion what comes out of a real bag: by the pad, the page or the knob."""

from collections.abc import Sequence

from magmaboard.errors import Refused
from magmaboard.games.alchemy import words
from magmaboard.lights.scene import Scene
from magmaboard.model import Seat
from rules.alchemy import Alchemy, Claim, Draw, NoClaim
from rules.alchemy.bag import OBJECTIVE_SIZE

Choice = str | int | NoClaim
"""A piece, the seat of a player who claims the win, or that nobody does."""

_DIAL_SQUARES = ("a1", "b1", "c1")


class RealBag:
    """Gathers choices into entries of the record. A claim takes four: the seat, and then its three pieces."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self._seats = seats
        self.claimant: int | None = None
        self.shown: tuple[str, ...] = ()
        self.dialled: Choice | None = None
        """What the knob points at, once it has been turned."""
        self.news = ""
        """Why the last choice at the board came to nothing."""

    @property
    def busy(self) -> bool:
        """Whether an entry is part made."""
        return self.claimant is not None or self.dialled is not None

    def reset(self) -> None:
        """Drop whatever is part made."""
        self.claimant, self.shown, self.dialled, self.news = None, (), None, ""

    def pieces(self, state: Alchemy) -> dict[str, int]:
        """Return how many there may be of each piece, if one is awaited."""
        if self.claimant is None and state.waiting != "draw":
            return {}
        return {piece: left - self.shown.count(piece) for piece, left in state.unseen().items()}

    def turn(self, state: Alchemy, steps: int) -> None:
        """Move the knob's pointer round everything that could be entered now."""
        choices: list[Choice] = [piece for piece, left in self.pieces(state).items() if left]
        if self.claimant is None:
            choices += [*state.claimants(), *([NoClaim()] if state.waiting == "claim" else [])]
        if choices and steps:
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
            self.claimant, self.shown = choice, ()
            return None
        if self.claimant is None:
            return str(Draw(choice))
        self.shown += (choice,)
        if len(self.shown) < OBJECTIVE_SIZE:
            return None
        claim = Claim(self.claimant, self.shown)
        self.reset()
        return str(claim)

    def decorate(self, scene: Scene) -> None:
        """Say what is awaited. The knob's piece is shown in its colour, on as many squares as it has pips."""
        if self.claimant:
            name = self._seats[self.claimant - 1].name
            scene.words = f"{name} claims the win: enter secret piece {len(self.shown) + 1} of {OBJECTIVE_SIZE}."
            scene.cue("choice", f"seat.{self.claimant}")
        if isinstance(dialled := self.dialled, str):
            scene.words = f"Press OK to enter the {words.piece(dialled)}, or turn the knob on."
            for square in _DIAL_SQUARES[: int(dialled[1])]:
                scene.cues[square], scene.tints[square] = ["sample"], dialled[0]
        elif isinstance(dialled, int):
            scene.words = f"Press OK if {self._seats[dialled - 1].name} claims the win, or turn the knob on."
            scene.cue("sample", f"seat.{dialled}")
        elif dialled:
            scene.words = "Press OK if nobody claims the win, or turn the knob on."
            scene.cue("sample", [f"seat.{seat}" for seat in range(1, len(self._seats) + 1)])
        if self.news:
            scene.words = f"{self.news} {scene.words}"
