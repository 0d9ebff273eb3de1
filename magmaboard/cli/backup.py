"""``magmaboard backup`` and ``magmaboard restore``."""

import os
from contextlib import closing
from itertools import chain, count
from pathlib import Path
from typing import Annotated

import typer

from magmaboard.cli.output import AsJson, Output
from magmaboard.errors import Unusable


def backup(
    file: Annotated[
        Path, typer.Argument(help="The file to write, or a folder for one named by today's date.", readable=False)
    ] = Path(),
    as_json: AsJson = False,
) -> None:
    """Write games, bests, designs, maps, tile sets, tags, board files and settings to one file."""
    from magmaboard.games.records import back_up_all
    from magmaboard.store.home import find_home
    from magmaboard.store.journal import Journal
    from magmaboard.store.journal_writer import JournalWriter

    home = find_home()
    with Output(as_json) as output, closing(JournalWriter(Journal(home))) as writer:
        made = back_up_all(home, writer)
        path = _free_path(file / made.filename) if os.path.isdir(file) else file  # noqa: PTH112 - Path.is_dir can raise
        _write_new(path, made.body)
        output.answer({"path": str(path), "warnings": made.warnings}, f"Wrote {path}.", *made.warnings)


def _free_path(usual: Path) -> Path:
    numbered = (usual.with_stem(f"{usual.stem}-{number}") for number in count(2))
    return next(path for path in chain([usual], numbered) if not os.path.lexists(path))


def _write_new(path: Path, body: bytes) -> None:
    """Write a file that only its owner may read, and never in place of another."""
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(body)
                file.flush()
                os.fsync(descriptor)
        except OSError:
            path.unlink()
            raise
    except FileExistsError:
        raise Unusable(f"{path}: a file is there already. Name another, or move that one.") from None
    except OSError as error:
        raise Unusable(f"{path}: cannot be written ({error.strerror}). Check the folder and its free space.") from None


def restore(
    file: Annotated[Path, typer.Argument(help="A backup from the page or from `magmaboard backup`.", readable=False)],
    as_json: AsJson = False,
) -> None:
    """Add what a backup holds. Nothing that is here is lost or replaced."""
    from magmaboard.store.backup import MOST_BYTES
    from magmaboard.store.home import find_home, sole_user_of
    from magmaboard.store.journal import Journal
    from magmaboard.store.journal_writer import JournalWriter
    from magmaboard.store.restore import restore
    from magmaboard.store.tags import Tags

    home = find_home()
    with Output(as_json) as output:
        try:
            with file.open("rb") as opened:
                body = opened.read(MOST_BYTES + 1)
        except OSError as error:
            raise Unusable(f"{file}: cannot be read ({error.strerror}). Check the name and the folder.") from None
        with sole_user_of(home), closing(JournalWriter(Journal(home, repair=True))) as writer:
            restored = restore(body, str(file), home, writer, Tags(home))
            output.warn(*writer.warnings())
        output.answer({"added": restored.added, "notes": restored.notes, "board": restored.board}, restored.words)
