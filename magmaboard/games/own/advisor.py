"""Advice for any game: its own advisor's if it has one, and otherwise from a search of its rules alone.

A game for one is searched for a win, first by the shortest ways and then by any. A game for several is searched by
Monte Carlo tree search, which also proves short wins and losses. The work is counted in moves played, so that a seed
gives the same advice on any computer.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import Any, NamedTuple

from magmaboard.games.own import guard
from magmaboard.games.own.guard import BrokenPromise, GameFault
from magmaboard.games.own.rules import UNREPEATABLE, Position, Rules, load
from magmaboard.games.own.sources import Source
from magmaboard.table import KeepGoing
from magmaboard.tracker import Layout
from rules.errors import IllegalMove
from rules.setup import quoted

WORK = {"easy": 150, "normal": 1500, "strong": 8000}
"""How many moves a search of a game for several may play."""
SOLITAIRE_SHARE = 20
"""How many times more a game for one may. Its line serves for the rest of the game."""
MOST_REMEMBERED = 400_000
LONGEST_PLAYOUT = 200
_EXPLORATION = 1.0


class Advice(NamedTuple):
    """The moves to make, of which there are several only if they win a game for one, or else why there are none."""

    line: tuple[str, ...] = ()
    wins: bool = False
    fault: str = ""


def find_advice(
    keep_going: KeepGoing, source: Source, deal: str, moves: tuple[str, ...], level: str, seed: int, layout: Layout
) -> Iterator[Advice]:
    """Advise the player on turn after these moves. A game's states may not be fit to send to another process."""
    try:
        position = (rules := load(source)).start(deal)
        with suppress(IllegalMove):
            for move in moves:
                position = position.play(move)
        if (position.made, position.layout) != (len(moves), layout):
            with rules.guarded():
                raise BrokenPromise(UNREPEATABLE)
        yield advise(position, level, seed, keep_going)
    except GameFault as fault:
        yield Advice(fault=str(fault))


def advise(position: Position, level: str, seed: int, keep_going: KeepGoing, *, endless: bool = False) -> Advice:
    """Advise a move, with a fixed amount of work unless it is ``endless``. Raises ``GameFault``."""
    rules, legal, rng = position.rules, position.legal_moves(), Random(f"{seed} {position.made}")
    with rules.guarded(guard.ADVICE_SECONDS):
        if (own := rules.game.advise(position.state, level, rng, keep_going)) is not None:
            if str(own) not in legal:
                raise BrokenPromise(f"advise gives {quoted(str(own))}, which is not legal", rules.game.advise)
            return Advice((str(own),))
    advice = _searched(position, level, rng, keep_going, endless=endless).advice()
    return advice if advice.line else Advice((rng.choice(legal),))


def prospects(position: Position, player: int, keep_going: KeepGoing) -> float:
    """Estimate a player's chance of winning, with a draw as a half. Raises ``GameFault``."""
    if position.over:
        return _worth(position.winner or 0, player) if position.rules.players > 1 else float(position.winner == 1)
    return _searched(position, "strong", Random(position.made), keep_going, endless=False).prospects(player)


def _searched(
    position: Position, level: str, rng: Random, keep_going: KeepGoing, *, endless: bool
) -> "_Solitaire | _Contest":
    rules = position.rules
    search = (_Solitaire if rules.players == 1 else _Contest)(position, rng)
    most = WORK[level] * (SOLITAIRE_SHARE if rules.players == 1 else 1)
    while not search.done and keep_going() and (search.work < most or endless):
        with rules.guarded(guard.ADVICE_SECONDS):
            search.step()
    return search


_Trail = tuple[str, "_Trail"] | None
"""A move, and the moves before it."""


