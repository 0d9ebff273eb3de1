"""The four sorts of piece, and the kinds within them."""

COUNTER, BLOCK, SPINNER, TILE = "counter", "block", "spinner", "tile"


def block_kind(token: str) -> str:
    """Return the kind of a block. The six differ, since each has its own side."""
    return f"{BLOCK}-{token}"


def tile_kind(tile: str) -> str:
    """Return the kind of a tile, which is named for the chamber that it stays on."""
    return f"{TILE}-{tile}"


def named_by(kind: str) -> str:
    """Return the side of a block's kind, or the chamber of a tile's."""
    return kind.partition("-")[2]
