"""The rules of the design that import-linter cannot hold."""

import ast
import inspect
import pkgutil
from importlib import import_module
from itertools import permutations
from pathlib import Path

import pytest

import magmaboard
from magmaboard import games
from magmaboard.table import Play

ROOT = Path(__file__).parent.parent
PACKAGES = [name.replace("-", "_") for name in games.NAMES]


def own_classes():
    for found in pkgutil.walk_packages(magmaboard.__path__, "magmaboard."):
        if not found.name.endswith("__main__"):
            members = inspect.getmembers(import_module(found.name), inspect.isclass)
            yield from (kind for _, kind in members if kind.__module__ == found.name)


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from (f"{getattr(node, 'module', '')}.{alias.name}.".lstrip(".") for alias in node.names)


def test_no_class_is_more_than_one_step_from_its_base():
    ours = ("magmaboard.", "rules.", "hw.")
    bases = {kind: [base for base in kind.__mro__[1:] if base.__module__.startswith(ours)] for kind in own_classes()}

    assert len(bases[Play]) == 1
    assert [kind for kind in bases if len(bases[kind]) > 1 or Play in bases[kind]] == []


@pytest.mark.parametrize(("game", "other"), list(permutations(PACKAGES, 2)))
def test_no_game_imports_another(game, other):
    found = [*imports(ROOT / "rules" / game), *imports(ROOT / "magmaboard/games" / game)]

    assert any(name.startswith(f"rules.{game}.") for name in found)
    assert [name for name in found if name.startswith((f"rules.{other}.", f"magmaboard.games.{other}."))] == []
