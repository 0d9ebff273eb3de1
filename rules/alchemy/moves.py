"""The entries of a record's ``moves``, and how they are read. ``str`` gives each one's standard spelling."""

import re
import unicodedata
from dataclasses import dataclass

from rules.alchemy.bag import PIECE_HELP, PIECES
from rules.alchemy.squares import INDEX
from rules.errors import MalformedMove
from rules.setup import quoted


@dataclass(frozen=True, slots=True)
class Place:
    """The held piece goes on a square, and the row between the ends in ``take``, if any, comes off."""

    square: str
    take: tuple[str, str] | None = None

    def __str__(self) -> str:
        return f"{self.square} take {'-'.join(sorted(self.take))}" if self.take else self.square


@dataclass(frozen=True, slots=True)
class Draw:
    """An open piece comes out of the real bag, for the seat whose draw it is."""

    piece: str

    def __str__(self) -> str:
        return f"draw {self.piece}"


@dataclass(frozen=True, slots=True)
class Claim:
    """A player shows the three secret pieces from the real bag, and wins."""

    seat: int
    pieces: tuple[str, ...]

    def __str__(self) -> str:
        return f"claim {self.seat} {' '.join(self.pieces)}"


@dataclass(frozen=True, slots=True)
class NoClaim:
    """Play from the real bag has stopped and nobody claims the win, so the game is drawn."""

    def __str__(self) -> str:
        return "no claim"


Move = Place | Draw | Claim | NoClaim

_SEPARATORS = re.compile(r"[\s,_\-\u2010-\u2015\u2212]+")
_NAME = r"([a-z] ?[0-9]+)"
_PLACE = re.compile(rf"{_NAME}(?: ?takes? ?{_NAME} ?{_NAME})?")
_DRAW = re.compile(rf"draw ?{_NAME}")
_CLAIM = re.compile(rf"claim ?([0-9]{{1,3}}) ?{_NAME} ?{_NAME} ?{_NAME}")


def parse(text: str) -> Move:
    """Read an entry in any letter case and spacing, with any kind of dash."""
    words = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text).lower()).strip()
    if found := _PLACE.fullmatch(words):
        square, *ends = (_square(name) for name in found.groups() if name)
        return Place(square, (min(ends), max(ends)) if ends else None)
    if found := _DRAW.fullmatch(words):
        return Draw(_piece(found[1]))
    if found := _CLAIM.fullmatch(words):
        return Claim(int(found[1]), tuple(sorted(map(_piece, found.groups()[1:]), key=PIECES.index)))
    if words in ("no claim", "noclaim"):
        return NoClaim()
    if words.startswith("draw"):
        remedy = "Name the one piece drawn, such as 'draw R3'."
    elif words.startswith("claim"):
        remedy = "Give the player's number and the three secret pieces, such as 'claim 2 R1 G2 G3'."
    else:
        remedy = "Write a square, such as 'c1', or a square and the ends of a row, such as 'c1 take a1-c1'."
    raise MalformedMove(f"{quoted(text)} is not an Alchemy move. {remedy}")


def _square(name: str) -> str:
    square = name.replace(" ", "")
    if square not in INDEX:
        raise MalformedMove(f"{quoted(square)} is not a square of the board. Use a1 to h8.")
    return square


def _piece(name: str) -> str:
    piece = name.replace(" ", "").upper()
    if piece not in PIECES:
        raise MalformedMove(f"{quoted(piece)} is not a piece. {PIECE_HELP}")
    return piece
