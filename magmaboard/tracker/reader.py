"""All that the tracker needs from a game: how a state stands on the table, and a reading of a turn."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from magmaboard.model.line import Line, S
from magmaboard.tracker.placing import Carried, Layout, Placing

FAR_FETCHED = 0.5
"""A verdict that costs this much is passed over while the lights lead a repair."""


@dataclass(frozen=True, slots=True)
class Made:
    """The hands have made a move, taken one back or amended one: the game is now at ``line``.

    The tracker reads on from there, and believes it only if what is left over is not wrong.
    """

    line: Line[Any]
    carried: Carried
    cost: float = 0
    """How far-fetched this is. Among readings that fit, the one with the least cost so far is believed."""


@dataclass(frozen=True, slots=True)
class Partly:
    """A move is under way. ``note`` is the game's own, and comes back to it when it chooses its cues."""

    note: Any
    pieces: Collection[str] = ()
    """The pieces that the move accounts for."""
    cost: float = 0
    """As for ``Made``, but it counts only while the move is unfinished."""
    unseen: Collection[str] = ()
    """The pieces that may have come down already, where no sensor would notice."""


@dataclass(frozen=True, slots=True)
class Wrong:
    """No legal move leaves the pieces so."""

    why: str = ""
    target: Layout | None = None
    """Where repair should lead, if part of the turn may stand. Otherwise it leads back to the game's position."""


Verdict = Made | Partly | Wrong


class MoveReader(ABC, Generic[S]):
    """A game's eyes."""

    draws_pieces = False
    """Whether new pieces come onto the board in play, so that any landing may be one."""

    put_back_cost = 0.3
    """The cost of a piece that comes down where it began. It happens, but a lift is more often part of a move."""

    @property
    def amendable(self) -> bool:
        """Whether a move that was accepted may give way to a better reading of what the hands did next."""
        return True

    @abstractmethod
    def layout(self, state: S) -> Layout:
        """The kind of piece on each site that this board senses. It is asked for often, so keep it cheap."""

    @abstractmethod
    def read(self, line: Line[S], placing: Placing, signal: str | None) -> Iterable[Verdict]:
        """Every reading of these pieces. ``signal`` is what was passed to ``Tracker.reread``, such as a button.

        With no verdict, pieces that are merely off the board are moving, and misplaced ones are wrong.
        """

    def neighbours(self, line: Line[S]) -> Iterable[Line[S]]:
        """Lines to accept if the pieces come to rest exactly as they stand there, however they got so."""
        return ()

    def family(self, site: str) -> str:
        """Pieces travel only between sites of one family: a block never lands in a chamber."""
        return ""

    def sole_kind(self, site: str) -> str | None:
        """The kind of piece on this site, if only one kind can stand there."""
        return None

    def colour(self, kind: str) -> str:
        """What tells pieces apart when several are off the board at once."""
        return kind
