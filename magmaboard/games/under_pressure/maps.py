"""Maps and tile sets by name, the user's own among them."""

from typing import Any

from magmaboard.errors import Unusable
from magmaboard.games.options import plain
from magmaboard.games.preset_kind import PresetKind
from magmaboard.store.presets import Presets
from magmaboard.store.text import check_format, parse_toml, write_text
from rules.errors import BadSetup
from rules.under_pressure import Map
from rules.under_pressure.deal import read_tile_set

MAPS = PresetKind("maps", "map", "map", Map.from_setup)
TILE_SETS = PresetKind("tiles", "tiles", "tile set", read_tile_set)
KINDS: dict[str, PresetKind[Any]] = {"map": MAPS, "tiles": TILE_SETS}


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
