"""The errors that people see. Each message names the cause and the remedy."""

__all__ = ["Refused", "Unusable"]

MOVED_ON = "The game has moved on since that tap. Look at the board, and tap again if you still mean it."


class Unusable(Exception):
    """A file or option cannot be used."""


class Refused(Exception):
    """An action from the page or the controls cannot be done now, or by this person."""
