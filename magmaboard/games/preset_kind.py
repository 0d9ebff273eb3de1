"""Finds a game's presets by name, the user's own among them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from magmaboard.errors import Unusable
from magmaboard.games.options import plain
from magmaboard.model import Json
from magmaboard.store.presets import Presets
from rules.errors import BadSetup
from rules.setup import Setup

T = TypeVar("T")


class PresetKind(NamedTuple, Generic[T]):
    """Designs, maps or tile sets: their folder, the option that names one, their name in words, and their reader."""

    folder: str
    key: str
    words: str
    read: Callable[[Setup], T]
    if_missing: str = ""
    """A further remedy for a name that is not found."""

    def find(self, presets: Presets, name: str) -> tuple[str, T]:
        """Return a preset's title and contents. Raises ``BadSetup``."""
        try:
            seed = presets.get(self.folder, name)
            return plain(str(seed.get("title", ""))) or plain(name), self.read(seed)
        except Unusable as error:
            raise BadSetup(self.key, f"{error} {self.if_missing}".strip()) from None
        except BadSetup as error:
            raise BadSetup(self.key, f"{presets.path(self.folder, name)}: {str(error).removeprefix('map.')}") from None

    def every(self, presets: Presets) -> dict[str, tuple[str, T]]:
        """Return the title and contents of each one that can be read, by name."""
        found = {}
        for name in presets.paths(self.folder):
            with suppress(BadSetup):
                found[name] = self.find(presets, name)
        return found

    def choices(self, presets: Presets, details: Callable[[T], Json] = lambda contents: {}) -> dict[str, Json]:
        """Return each as an option's choice, with the ``details`` of its contents.

        A broken one stays, with no details, so that choosing it says what is the matter.
        """
        found, names, choices = self.every(presets), presets.paths(self.folder), dict[str, Json]()
        for name in sorted(names, key=len):
            title = found[name][0] if name in found else f"{name} (cannot be used)"
            taken = any(choice["title"].lower() == title.lower() for choice in choices.values())
            label = f"{title} ({name})" if taken else title
            choices[name] = {"label": label, "title": title, "own": presets.is_own(self.folder, name)}
        for name, (_, contents) in found.items():
            choices[name] |= details(contents)
        return {name: choices[name] for name in names}
