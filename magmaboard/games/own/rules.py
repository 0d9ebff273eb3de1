"""A loaded game and its positions. Every call of the game's own code is guarded here, and every answer checked."""

import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from functools import lru_cache
from random import Random
from typing import Any

from hw.sites import SQUARE_SHAPES
from magmaboard.games.own import guard, sources
from magmaboard.games.own.guard import BrokenPromise
from magmaboard.games.own.sources import Source
from magmaboard.games.simple.game import Outcome, squares
from magmaboard.model import MOST_NAMED, Json, listed
from magmaboard.plugin import Piece
from magmaboard.tracker import STRANGER
from magmaboard.tracker.carrying import changes_between
from rules.errors import IllegalMove
from rules.pyramids import COLOURS
from rules.setup import quoted

MOST_PLAYERS = 6
UNREPEATABLE = "the same seed gives another game each time. Take all chance from rng, and sort a set before using it"


class Rules:
    """A game whose code has run. Making one raises ``GameFault``, as does any use of the game that fails."""

    def __init__(self, source: Source) -> None:
        self.source, self._where = source, source.where
        with self.guarded(guard.LOADING_SECONDS):
            self.game = game = sources.run(source)
        if code := getattr(vars(type(game)).get("start"), "__code__", None):
            self._where = f"{code.co_filename}, line {code.co_firstlineno}"
        with self.guarded():
            self.title, self.about = str(getattr(game, "title", source.name)), " ".join(str(game.about).split())
            self.size = _whole_number(game, "size", max(SQUARE_SHAPES.values()))
            self.players = _whole_number(game, "players", MOST_PLAYERS)
            self.pieces, self.export_as = _looks(game.pieces), str(game.export_as).lstrip(".")
            self.squares = frozenset(squares(self.size))
            before = (rng := Random(0)).getstate()
            self.usual_start = Position(self, game.start(rng), 0)
            self.is_random = rng.getstate() != before
            if self.layout(game.start(Random(0))) != self.usual_start.layout:
                raise BrokenPromise(UNREPEATABLE, game.start)

    def guarded(self, seconds: float | None = None) -> AbstractContextManager[None]:
        """Return a context in which the game's own code may be called."""
        return guard.guarded(self.source.name, self._where, seconds or guard.RULES_SECONDS)

    def start(self, seed: str) -> "Position":
        """Return the first position of the game that a seed deals."""
        with self.guarded():
            return Position(self, self.game.start(Random(seed)), 0)

    def player(self, state: Any, made: int) -> int:
        """Return who is on turn after so many moves. Unless the state says, the players take turns."""
        return self._seat(state, "player") or made % self.players + 1

    def winner(self, state: Any) -> int | None:
        """Return who has won, if anyone."""
        return self._seat(state, "winner")

    def _seat(self, state: Any, name: str) -> int | None:
        seat = _fact(state, name) if hasattr(type(state), name) or hasattr(state, name) else None
        if seat is not None and seat not in range(1, self.players + 1):
            problem = f"a state's {name} is {quoted(seat)}. Make it None, or from 1 to players ({self.players})"
            raise BrokenPromise(problem, getattr(getattr(type(state), name, None), "fget", None))
        return seat and int(seat)

    def check_pieces(self, pieces: Mapping[str, str | None]) -> None:
        """Raise unless these are kinds of piece on squares of the board."""
        for square, kind in pieces.items():
            if square not in self.squares:
                last = squares(self.size)[self.size - 1]
                raise BrokenPromise(f"layout names {quoted(square)}. Use squares from a1 to {last}", self.game.layout)
            if kind is not None and (not isinstance(kind, str) or kind.strip() in ("", STRANGER)):
                remedy = 'Name each kind in text, such as "R2", and leave empty squares out'
                raise BrokenPromise(f"layout has {quoted(kind)} on {square}. {remedy}", self.game.layout)

    def layout(self, state: Any) -> dict[str, str]:
        """Return the kind on each occupied square."""
        if not isinstance(layout := self.game.layout(state), Mapping):
            raise BrokenPromise(
                f'layout gives {quoted(layout)}. Return a dict, such as {{"a1": "R2"}}', self.game.layout
            )
        return {square: kind for square, kind in layout.items() if kind is not None}


def _fact(state: Any, name: str) -> Any:
    if callable(value := getattr(state, name)):
        raise BrokenPromise(f"a state's {name} is a method. Put @property above it", value)
    return value


def _whole_number(game: object, name: str, most: int) -> int:
    number = getattr(game, name, None)
    if not isinstance(number, int) or not 1 <= number <= most:
        raise BrokenPromise(f"its {name} is {quoted(number)}. Give the class a {name} from 1 to {most}")
    return number


