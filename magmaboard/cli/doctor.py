"""``magmaboard doctor``."""

from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from magmaboard.cli.output import FAILED, AsJson, Output
from magmaboard.cli.wiring import board_names
from magmaboard.model import harmless

if TYPE_CHECKING:
    from rich.table import Table

    from magmaboard.doctor.finding import Finding

_STYLES = {"ok": "green", "note": "yellow", "fault": "bold red"}


def doctor(
    board: Annotated[
        str | None,
        typer.Option(help="Check for this board file or name, not the chosen one.", autocompletion=board_names),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check that this computer can run the board, and say how to mend what it cannot. No setting is changed."""
    from magmaboard.doctor.examination import examine
    from magmaboard.doctor.machine import Machine
    from magmaboard.store.home import find_home

    with Output(as_json) as output:
        findings = examine(Machine.here(), find_home(), board)
        faults = sum(finding.verdict == "fault" for finding in findings)
        output.answer(
            {"ok": not faults, "checks": [asdict(finding) for finding in findings]},
            partial(_table, findings),
            f"\n{faults} to mend." if faults else "\nNothing to mend.",
        )
        output.status = FAILED if faults else 0


def _table(findings: list["Finding"]) -> "Table":
    from rich.table import Column, Table
    from rich.text import Text

    table = Table.grid(Column(no_wrap=True), Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for finding in findings:
        words = Text(harmless(finding.words))
        if finding.remedy:
            words.append(f"\n{harmless(finding.remedy)}", "bold")
        table.add_row(Text(finding.verdict, _STYLES[finding.verdict]), finding.check, words)
    return table
