"""Designs, maps, tile sets and board files by name: the user's own first, then the shipped ones."""

import os
import re
import tomllib
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import seeds
from magmaboard.errors import Unusable
from magmaboard.store.text import check_format, read_toml, write_toml
from rules.setup import quoted, suggest

if TYPE_CHECKING:
    from hw.board import Board

KINDS = ("designs", "maps", "tiles", "boards")


def file_name(title: str) -> str:
    """Return the name that a preset of this title is filed under: safe in a path, and the same in any case."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title).lower()))[:50]


def given_path(name: str | Path) -> Path | None:
    """Return the path that stands in place of a preset's name, if one does."""
    is_path = isinstance(name, Path) or "/" in name or name.lower().endswith(".toml")
    return Path(name).expanduser() if is_path else None


def _read(path: Path) -> dict[str, Any]:
    """Read a preset. The shipped ones are clean, and spare the first light the time that it takes to decode."""
    return tomllib.loads(path.read_text("utf-8")) if path.parent.parent == seeds.FOLDER else read_toml(path)


def _not_empty(data: dict[str, Any], path: Path) -> dict[str, Any]:
    if not data:
        raise Unusable(f"{path}: the file is empty. Start from a copy of one in {seeds.FOLDER}, or delete it.")
    return data


class Presets:
    """Finds and saves presets. Each kind (``designs``, ``maps``, ``tiles``, ``boards``) is a folder of TOML files."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home

    def paths(self, kind: str) -> dict[str, Path]:
        """Return every preset of a kind, by name."""
        found: dict[str, Path] = {}
        for folder in filter(None, (seeds.FOLDER, self.home)):
            try:
                files = sorted((folder / kind).iterdir())
            except OSError:
                continue
            files.sort(key=lambda path: path.name == f"{file_name(path.stem)}.toml")  # As in ``path``, that one wins.
            found |= {file_name(path.stem): path for path in files if path.suffix.lower() == ".toml"}
        return found

    def path(self, kind: str, name: str) -> Path:
        """Return where the named preset is."""
        # Listing the folder for each of thousands of presets would take minutes.
        if self.home and os.path.lexists(own := self.home / kind / f"{file_name(name)}.toml"):
            return own
        paths = self.paths(kind)
        if file_name(name) not in paths:
            raise Unusable(f"{quoted(name)} is not among the {kind}. {suggest(name, paths)}")
        return paths[file_name(name)]

    def get(self, kind: str, name: str) -> dict[str, Any]:
        """Return the named preset's keys."""
        path = self.path(kind, name)
        data = _read(path)
        check_format(data, str(path))
        return _not_empty(data, path)

    def save(self, kind: str, title: str, data: dict[str, Any], replacing: str | None = None) -> str:
        """Keep a preset among the user's own, in place of none but the one named, and return its name."""
        old = None if replacing is None else self._own_path(kind, replacing)
        kept = {}
        with suppress(Unusable):  # Keys that the page cannot edit, such as ``about``, stay.
            kept = read_toml(old) if old else {}
        same_name = old and (file_name(title) == file_name(old.stem) or title == kept.get("title"))
        path = old if old and same_name else self.free_path(kind, title)
        write_toml(path, {**kept, "format": 1, **data})
        if old and old != path:
            self.delete(kind, old.stem)
        return file_name(path.stem)

    def is_own(self, kind: str, name: str) -> bool:
        """Whether the named preset is the user's own, and not a shipped one."""
        return self.home is not None and self.path(kind, name).parent == self.home / kind

    def delete(self, kind: str, name: str) -> None:
        """Delete one of the user's own presets."""
        path = self._own_path(kind, name)
        try:
            path.unlink()
        except OSError as error:
            raise Unusable(f"{path}: cannot be deleted ({error.strerror}). Check the folder's permissions.") from None

    def _own_path(self, kind: str, name: str) -> Path:
        if not self.is_own(kind, name):
            raise Unusable(f"{quoted(name)} is shipped with magmaboard, and stays as it is. Save a copy of your own.")
        return self.path(kind, name)

    def free_path(self, kind: str, title: str) -> Path:
        """Return where the user can keep a preset of this title, without hiding or replacing another."""
        if self.home is None:
            raise Unusable("This table has no data directory, so nothing can be saved.")
        base, taken = file_name(title), self.paths(kind)
        if not base:
            raise Unusable(f"{quoted(title)} has no letter or digit in it. Choose another name.")
        names = (base if number == 1 else f"{base[:45]}-{number}" for number in range(1, len(taken) + 2))
        return self.home / kind / f"{next(name for name in names if name not in taken)}.toml"

    def board_path(self, name: str | Path) -> Path:
        """Return where a board file is, given its path or its name."""
        return given_path(name) or self.path("boards", str(name))

    def board(self, name: str | Path) -> "Board":
        """Read a board file, given its path or its name."""
        from hw.board import BoardError, parse_board

        path = self.board_path(name)
        try:
            return parse_board({"name": path.stem, **_not_empty(_read(path), path)})
        except BoardError as error:
            raise Unusable(f"{path}: {error}") from None


class PresetsWithCopies(Presets):
    """Presets in which a game's own copies, by kind and name, stand for files that may have changed or gone."""

    def __init__(self, presets: Presets, copies: dict[str, dict[str, dict[str, Any]]]) -> None:
        super().__init__(presets.home)
        self._copies = copies

    def paths(self, kind: str) -> dict[str, Path]:
        return {name: Path(name) for name in self._copies.get(kind, ())} | super().paths(kind)

    def get(self, kind: str, name: str) -> dict[str, Any]:
        return self._copies.get(kind, {}).get(name) or super().get(kind, name)
