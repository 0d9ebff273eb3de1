"""Maps and tile sets by name, the user's own among them."""

from collections.abc import Callable
from typing import TypeVar

from magmaboard.errors import Unusable
from magmaboard.games.options import plain
from magmaboard.store.presets import Presets
from rules.errors import BadSetup
from rules.setup import Setup
from rules.under_pressure import Map
from rules.under_pressure.deal import TileSet, read_tile_set

T = TypeVar("T")


def find_map(presets: Presets, name: str) -> tuple[str, Map]:
    """Return a map and its title. Raises ``BadSetup``."""
    return _find(presets, "maps", "map", name, Map.from_setup)


def find_tiles(presets: Presets, name: str) -> tuple[str, TileSet]:
    """Return a tile set and its title. Raises ``BadSetup``."""
    return _find(presets, "tiles", "tiles", name, read_tile_set)


def titles(presets: Presets, kind: str, find: Callable[[Presets, str], tuple[str, object]]) -> dict[str, str]:
    """Return each preset's title. A broken one stays on the list, so that choosing it says what is the matter."""
    found = {}
    for name in presets.paths(kind):
        try:
            found[name] = find(presets, name)[0]
        except BadSetup:
            found[name] = f"{name} (cannot be used)"
    return found


def _find(presets: Presets, kind: str, key: str, name: str, read: Callable[[Setup], T]) -> tuple[str, T]:
    try:
        seed = presets.get(kind, name)
        return plain(str(seed.get("title", ""))) or plain(name), read(seed)
    except Unusable as error:
        raise BadSetup(key, str(error)) from None
    except BadSetup as error:
        raise BadSetup(key, f"{presets.path(kind, name)}: {str(error).removeprefix('map.')}") from None
