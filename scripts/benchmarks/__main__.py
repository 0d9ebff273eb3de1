"""``scripts/bench``: runs each module of this folder in a process of its own, and says which targets are met."""

import argparse
import ast
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from scripts.benchmarks._rows import Row, run

_VERDICTS: dict[object, Text] = {True: Text("met", "green"), False: Text("MISSED", "bold red"), None: Text("")}


def benchmarks() -> dict[str, str]:
    """Each benchmark's name, with the first line of its docstring."""
    files = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return {file.stem: (ast.get_docstring(ast.parse(file.read_bytes())) or "").partition("\n")[0] for file in files}


def main() -> int:
    """Returns the exit status. A missed target is a finding, and only a benchmark that cannot run is a failure."""
    known = benchmarks()
    arguments = _arguments(known)
    names, rows, broken = arguments.names or list(known), list[Row](), False
    errors = Console(stderr=True)
    columns = SpinnerColumn(), "{task.description}", MofNCompleteColumn(), TimeElapsedColumn()
    # The display shares the machine with what is being timed, so it is redrawn rarely.
    with Progress(
        *columns, console=errors, transient=True, refresh_per_second=1, disable=not errors.is_terminal
    ) as bar:
        task = bar.add_task("", total=len(names))
        for done, name in enumerate(names):
            bar.update(task, description=name, completed=done)
            if not errors.is_terminal:
                print(f"{name} ({done + 1} of {len(names)})", file=sys.stderr)
            given = [arguments.image] if name.startswith("emulated_") else []
            try:
                with ProcessPoolExecutor(1, get_context("spawn")) as process:
                    rows += process.submit(run, name, arguments.quick, *given).result()
            except Exception as error:  # The other benchmarks still count.
                errors.print(Text(f"{name} could not be measured. {type(error).__name__}: {error}"), soft_wrap=True)
                broken = True
    if arguments.json:
        print(json.dumps(rows, indent=1))
    elif rows:
        _print(rows)
    return int(broken)


def _arguments(known: dict[str, str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/bench",
        description="Measure speed, memory and the advisors' strength, best on a quiet machine.",
        epilog="benchmarks:\n" + "\n".join(f"  {name:18}{about}" for name, about in known.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="BENCHMARK", help="run only these")
    parser.add_argument("--quick", action="store_true", help="take fewer samples, for a rough idea")
    parser.add_argument("--json", action="store_true", help="print a JSON list of rows in place of the table")
    parser.add_argument("--image", type=Path, metavar="UF2", help="MicroPython for the plain Pico, to emulate")
    arguments = parser.parse_args()
    if arguments.image and not arguments.image.is_file():
        parser.error(f"{arguments.image} is not a file; name a .uf2 from https://micropython.org/download/RPI_PICO/")
    for name in arguments.names:
        if name not in known:
            parser.error(f"there is no benchmark {name!r}; use any of: {', '.join(known)}")
    return arguments


def _print(rows: list[Row]) -> None:
    console = Console(width=None if sys.stdout.isatty() else 200)
    for name in dict.fromkeys(row["benchmark"] for row in rows):
        table = Table(str(name), "Value", "Unit", "Target", "", box=None, pad_edge=False)
        table.columns[1].justify = "right"
        for row in rows:
            if row["benchmark"] == name:
                cells = (Text(str(row.get(key, ""))) for key in ("measure", "value", "unit", "target"))
                table.add_row(*cells, _VERDICTS[row.get("met")])
        console.print(table, "")
    verdicts = [row["met"] for row in rows if "met" in row]
    unjudged = f" {verdicts.count(None)} must be judged by eye." if None in verdicts else ""
    console.print(f"{verdicts.count(True)} of {len(verdicts)} targets are met.{unjudged}", highlight=False)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