def _looks(pieces: Mapping[str, Piece]) -> dict[str, Piece]:
    for kind, look in pieces.items():
        if not isinstance(look, Piece) or look.colour not in COLOURS:
            example = f'Piece("white king", "K", "W"), with a colour among {" ".join(COLOURS)}'
            raise BrokenPromise(f"pieces has {quoted(look)} for {quoted(kind)}. Write it like {example}")
    return {kind: Piece(str(name), str(symbol), colour) for kind, (name, symbol, colour) in pieces.items()}


class Position:
    """One of a game's own states, as the table needs it. Its moves are their notation. Make one only when guarded."""

    __slots__ = ("layout", "made", "over", "player", "rules", "state", "winner")

    def __init__(self, rules: Rules, state: Any, made: int) -> None:
        self.rules, self.state, self.made = rules, state, made
        self.over, self.player, self.winner = bool(_fact(state, "over")), rules.player(state, made), rules.winner(state)
        rules.check_pieces(layout := rules.layout(state))
        self.layout = dict(sorted(layout.items()))  # A set's order differs from run to run, and the lights' must not.

    def legal_moves(self) -> list[str]:
        return [*_legal(self)]

    def parse(self, text: str) -> str:
        """Return the legal move that some text names, in any letter case and spacing, or as the state parses it."""
        if text in (legal := _legal(self)):
            return text
        if len(alike := [move for move in legal if _bare(move) == _bare(text)]) == 1:
            return alike[0]
        if (move := self._parsed(text)) in legal:
            return move
        if self.over:
            raise IllegalMove(f"{quoted(text)} comes after the end of the game. Remove it.")
        some = listed([*legal][:MOST_NAMED] + ["others"] * (len(legal) > MOST_NAMED))
        raise IllegalMove(f"{quoted(text)} is not a legal move here. Those are {some}.")

    def _parsed(self, text: str) -> str:
        with self.rules.guarded():
            try:
                return str(self.state.parse(text)) if hasattr(self.state, "parse") else ""
            except ValueError:
                return ""

    def play(self, move: str) -> "Position":
        own = _legal(self)[self.parse(move)]
        with self.rules.guarded():
            return Position(self.rules, self._after(own), self.made + 1)

    def _after(self, move: object) -> Any:
        if (state := self.state.play(move)) is None:
            raise BrokenPromise("play returns nothing. Return the next state, and leave this one be", self.state.play)
        return state

    def outcomes(self) -> list[Outcome]:
        """Return what each legal move does to the pieces."""
        legal, rules = _legal(self), self.rules
        with rules.guarded():
            found = [*self._outcomes(legal)]
            if rules.layout(self.state) != self.layout:
                raise BrokenPromise("play changes its state. Return a new one instead", self.state.play)
            return found

    def _outcomes(self, legal: Mapping[str, object]) -> Iterator[Outcome]:
        rules = self.rules
        for text, move in legal.items():
            rules.check_pieces(changes := changes_between(self.layout, after := rules.layout(self._after(move))))
            if carries := rules.game.carries(self.state, move):
                goals = [way if isinstance(way, str) else way[-1] for way in carries.values() if way is not None]
                if not (carries.keys() <= self.layout.keys() and len(after.keys() & goals) == len(goals)):
                    remedy = "Each key must have a piece before the move, and each value one of its own after it"
                    raise BrokenPromise(f"carries gives {quoted(carries)} for {text}. {remedy}", rules.game.carries)
            yield text, changes, dict(carries) if carries else None

    def summary(self) -> Json:
        return {"player": self.player, "winner": self.winner, "layout": self.layout}


@lru_cache(maxsize=32)
def _legal(position: Position) -> dict[str, Any]:
    """Return a position's legal moves by their notation."""
    state, legal = position.state, dict[str, Any]()
    with position.rules.guarded():
        for move in () if position.over else state.legal_moves():
            if legal.setdefault(text := str(move), move) != move or not text.strip() or " object at 0x" in text:
                problem = f"a move is written {quoted(text)}. Give each move a notation of its own, with __str__"
                raise BrokenPromise(problem, state.legal_moves)
        if not (legal or position.over):
            raise BrokenPromise(
                'there is no legal move, and the game is not over. End it, or allow "pass"', state.legal_moves
            )
    return legal


def _bare(move: str) -> str:
    return re.sub(r"[\s–—−-]", "", move).casefold()


@lru_cache(maxsize=32)
def load(source: Source) -> Rules:
    """Return a source's game, whose code is run only once."""
    return Rules(source)
