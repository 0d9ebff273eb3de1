"""The modules that the manual calls public, and no others, say what they export."""

import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = ("magmaboard", "rules", "hw", "firmware_bridge", "seeds")


def public_modules():
    """Each module in the manual's table, with the names that it promises."""
    rows = (ROOT / "docs/rules-api.md").read_text().split("| Module | Names |")[1].split("\n\n")[0].splitlines()[2:]
    return {module: names for module, *names in (re.findall(r"`([\w.]+)`", row) for row in rows)}


def test_each_public_module_exports_the_names_that_the_manual_promises():
    missing = {module: set(names) - set(import_module(module).__all__) for module, names in public_modules().items()}

    assert len(missing) > 10
    assert {module: names for module, names in missing.items() if names} == {}


def test_no_other_module_lists_its_exports():
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    listing = [path.relative_to(ROOT) for path in paths if re.search("^__all__", path.read_text(), re.MULTILINE)]

    assert {".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in listing} == set(public_modules())
