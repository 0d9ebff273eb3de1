"""A lesson: a short game whose every move is set, with the words that lead to each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from magmaboard.model.types import Json


class LessonStep(NamedTuple):
    """One move. The companion's moves have no words."""

    move: str
    words: str = ""
    rolled: str = ""
    """What is said instead once the die has been rolled, in a game that has one."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """The set-up of a record, the moves that win it, and what is said at the end."""

    name: str
    title: str
    setup: Json
    steps: Sequence[LessonStep]
    closing: str
    options: Json = field(default_factory=dict)
    about: Json = field(default_factory=dict)

    def is_followed(self, moves: Sequence[str]) -> bool:
        """Whether these moves are the lesson's own, as far as they go."""
        return [*moves] == [step.move for step in self.steps[: len(moves)]]

    def step_after(self, moves: Sequence[str]) -> LessonStep | None:
        """Return what comes next, unless the lesson has ended or been left."""
        return self.steps[len(moves)] if len(moves) < len(self.steps) and self.is_followed(moves) else None
