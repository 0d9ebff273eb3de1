"""Designs by name, the user's own among them."""

import re
from collections.abc import Iterator

from magmaboard.errors import Unusable
from magmaboard.games.options import plain
from magmaboard.store.presets import Presets, file_name
from rules.errors import BadSetup
from rules.magma import read_design, written
from rules.setup import only_keys

ADVISED_COLOURS = 5
UNTITLED = "Your design"


def find(presets: Presets, design: object) -> tuple[str, str]:
    """Return the title and the letters of a design that is given by name or in letters. Raises ``BadSetup``."""
    is_name = isinstance(design, str) and (
        file_name(design) in presets.paths("designs") or re.fullmatch(r"\s*[^\W\d][\w '-]{0,19}\s*", design)
    )
    return _named(presets, str(design)) if is_name else (UNTITLED, read_design(design))


def _named(presets: Presets, design: str) -> tuple[str, str]:
    try:
        seed = presets.get("designs", design)
    except Unusable as error:
        raise BadSetup("design", f"{error} Or write out its five rows of five letters.") from None
    try:
        only_keys(seed, ("title", "about", "design"))
        return plain(str(seed.get("title", design))), read_design(seed.get("design"))
    except BadSetup as error:
        raise BadSetup("design", f"{presets.path('designs', design)}: {error}") from None


def every(presets: Presets) -> Iterator[tuple[str, str, str]]:
    """Yield the name, title and letters of each design that can be read."""
    for name in presets.paths("designs"):
        try:
            yield name, *_named(presets, name)
        except BadSetup:
            continue


def title_of(presets: Presets, letters: str) -> str | None:
    """Return what a design is called, if it is among the presets."""
    return next((title for _, title, its in every(presets) if its == letters), None)


def save(presets: Presets, title: str, design: object, replacing: str | None = None) -> str:
    """Keep a design among the user's own, perhaps in place of one of them, and say what came of it."""
    letters, title = read_design(design), plain(title)
    name = presets.save("designs", title, {"title": title, "design": written(letters)}, replacing)
    colours = len(set(letters))
    few = f" It has only {colours} colours, which makes an easy puzzle; {ADVISED_COLOURS} or more are advised."
    namesake = f" ({name})" * (name != file_name(title))
    return f"Saved as {title}{namesake}.{few if colours < ADVISED_COLOURS else ''}"
