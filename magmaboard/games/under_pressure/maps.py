"""Maps and tile sets by name, the user's own among them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from magmaboard.errors import Unusable
from magmaboard.games.options import plain, preset_choices
from magmaboard.model import Json
from magmaboard.store.presets import Presets
from magmaboard.store.text import check_format, parse_toml, write_text
from rules.errors import BadSetup
from rules.setup import Setup
from rules.under_pressure import Map
from rules.under_pressure.deal import TileSet, read_tile_set

T = TypeVar("T")


class PresetKind(NamedTuple):
    """Where maps or tile sets are kept, what they are called, and what checks one."""

    folder: str
    words: str
    read: Callable[[Setup], object]


KINDS = {"map": PresetKind("maps", "map", Map.from_setup), "tiles": PresetKind("tiles", "tile set", read_tile_set)}


def find_map(presets: Presets, name: str) -> tuple[str, Map]:
    """Return a map and its title. Raises ``BadSetup``."""
    return _find(presets, "maps", "map", name, Map.from_setup)


def find_tiles(presets: Presets, name: str) -> tuple[str, TileSet]:
    """Return a tile set and its title. Raises ``BadSetup``."""
    return _find(presets, "tiles", "tiles", name, read_tile_set)


def titles(presets: Presets, kind: str, find: Callable[[Presets, str], tuple[str, object]]) -> dict[str, Json]:
    """Return each preset as a choice. A broken one stays on the list, so that choosing it says what is the matter."""
    found = {}
    for name in presets.paths(kind):
        try:
            found[name] = find(presets, name)[0]
        except BadSetup:
            found[name] = f"{name} (cannot be used)"
    return preset_choices(found, partial(presets.is_own, kind))


def add(presets: Presets, what: str, title: str, text: str) -> str:
    """Check a map or a tile set, keep it as it was written, and say what came of it. Its own title comes first."""
    kind = KINDS[what]
    check_format(data := parse_toml(text, name := f"The {kind.words}"), name)
    try:
        kind.read(data)
    except BadSetup as error:
        raise Unusable(f"{name}: {str(error).removeprefix('map.')}") from None
    own_title = plain(str(data.get("title", "")))
    path = presets.free_path(kind.folder, own_title or plain(title) or f"My {kind.words}")
    write_text(path, text)
    return f"Saved as {own_title or path.stem}. Choose it under New game."


def _find(presets: Presets, kind: str, key: str, name: str, read: Callable[[Setup], T]) -> tuple[str, T]:
    try:
        seed = presets.get(kind, name)
        return plain(str(seed.get("title", ""))) or plain(name), read(seed)
    except Unusable as error:
        raise BadSetup(key, str(error)) from None
    except BadSetup as error:
        raise BadSetup(key, f"{presets.path(kind, name)}: {str(error).removeprefix('map.')}") from None
