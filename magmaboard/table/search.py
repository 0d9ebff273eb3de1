"""Slow thinking that the table asks for and never waits for, and the answers to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

A = TypeVar("A")
KeepGoing = Callable[[], bool]

MOST_REMEMBERED = 400


@dataclass(frozen=True, slots=True)
class Search(Generic[A]):
    """A question for another process, where ``work(keep_going, *about, *aids)`` yields ever better answers.

    ``work`` must be a module's own function, and its answers plain data that brings no NumPy with it.
    """

    work: Callable[..., Iterator[A]]
    about: tuple[Any, ...]
    """The question. A running search goes on for as long as the same work is wanted about the same thing."""
    aids: tuple[Any, ...] = field(default=(), compare=False)
    """Further arguments that only help, such as the best answer so far."""
    awaited: bool = field(default=True, compare=False)
    """Whether someone is waiting for it. Simulation runs no other."""

    def answers(self, keep_going: KeepGoing = lambda: True) -> Iterator[A]:
        """Do the work, here and now."""
        return self.work(keep_going, *self.about, *self.aids)


class Answers:
    """The latest answers, filed by their question, so that one that comes late is never shown for another."""

    def __init__(self) -> None:
        self._found: dict[Search[Any], Any] = {}
        self.finished: set[Search[Any]] = set()
        """The searches that have given their last answer."""

    def get(self, search: Search[A]) -> A | None:
        """Return the best answer so far, if there is one."""
        return self._found.get(search)

    def keep(self, search: Search[A], answer: A) -> None:
        """File an answer, and forget the oldest if there are too many."""
        self._found.pop(search, None)
        self._found[search] = answer
        if len(self._found) > MOST_REMEMBERED:
            del self._found[oldest := next(iter(self._found))]
            self.finished.discard(oldest)
