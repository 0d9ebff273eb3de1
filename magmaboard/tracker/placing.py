"""One possibility for where the pieces are, told as a difference from the game's position."""

from collections.abc import Mapping
from typing import Final

Layout = Mapping[str, str]
"""The kind of piece on each occupied site."""

Standing = Mapping[str, str | None]
"""Each occupied site, with the kind of its piece where that is known."""

Carried = Mapping[str, str | None]
"""Where a move takes each piece; ``None`` is out of the sensors' sight."""

STRANGER = "?"
"""The kind of a piece whose tag is not enrolled."""


def newcomer(site: str, kind: str | None = None) -> str:
    """Return the name of a piece that came from off the board and first landed on this site."""
    return f"+{site}:{kind or ''}"


def is_newcomer(piece: str) -> bool:
    """Whether the piece came from off the board."""
    return piece[0] == "+"


def kind_of(piece: str, layout: Layout) -> str | None:
    """Return a piece's kind. Only a tag tells that of a newcomer."""
    return (piece.partition(":")[2] or None) if is_newcomer(piece) else layout[piece]


class Placing:
    """Where each piece is that has left its place. A piece is named for its site in the game's position."""

    __slots__ = ("held", "moved", "newcomers", "swept", "visited", "where")

    def __init__(
        self, where: Carried | None = None, visited: frozenset[tuple[str, str]] = frozenset(), swept: bool = False
    ) -> None:
        self.where: Final = where or {}
        """The site that each such piece stands on now, or ``None`` while it is off the board; in the order lifted."""
        self.visited: Final = visited
        """Each piece with each other site that it has stood on and left again."""
        self.swept: Final = swept
        """Whether more pieces left than hands can lift. No move is made until they are all back."""
        self.held: Final[list[str]] = []
        """The pieces that are off the board, in the order lifted."""
        self.moved: Final[dict[str, str]] = {}
        """The pieces that stand somewhere other than their place, with where."""
        self.newcomers: Final[dict[str, str]] = {}
        """Those of them that came from off the board, by where they stand."""
        for piece, site in self.where.items():
            if site is None:
                self.held.append(piece)
            else:
                self.moved[piece] = site
                if is_newcomer(piece):
                    self.newcomers[site] = piece

    def piece_on(self, site: str, layout: Layout) -> str | None:
        """Return the piece that stands on a site."""
        for piece, at in self.moved.items():
            if at == site:
                return piece
        return site if site in layout and site not in self.where else None

    def lift(self, piece: str, site: str) -> "Placing":
        """Return the placing once this piece has left this site."""
        where = dict(self.where)
        where.pop(piece, None)
        if not is_newcomer(piece):  # A newcomer that leaves is as if it had never come.
            where[piece] = None
        return Placing(where, self.visited | {(piece, site)} if site != piece in where else self.visited, self.swept)

    def land(self, piece: str, site: str) -> "Placing":
        """Return the placing once this piece has come down on this site."""
        where = {**self.where, piece: site}
        if piece == site:
            del where[piece]
        return Placing(where, self.visited, self.swept) if where else Placing()

    def slide(self, piece: str, source: str, site: str) -> "Placing":
        """Return the placing once this piece has gone straight from one site to another."""
        return self.lift(piece, source).land(newcomer(site) if is_newcomer(piece) else piece, site)

    def rebased(self, carried: Carried) -> "Placing":
        """Return the same pieces, as a difference from the position after a move."""
        where = {}
        for piece in {**self.where, **carried}:
            home, at = carried.get(piece, piece), self.where.get(piece, piece)
            if home is None and at is not None:
                home = newcomer(at)
            if home is not None and home != at:
                where[home] = at
        if not (where and self.visited):
            return Placing(where)
        visited = ((carried.get(piece, piece), site) for piece, site in self.visited)
        return Placing(where, frozenset((one, site) for one, site in visited if one in where and one and one != site))

    def relabelled(self, layout: Layout) -> "Placing":
        """Take each piece that stands on the place of another of its kind to be that other."""
        where = dict(self.where)
        for piece in self.where:
            while (site := where.get(piece)) in where and site is not None and layout[site] == kind_of(piece, layout):
                where[piece] = where.pop(site)
                if where[piece] == piece or (where[piece] is None and is_newcomer(piece)):
                    del where[piece]
        return self if where == self.where else Placing(where)

    def standing(self, layout: Layout) -> dict[str, str | None]:
        """Return the kind on every occupied site, or ``None`` for a piece that was never known."""
        board: dict[str, str | None] = dict(layout)
        for piece in self.where:
            board.pop(piece, None)
        for piece, site in self.moved.items():
            board[site] = kind_of(piece, layout)
        return board

    def as_swept(self) -> "Placing":
        return Placing(self.where, self.visited, swept=True)
