"""Designs, maps, tile sets and board files by name: the user's own first, then the shipped ones."""

import re
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import seeds
from magmaboard.errors import Unusable
from magmaboard.store.text import check_format, read_toml, write_toml
from rules.setup import quoted, suggest

if TYPE_CHECKING:
    from hw.board import Board


def file_name(title: str) -> str:
    """The name that a seed of this title is filed under: safe in a path, and the same in any letter case."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title).lower()))[:50]


class Presets:
    """One folder for each kind of seed (``designs``, ``maps``, ``tiles``, ``boards``), with a TOML file for each."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home

    def paths(self, kind: str) -> dict[str, Path]:
        """Every seed of a kind, by name."""
        found: dict[str, Path] = {}
        for folder in filter(None, (seeds.FOLDER, self.home)):
            try:
                files = sorted((folder / kind).iterdir())
            except OSError:
                continue
            found |= {file_name(path.stem): path for path in files if path.suffix.lower() == ".toml"}
        return found

    def path(self, kind: str, name: str) -> Path:
        """Where the named seed is."""
        paths = self.paths(kind)
        if file_name(name) not in paths:
            raise Unusable(f"{quoted(name)} is not among the {kind}. {suggest(name, paths)}")
        return paths[file_name(name)]

    def get(self, kind: str, name: str) -> dict[str, Any]:
        """The named seed's keys."""
        path = self.path(kind, name)
        data = read_toml(path)
        check_format(data, str(path))
        return data

    def save(self, kind: str, title: str, data: dict[str, Any]) -> str:
        """Keep a seed among the user's own, never in place of another, and return its name."""
        path = self.free_path(kind, title)
        write_toml(path, {"format": 1, **data})
        return path.stem

    def free_path(self, kind: str, title: str) -> Path:
        """Where a seed of this title can be kept among the user's own, without hiding or replacing another."""
        if self.home is None:
            raise Unusable("This table has no data directory, so nothing can be saved.")
        base, taken = file_name(title), self.paths(kind)
        if not base:
            raise Unusable(f"{quoted(title)} has no letter or digit in it. Choose another name.")
        names = (base if number == 1 else f"{base[:45]}-{number}" for number in range(1, len(taken) + 2))
        return self.home / kind / f"{next(name for name in names if name not in taken)}.toml"

    def board_path(self, name: str | Path) -> Path:
        """Where a board file is, given its path or its name."""
        is_path = isinstance(name, Path) or "/" in name or name.lower().endswith(".toml")
        return Path(name).expanduser() if is_path else self.path("boards", str(name))

    def board(self, name: str | Path) -> "Board":
        """A board file, by its path or by its name."""
        from hw.board import BoardError, parse_board

        path = self.board_path(name)
        try:
            return parse_board({"name": path.stem, **read_toml(path)})
        except BoardError as error:
            raise Unusable(f"{path}: {error}") from None
