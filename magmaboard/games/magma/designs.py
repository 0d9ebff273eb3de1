"""Designs by name, the user's own among them."""

import re

from magmaboard.games.options import plain
from magmaboard.games.preset_kind import PresetKind
from magmaboard.store.presets import Presets, file_name
from rules.magma import read_design, written
from rules.setup import Setup, only_keys

ADVISED_COLOURS = 5
UNTITLED = "Your design"


def _read(seed: Setup) -> str:
    only_keys(seed, ("title", "about", "design"))
    return read_design(seed.get("design"))


DESIGNS = PresetKind("designs", "design", "design", _read, "Or write out its five rows of five letters.")


def find(presets: Presets, design: object) -> tuple[str, str]:
    """Return the title and the letters of a design that is given by name or in letters. Raises ``BadSetup``."""
    is_name = isinstance(design, str) and (
        file_name(design) in presets.paths("designs") or re.fullmatch(r"\s*[^\W\d][\w '-]{0,19}\s*", design)
    )
    return DESIGNS.find(presets, str(design)) if is_name else (UNTITLED, read_design(design))


def title_of(presets: Presets, letters: str) -> str | None:
    """Return what a design is called, if it is among the presets."""
    return next((title for title, its in DESIGNS.every(presets).values() if its == letters), None)


def save(presets: Presets, title: str, design: object, replacing: str | None = None) -> str:
    """Keep a design among the user's own, perhaps in place of one of them, and say what came of it."""
    letters, title = read_design(design), plain(title)
    name = presets.save("designs", title, {"title": title, "design": written(letters)}, replacing)
    colours = len(set(letters))
    few = f" It has only {colours} colours, which makes an easy puzzle; {ADVISED_COLOURS} or more are advised."
    namesake = f" ({name})" * (name != file_name(title))
    return f"Saved as {title}{namesake}.{few if colours < ADVISED_COLOURS else ''}"
