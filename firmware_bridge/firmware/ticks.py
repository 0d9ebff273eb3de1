"""Time on the Pico: milliseconds that wrap around every twelve days."""

MASK = 0x3FFFFFFF


def since(then: int, now: int) -> int:
    """How long ago ``then`` was. The firmware keeps no deadlines, only starts, so this is all its arithmetic."""
    return (now - then) & MASK