class _Solitaire:
    """Looks for a win, or with no ``winner`` in the rules for the game's end that comes last."""

    _BREADTH_FIRST, _AT_A_TIME = 20_000, 100

    def __init__(self, position: Position, rng: Random) -> None:
        self._rules, self._rng = position.rules, rng
        self._open: deque[tuple[Any, _Trail, int]] = deque([(position.state, None, 0)])
        self._seen: set[Any] = set()
        self._best: tuple[_Trail, int] = None, 0
        self.work, self._won = 0, False

    @property
    def done(self) -> bool:
        return self._won or not self._open or len(self._seen) > MOST_REMEMBERED

    def step(self) -> None:
        for _ in range(self._AT_A_TIME):
            if not self.done:
                # Breadth first finds the shortest of near wins, and depth first reaches those that are far off.
                self._widen(*(self._open.popleft() if self.work < self._BREADTH_FIRST else self._open.pop()))

    def _widen(self, state: Any, trail: _Trail, length: int) -> None:
        moves = [*state.legal_moves()]
        self._rng.shuffle(moves)
        self.work += len(moves)
        for move in moves:
            if (after := state.play(move)) in self._seen:
                continue
            self._seen.add(after)
            self._won = after.over and self._rules.winner(after) == 1
            if self._won or length >= self._best[1]:
                self._best = (str(move), trail), length + 1
            if self._won:
                return
            if not after.over:
                self._open.append((after, (str(move), trail), length + 1))

    def prospects(self, player: int) -> float:
        return float(self._won)

    def advice(self) -> Advice:
        line, trail = [], self._best[0]
        while trail:
            move, trail = trail
            line.append(move)
        return Advice(tuple(reversed(line if self._won else line[-1:])), self._won)


@dataclass(slots=True)
class _Node:
    state: Any
    made: int
    mover: int
    """Who made the move that led here. ``score`` is theirs."""
    move: str = ""
    untried: list[Any] | None = None
    children: list["_Node"] = field(default_factory=list)
    visits: int = 0
    score: float = 0
    proved: int | None = None
    """Who wins from here with the best play, if that is known, with 0 for a draw."""


def _worth(winner: int, player: int) -> float:
    return 0.5 if winner == 0 else float(winner == player)


class _Contest:
    """Monte Carlo tree search with random playouts."""

    def __init__(self, position: Position, rng: Random) -> None:
        self._rules: Rules = position.rules
        self._root, self._rng = _Node(position.state, position.made, 0), rng
        self.work = 0

    @property
    def done(self) -> bool:
        root = self._root
        return (
            root.proved is not None or (root.untried == [] and len(root.children) == 1) or root.visits > MOST_REMEMBERED
        )

    def step(self) -> None:
        path = [node := self._root]
        while node.untried == [] and node.proved is None:
            path.append(node := self._most_promising(node))
        if node.proved is None:
            path.append(node := self._new_child(node))
        winner = self._play_out(node) if node.proved is None else node.proved
        self.work += 1
        for one in reversed(path):
            one.visits, one.score = one.visits + 1, one.score + _worth(winner, one.mover)
            self._prove(one)

    def _most_promising(self, node: _Node) -> _Node:
        unproved, spread = (child for child in node.children if child.proved is None), log(node.visits)
        return max(unproved, key=lambda one: one.score / one.visits + _EXPLORATION * sqrt(spread / one.visits))

    def _new_child(self, node: _Node) -> _Node:
        if node.untried is None:
            node.untried = [*node.state.legal_moves()]
            self._rng.shuffle(node.untried)
        if not node.untried:
            raise BrokenPromise("there is no legal move, and the game is not over", node.state.legal_moves)
        state = node.state.play(move := node.untried.pop())
        child = _Node(state, node.made + 1, self._rules.player(node.state, node.made), str(move))
        child.proved = (self._rules.winner(state) or 0) if state.over else None
        node.children.append(child)
        return child

    def _play_out(self, node: _Node) -> int:
        state = node.state
        for _ in range(LONGEST_PLAYOUT):
            if state.over or not (moves := [*state.legal_moves()]):
                return self._rules.winner(state) or 0
            state, self.work = state.play(self._rng.choice(moves)), self.work + 1
        return 0

    def _prove(self, node: _Node) -> None:
        """Settle a node once its player has a winning move, or every move is settled."""
        known = [child for child in node.children if child.proved is not None]
        if known and node.proved is None:
            best = max(known, key=lambda child: _worth(child.proved or 0, child.mover))
            if best.proved == best.mover or (not node.untried and len(known) == len(node.children)):
                node.proved = best.proved

    def prospects(self, player: int) -> float:
        if self._root.proved is not None or not self._root.children:
            return _worth(self._root.proved or 0, player)
        likeliest = max(self._root.children, key=lambda child: child.visits)
        mean = likeliest.score / likeliest.visits
        return mean if likeliest.mover == player else 1 - mean

    def advice(self) -> Advice:
        def merit(child: _Node) -> tuple[float, int]:
            # The mean is drawn toward a loss while it rests on few playouts.
            guess = child.score / (child.visits + 1)
            return guess if child.proved is None else _worth(child.proved, child.mover), child.visits

        return Advice(tuple(child.move for child in sorted(self._root.children, key=merit)[-1:]))
