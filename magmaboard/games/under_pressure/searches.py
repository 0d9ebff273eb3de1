"""The game's searches. They run in the worker, so the advisor and NumPy are imported only inside them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from magmaboard.games.review import Loss, Review
from magmaboard.games.under_pressure import words
from magmaboard.games.under_pressure.progress import Progress
from magmaboard.model import Json, count
from magmaboard.table import KeepGoing
from rules.under_pressure import Move, Roll, Rotate, UnderPressure


class Advice(NamedTuple):
    """The advised move, with ``None`` for "roll the die", and the outlook if advice is followed from then on."""

    state: UnderPressure
    move: Move | None
    chance: float
    exact: bool
    turns: float | None

    @property
    def move_words(self) -> str:
        move = self.move
        if isinstance(move, Rotate):
            return f"Rotate the tile on {move.tile} {words.sides(move.steps)}."
        if isinstance(move, Roll):
            block = f"and put {words.put(move.block)}" if move.block else "with no block"
            return f"Go {move.direction(self.state.spinner)}, {block}."
        return "Roll the die."

    @property
    def outlook(self) -> str:
        """The chance of a full eruption, called an estimate where it is one."""
        if self.exact:
            return "That is a full eruption." if self.chance else "A full eruption is out of reach."
        turns = f", in about {count(round(self.turns), 'turn')}" if self.turns else ""
        return f"Estimated chance of a full eruption: {self.chance:.1%}{turns}."

    def as_data(self) -> Json:
        """Return it as the command line and the page show it."""
        return {
            "move": str(self.move or "roll"),
            "chance": round(self.chance, 4),
            "estimate": not self.exact,
            "turns": self.turns and round(self.turns, 1),
            "words": f"{self.move_words} {self.outlook}",
        }


def is_followed(state: UnderPressure, move: Move | None, progress: Progress) -> bool:
    """Whether the spinner and the block, or the tile, are as a move has them."""
    if isinstance(move, Roll):
        chosen = progress.way and progress.way.direction
        return (chosen, progress.block) == (move.direction(state.spinner), move.block)
    return move is not None and move == progress.rotation


def find_advice(
    keep_going: KeepGoing | None, state: UnderPressure, die: int | None, level: str = "strong", seed: int = 0
) -> Iterator[Advice]:
    """Find how to play a roll, or without one whether to rotate a tile."""
    from rules.under_pressure.advisor import advise

    advice = advise(state, die, level=level, seed=seed, keep_going=keep_going)
    yield Advice(state, advice.move, advice.chance, advice.exact, advice.turns)


def review(keep_going: KeepGoing, states: Sequence[UnderPressure], moves: Sequence[Move]) -> Iterator[Review]:
    """Judge each turn of a finished game, given its roll, by the gauge's steps and the turns that it lost."""
    from rules.under_pressure.advisor.advice import regret

    losses = []
    for number, (state, move) in enumerate(zip(states, moves, strict=False), 1):
        if not keep_going():
            return
        preferred, steps, turns = regret(state, move)
        if steps >= 0.5:
            cost = f"Cost {count(round(steps), 'step')} of the gauge"
        elif steps >= 0.05:
            cost = "Put a step of the gauge at risk"
        elif turns >= 0.5:
            cost = f"Cost about {count(max(1, round(turns)), 'turn')}"
        else:
            continue
        losses.append(Loss(number, str(preferred or "rolling the die"), turns, cost))
    yield Review(losses)
