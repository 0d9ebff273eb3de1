"""The user's data directory, the lock on it, and the settings in it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from magmaboard.errors import Unusable
from magmaboard.store.text import check_format, read_toml, write_toml


def find_home() -> Path:
    """Return where games, designs, tags and board files are kept. ``MAGMABOARD_HOME`` overrides the usual place."""
    if chosen := os.environ.get("MAGMABOARD_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("magmaboard")


@contextmanager
def sole_user_of(home: Path) -> Iterator[None]:
    """Keep a second companion out. The system lifts the lock if this one is killed."""
    with ExitStack() as stack:
        try:
            home.mkdir(parents=True, exist_ok=True, mode=0o700)
            # Locking the folder itself needs no free space and no right to write.
            folder = os.open(home, os.O_RDONLY)
            stack.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Unusable(
                f"Another magmaboard is already using {home}. Use its page, stop it, "
                "or set MAGMABOARD_HOME to another folder for a second board."
            ) from None
        except OSError:
            pass  # Nothing can be saved there either, which the journal reports while play goes on.
        yield


def chosen_board(home: Path) -> tuple[str, bool] | None:
    """Return the board that the owner chose, and whether it is simulated."""
    path = home / "settings.toml"
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises in a folder that cannot be read
        return None
    settings = read_toml(path)
    check_format(settings, str(path))
    board, simulated = settings.get("board"), settings.get("simulated", False)
    if not isinstance(board, str) or not isinstance(simulated, bool):
        raise Unusable(f'{path}: write board = "volcano-pico" and simulated = false, or choose a board on the page.')
    return board, simulated


def choose_board(home: Path, board: str, *, simulated: bool) -> None:
    """Remember the board for every later start."""
    write_toml(home / "settings.toml", {"format": 1, "board": board, "simulated": simulated})
