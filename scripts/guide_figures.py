"""Writes the build guide's tables and pictures afresh from the board files. A test fails until it has been run.

A page asks for a table with ``<!-- BOARD TABLE -->`` and ``<!-- end -->`` around it, and for a picture by linking to
``images/BOARD-wiring.svg`` or ``images/BOARD-template.svg``. A board is a shipped one, or one in ``docs/boards``.
"""

import re
from pathlib import Path

from magmaboard.building.diagram import diagram
from magmaboard.building.tables import tables_of
from magmaboard.building.template import Template
from magmaboard.store.presets import Presets

DOCS = Path(__file__).resolve().parent.parent / "docs"
_TABLE = re.compile(r"(<!-- ([\w-]+) (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_PICTURE = re.compile(r"\((images/([\w-]+)-(wiring|template)\.svg)\)")


def figures() -> dict[Path, str]:
    """What each page of the guide, and each picture that it links to, should hold."""
    presets, files = Presets(DOCS), {}

    def table(found: re.Match[str]) -> str:
        return f"{found[1]}{tables_of(presets.board(found[2]))[found[3]].as_markdown()}\n{found[4]}"

    for page in sorted(DOCS.glob("build-*.md")):
        files[page] = _TABLE.sub(table, page.read_text(encoding="utf-8"))
        for path, name, kind in _PICTURE.findall(files[page]):
            board = presets.board(name)
            files[DOCS / path] = diagram(board) if kind == "wiring" else Template(board).whole()
    return files


if __name__ == "__main__":
    for path, content in figures().items():
        path.write_text(content, encoding="utf-8")
