"""``magmaboard wiring``."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from magmaboard.cli.output import AsJson, Output, presets
from magmaboard.errors import Unusable

if TYPE_CHECKING:
    import rich.table

    from magmaboard.building.rows import Table

_ORDERABLE = "\nThese are for wiring by hand. volcano-colour can be ordered assembled: see docs/build-colour.md."


def board_names(begun: str) -> list[str]:
    """Complete a board's name for the shell."""
    return [name for name in presets().paths("boards") if name.startswith(begun)]


def wiring(
    board: Annotated[
        str, typer.Argument(help="A board file, or a name such as volcano-pico.", autocompletion=board_names)
    ],
    to: Annotated[Path | None, typer.Option(help="The folder to write in. Without one: NAME-wiring.")] = None,
    pitch: Annotated[float | None, typer.Option(help="Millimetres between centres, in place of the file's.")] = None,
    tiles: Annotated[
        str | None, typer.Option(help="The tile set to print for a hex board. Without one: basalt.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a board's pins, parts and supplies, and draw its wiring, its template, and its cards or tiles."""
    from hw.omissions import omissions
    from magmaboard.building.diagram import diagram
    from magmaboard.building.printouts import printouts
    from magmaboard.building.sensors.field import plugs
    from magmaboard.building.tables import tables_of
    from magmaboard.building.template import template
    from magmaboard.drawing.dimensions import LARGE_BASE, MEDIUM_BASE, recess_width
    from magmaboard.drawing.sheets import printable
    from magmaboard.store.presets import file_name
    from magmaboard.store.text import write_text

    with Output(as_json) as output:
        chosen = presets().board(board)
        least = recess_width(MEDIUM_BASE if chosen.shape == "volcano" else LARGE_BASE)
        if pitch is not None and not least <= pitch <= 300:
            remedy = f"Give millimetres, from {least:g}, which a piece's recess takes, to 300."
            raise Unusable(f"--pitch: {pitch:g} will not do. {remedy}")
        tables, sheet = tables_of(chosen), template(chosen, pitch)
        pages, for_games = sheet.pages(), printouts(presets(), chosen, pitch, tiles)
        files = {
            "wiring.svg": diagram(chosen),
            "template.html": printable(f"Template of {chosen.name}", [sheet]),
            "template.svg": sheet.whole(),
            **{f"template-page-{number}.svg": page for number, page in enumerate(pages, 1)},
            "tables.md": "\n".join(f"## {table.title}\n\n{table.as_markdown()}\n" for table in tables.values()),
            **for_games,
        }
        folder = to or Path(f"{file_name(chosen.name) or 'board'}-wiring")
        for name, content in files.items():
            write_text(folder / name, content)
        # A page left from a larger template would be printed at the wrong pitch.
        for page in folder.glob("template-page-*.svg"):
            if page.name not in files and page.stem.removeprefix("template-page-").isdigit() and page.is_file():
                page.unlink()
        warnings = [f"{missing.words} {missing.remedy}" for missing in omissions(chosen)]
        data = {"board": chosen.name, "warnings": warnings, **{key: table.as_data() for key, table in tables.items()}}
        magnets = {"pitch_mm": pitch or chosen.pitch_mm, **plugs()} if chosen.field else {}
        output.answer(
            {**data, **magnets, "files": [str(folder / name) for name in files]},
            *(part for table in tables.values() for part in (table.title, partial(_for_terminal, table), "")),
            f"Wiring diagram:  {folder / 'wiring.svg'}",
            f"Template:        {folder / 'template.html'} ({len(pages)} to print at 100%, on A4 or Letter)",
            *(f"{Path(name).stem.capitalize() + ':':<17}{folder / name}" for name in for_games),
            f"These tables:    {folder / 'tables.md'}",
            *[_ORDERABLE] * bool(chosen.field),
            *(f"\nCheck before you solder: {warning}" for warning in warnings),
        )


def _for_terminal(table: "Table") -> "rich.table.Table":
    from rich import box
    from rich.table import Column, Table

    columns = (Column(heading, overflow="fold") for heading in table.headings)
    shown = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for row in table.rows:
        shown.add_row(*map(str, row))
    return shown
