"""Runs the table's searches: in a process of their own in real play, so that the lights never wait."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from magmaboard.table import Search

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from subprocess import Popen

MOST_TRIES = 3
"""How often one search is begun if its process keeps dying."""


class Found(NamedTuple):
    """News of the search that is wanted."""

    search: Search[Any]
    answers: list[Any]
    last: bool


class Inline:
    """Finishes an awaited search before a simulated clock moves on, and runs no other."""

    problem: str | None = None

    def __init__(self) -> None:
        self._wanted: Search[Any] | None = None

    def want(self, search: Search[Any] | None) -> None:
        self._wanted = search if search and search.awaited else None

    def poll(self) -> Found | None:
        search, self._wanted = self._wanted, None
        return Found(search, list(search.answers()), True) if search else None


class Worker:
    """Runs one search at a time in a process of its own, which is started again if it dies."""

    def __init__(self) -> None:
        self.problem: str | None = None
        self._wanted: Search[Any] | None = None
        self._running: Search[Any] | None = None
        self._cancelled = False
        self._tries = 0
        self._process: Popen[bytes] | None = None
        self._pipe: Connection | None = None

    def want(self, search: Search[Any] | None) -> None:
        """Run this search, and cancel any other."""
        if search != self._wanted:
            self._wanted, self._tries = search, 0
            self._dispatch()

    def poll(self) -> Found | None:
        """Return what the wanted search has found since the last call. Answers of cancelled ones are dropped."""
        if (search := self._running) is None:
            return None
        answers, problem, died = [], self.problem, False
        try:
            while self._pipe and self._running and self._pipe.poll():
                kind, value = self._pipe.recv()
                if kind == "answer":
                    answers.append(value)
                else:
                    self._running, self.problem = None, value and _failure(value)
        except (EOFError, OSError):
            self.close()
            died = True
        cancelled, last = self._cancelled, not (self._running or died or self.problem)
        if cancelled or (died and self._tries < MOST_TRIES):
            self._dispatch()
        elif died:
            self.problem = "The search process keeps stopping, perhaps for lack of memory. Play goes on without advice."
        # A new problem is news too, or the page would not hear of it until the next touch.
        news = answers or last or self.problem != problem
        return Found(search, answers, last) if news and not cancelled else None

    def fileno(self) -> int | None:
        """Return a descriptor that becomes readable when there is news."""
        return self._pipe.fileno() if self._pipe and self._running else None

    def close(self) -> None:
        if self._process and self._pipe:
            self._process.kill()
            self._process.wait()
            self._pipe.close()
        self._process = self._pipe = self._running = None

    def _dispatch(self) -> None:
        """Cancel the running search, or start the wanted one. With only one in the pipe, ``send`` never blocks."""
        if self._running and not self._cancelled:
            self._cancelled = True
            self._send(None)
        elif self._wanted and not self._running:
            try:
                self._pipe = self._pipe or self._spawn()
                self._send(self._wanted)
            except Exception as error:  # No memory for a process, or a question that cannot be sent to one.
                self.problem = _failure(repr(error))
                return
            self._running, self._cancelled, self._tries = self._wanted, False, self._tries + 1

    def _send(self, search: Search[Any] | None) -> None:
        assert self._pipe is not None
        with suppress(OSError):  # A dead worker shows as the end of the pipe, which poll reports.
            self._pipe.send(search)

    def _spawn(self) -> "Connection":
        """Start the worker. Multiprocessing's own spawn would cost a helper process and need a working folder."""
        from multiprocessing.connection import Pipe
        from subprocess import DEVNULL, Popen

        ours, theirs = Pipe()
        with theirs:
            self._process = Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({theirs.fileno()})"],
                stdin=DEVNULL,
                stdout=DEVNULL,
                pass_fds=[theirs.fileno()],
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                process_group=0,  # Ctrl-C is for the companion, which then ends the worker.
            )
        return ours


Searcher = Inline | Worker


def _failure(error: str) -> str:
    return f"A search failed ({error[:200]}). Play goes on; please report this."


def serve(descriptor: int) -> None:
    """Run searches in the worker. Anything in the pipe cancels the one in hand, the companion's death included."""
    from multiprocessing.connection import Connection

    os.nice(15)
    with suppress(EOFError, OSError), Connection(descriptor) as pipe:
        while True:
            if (search := pipe.recv()) is None:
                continue
            failure = None
            try:
                for answer in search.answers(lambda: not pipe.poll()):
                    if pipe.poll():
                        break
                    pipe.send(("answer", answer))
            except Exception as error:  # A fault in an advisor must not end the game.
                failure = repr(error)
            pipe.send(("done", failure))
