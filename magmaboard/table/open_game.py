"""The game that is open at a table, as the parts of its ``Play`` share it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile
from operator import eq
from typing import Any, Generic, Protocol, TypeVar

from pydantic import TypeAdapter, ValidationError

from magmaboard.errors import Refused
from magmaboard.model import Line, Notes, Record, S, SavedGame, Seat
from magmaboard.model.lesson import Lesson
from magmaboard.model.taken_back import moves_after, with_moves
from magmaboard.table.context import TableContext
from magmaboard.table.search import Answers
from magmaboard.tracker import Tracker
from rules.errors import RulesError

N = TypeVar("N")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


class GameInfo(Protocol):
    """What the table needs of a ``games.game.Game``."""

    name: str
    title: str
    view: str
    lessons: Sequence[Lesson]

    def referee(self, record: Record) -> Line[Any]: ...
    def on_turn(self, state: Any) -> int: ...
    def has_secrets(self, state: Any) -> bool: ...
    def winners(self, state: Any) -> list[int]: ...
    def marked_sites(self, state: Any, move: Any) -> list[str]: ...
    def lesson_after(self, lesson: Lesson) -> Lesson | None: ...


class OpenGame(Generic[S]):
    """The moves so far, the seats, the notes and the searches' answers. Only a ``Turn`` changes the moves."""

    tracker: Tracker[S]
    """What is believed of the pieces. The ``Turn`` gives it its first value."""

    def __init__(self, info: GameInfo, context: TableContext, saved: SavedGame, line: Line[S]) -> None:
        self.info, self.context, self.line, self._saved = info, context, line, saved
        self.id, self.record, self.moves = saved.id, saved.record, tuple(line.moves)
        self._every_notes: list[object] = []
        self.notes = self.read_notes(Notes)
        self.seats, self.answers = self.notes.seats, Answers()
        self.lesson = next((one for one in info.lessons if one.name == self.notes.lesson), None)
        self.seen_board = False
        """Whether the pieces have been compared with the game since it was opened."""

    @property
    def state(self) -> S:
        return self.line.state

    @property
    def seat(self) -> Seat:
        """Whose turn it is."""
        return self.seats[self.info.on_turn(self.line.state) - 1]

    @property
    def seat_numbers(self) -> range:
        """The seats, counting from 1."""
        return range(1, len(self.seats) + 1)

    @property
    def takebacks(self) -> bool:
        """Whether a move may be taken back or amended."""
        return self.notes.takebacks is not False

    def go_to(self, line: Line[S]) -> None:
        """Move on, back, or to an amended move. Moves that are taken back are kept, and so is a finished game's end."""
        was, old_moves, self.line = self.line, self.moves, line
        if line.before is was:
            self.moves = (*old_moves, str(line.move))
            return
        self.moves = tuple(line.moves)
        kept, taken_back = sum(1 for _ in takewhile(bool, map(eq, old_moves, self.moves))), self.notes.taken_back
        # An amended move is kept only where it is the way to moves that were taken back.
        leads_on = any(moves_after(taken_back, old_moves[:end]) for end in range(kept + 1, len(old_moves) + 1))
        if was.state.over or line.length < was.length or leads_on:
            self.notes.taken_back = with_moves(taken_back, old_moves, kept)

    def made_again(self, line: Line[S]) -> list[Line[S]]:
        """Return a line with each move that was taken back at its end, the latest first."""
        lines = []
        for move in moves_after(self.notes.taken_back, self.moves if line is self.line else line.moves):
            with suppress(RulesError):  # The notes may have come from a record, in which people can write anything.
                lines.append(line.after(move))
        return lines

    def last_by_a_person(self, line: Line[S]) -> Line[S] | None:
        """Go back from a line to where a person is on turn, since the companion would only make its moves again."""
        return next((one for one in line.backward() if not self.seats[self.info.on_turn(one.state) - 1].computer), None)

    def was_taken_back(self, moves: tuple[str, ...]) -> bool:
        """Whether the players took the last of these moves back. The sensors correcting themselves do not count."""
        return bool(moves) and moves[-1] in moves_after(self.notes.taken_back, moves[:-1])

    def with_names(self, words: str) -> str:
        """Return the rules' words with the players' names in place of their numbers."""
        names = {str(number): seat.name for number, seat in enumerate(self.seats, 1)}
        return re.sub(r"\b[Pp]layer (\d)\b", lambda found: names.get(found[1], found[0]), words)

    def read_notes(self, kind: type[N]) -> N:
        """Parse the saved notes into a dataclass, which is saved with the game from now on. Raises ``Refused``."""
        try:
            notes: N = _adapter(kind).validate_python(self._saved.notes)
        except (ValidationError, RulesError):
            raise self.damaged() from None
        self._every_notes.append(notes)
        return notes

    def damaged(self) -> Refused:
        """Return the error for notes that do not fit the game."""
        return Refused(f"The notes of saved game {self.id} are damaged. Export it, and import the record.")

    def as_saved(self, result: str | None) -> SavedGame:
        """Return the game as the journal would keep it. Notes that this version does not know are kept."""
        notes = dict(self._saved.notes)
        for one in self._every_notes:
            notes |= _adapter(type(one)).dump_python(one, mode="json")
        notes = {key: value for key, value in notes.items() if value is not None}
        return replace(self._saved, record=replace(self.record, moves=self.moves), notes=notes, result=result)
