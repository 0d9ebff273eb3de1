"""Who sits at the table, and how much help each has."""

from dataclasses import dataclass

HELP = {"none": "No help", "legal": "Legal moves", "hint": "Hints on request", "coach": "Coach"}
LEVELS = ("easy", "normal", "strong")


@dataclass
class Seat:
    """One player, or the companion if ``computer`` names its level."""

    name: str
    help: str = "hint"
    computer: str | None = None
    hints: int = 0
    """How many hints this player has had."""

    @property
    def sees_moves(self) -> bool:
        """Whether the lights show what is legal."""
        return self.help != "none"

    @property
    def gets_hints(self) -> bool:
        """Whether the hint button answers."""
        return self.help in ("hint", "coach")
