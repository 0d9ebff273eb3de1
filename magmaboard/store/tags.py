"""Which RFID tag is in which kind of piece."""

import os
import re
from pathlib import Path

from magmaboard.errors import Unusable
from magmaboard.store.text import as_toml, check_format, decode, parse_toml, read_toml, write_text
from rules.setup import quoted


class Tags:
    """The enrolled tags, by UID. Without a ``home`` they last only as long as the table."""

    def __init__(self, home: Path | None = None) -> None:
        self._path = home and home / "tags.toml"
        self.kinds: dict[str, str] = {}
        self.shown: set[str] = set()
        """The tags that were shown since their kind was last chosen for enrolling, by which a lost one can be told."""
        self.problem: str | None = None
        """Why the file cannot be read. It is then never overwritten."""
        try:
            if self._path and os.path.exists(self._path):  # noqa: PTH110 - Path.exists raises in an unreadable folder
                self.kinds = read_tags(read_toml(self._path), str(self._path))
        except Unusable as error:
            self.problem = str(error)

    def enrol(self, kinds: dict[str, str]) -> None:
        """Give tags their kinds, in place of any that they had."""
        self._keep(self.kinds | kinds)

    def forget(self, kind: str, only: str | None = None) -> None:
        """Forget the tags of a kind, or ``only`` one of them."""
        self._keep({tag: its for tag, its in self.kinds.items() if its != kind or only not in (None, tag)})

    def count(self, kind: str) -> int:
        return sum(its == kind for its in self.kinds.values())

    def _keep(self, kinds: dict[str, str]) -> None:
        if self.problem:
            raise Unusable(self.problem)
        if self._path:
            text = as_toml({"format": 1, "tags": kinds})
            parse_toml(decode(text.encode(), str(self._path)), str(self._path))  # Past a limit, all would be lost.
            write_text(self._path, text)
        self.kinds.clear()  # A table holds this very dict.
        self.kinds |= kinds


def read_tags(data: dict[str, object], name: str) -> dict[str, str]:
    """Return the tags in the keys of a tag file."""
    check_format(data, name)
    table = data.get("tags", {})
    if data.keys() - {"tags"} or not isinstance(table, dict):
        raise Unusable(f'{name}: expected only a [tags] table, with lines such as 04A1B2C3D4E5F6 = "R2".')
    kinds: dict[str, str] = {}
    for tag, kind in table.items():
        uid = re.sub(r"[\s:-]", "", tag).upper()
        if not re.fullmatch(r"(?:[0-9A-F]{2}){4,10}|[0-9]{5,25}", uid) or not _is_kind(kind):
            raise Unusable(f'{name}: {quoted(tag)} = {quoted(kind)} is no tag. Write it like 04A1B2C3D4E5F6 = "R2".')
        kind = as_enrolled(kind)
        if kinds.setdefault(uid, kind) != kind:
            raise Unusable(f"{name}: the tag {uid} is both {quoted(kinds[uid])} and {quoted(kind)}. Remove one line.")
    return kinds


def as_enrolled(kind: str) -> str:
    """Return a kind of piece as the tag file spells it."""
    return kind.strip().upper() if len(kind.strip()) == 2 else kind.strip().lower()


def _is_kind(kind: object) -> bool:
    return isinstance(kind, str) and re.fullmatch(r"\w(.*\w)?", kind.strip()) is not None
