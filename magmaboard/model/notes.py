"""What is saved with every game beside its record. A game may add a dataclass of its own."""

from dataclasses import dataclass, field

from magmaboard.model.taken_back import TakenBack
from magmaboard.model.types import Json

HELP = {"none": "No help", "legal": "Legal moves", "hint": "Hints on request", "coach": "Coach"}
LEVELS = ("easy", "normal", "strong")


@dataclass
class Seat:
    """One player, or the companion if ``computer`` names its level."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    name: str
    help: str = "hint"
    computer: str | None = None
    hints: int = 0
    """How many hints this player has had."""

    @property
    def sees_moves(self) -> bool:
        """Whether the lights show what is legal."""
        return self.help != "none"


@dataclass
class Notes:
    """What any game needs in order to carry on after a restart."""

    seats: list[Seat]
    options: Json = field(default_factory=dict)
    """The choices that it was dealt with."""
    about: Json = field(default_factory=dict)
    takebacks: bool | None = None
    """``None`` leaves it to the game."""
    dealing: bool = False
    """Whether the pieces are still being set out."""
    unsettled: list[str] = field(default_factory=list)
    """The places that were being repaired, whose pieces a restart must not take on trust."""
    check: list[str] = field(default_factory=list)
    """The places that the players were asked to check."""
    taken_back: TakenBack = field(default_factory=dict)
    """The moves that can be had again. It is replaced and never changed, so that a checkpoint can hold it."""
    finished_as: list[str] = field(default_factory=list)
    """The ids of the copies that were kept each time that its end was taken back."""
    imported: bool = False
    """Whether it came from a record, whose moves anyone or anything may have made."""
    score: Json | None = None
    """What counts toward a personal best or the ladder."""
    winners: list[int] | None = None
    """The seats that won, once it is over."""
    lesson: str | None = None
    """The name of the lesson that it is."""
    needs: dict[str, str] | None = None
    """The ``title`` and the ``source`` of a game of one's own, by which a computer that lacks it can name it."""
