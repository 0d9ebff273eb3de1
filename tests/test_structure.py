"""The rules of the design that import-linter cannot hold."""

import ast
from itertools import permutations
from pathlib import Path

import pytest

from magmaboard import games

ROOT = Path(__file__).parent.parent
PACKAGES = [name.replace("-", "_") for name in games.NAMES]


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from (f"{getattr(node, 'module', '')}.{alias.name}.".lstrip(".") for alias in node.names)


@pytest.mark.parametrize(("game", "other"), list(permutations(PACKAGES, 2)))
def test_no_game_imports_another(game, other):
    found = [*imports(ROOT / "rules" / game), *imports(ROOT / "magmaboard/games" / game)]

    assert any(name.startswith(f"rules.{game}.") for name in found)
    assert [name for name in found if name.startswith((f"rules.{other}.", f"magmaboard.games.{other}."))] == []
