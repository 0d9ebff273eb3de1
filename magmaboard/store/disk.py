"""Finds out beforehand whether a folder will keep what is written to it."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

LEAST_FREE_MB = 20
MOUNTS = Path("/proc/self/mounts")


class Risk(NamedTuple):
    """Why games may not be kept, and the remedy."""

    cause: str
    remedy: str


class _Mount(NamedTuple):
    device: str
    folder: Path
    kind: str
    options: str

    @property
    def in_ram(self) -> bool:
        return self.kind in ("tmpfs", "ramfs") or self.device.startswith("/dev/zram")


def risks(home: Path, mounts: Path = MOUNTS) -> list[Risk]:
    """Return every reason why games may not be kept in a folder. ``mounts`` is the kernel's table of those."""
    return [risk for risk in (_volatile(home, mounts), _nearly_full(home)) if risk]


def _volatile(home: Path, mounts: Path) -> Risk | None:
    """Return the risk if the folder is in RAM, or on an overlay that writes to RAM. Only Linux can tell."""
    try:
        lines = [map(_unescaped, line.split()[:4]) for line in mounts.read_text(errors="replace").splitlines()]
    except OSError:
        return None
    table = [_Mount(device, Path(folder), kind, options) for device, folder, kind, options in lines]
    mount, remedy = _mount_of(home.resolve(), table), "Set MAGMABOARD_HOME to a folder on a disk."
    if mount and (upper := re.search(r"\bupperdir=([^,]+)", mount.options)):
        mount = _mount_of(Path(upper[1]), table)
        remedy = "Turn the overlay file system off, on a Pi with `sudo raspi-config`."
    cause = f"Games will not be kept: what is written to {home} stays in RAM, and is gone once the power is off."
    return Risk(cause, remedy) if mount and mount.in_ram else None


def _nearly_full(home: Path) -> Risk | None:
    """Return the risk if the folder's disk is close to full."""
    with suppress(OSError):
        if (free := shutil.disk_usage(home).free // 1_000_000) < LEAST_FREE_MB:
            remedy = "Free some space, or set MAGMABOARD_HOME to another folder."
            return Risk(f"Only {free} MB are free for {home}, so games may soon not be saved.", remedy)
    return None


def _mount_of(path: Path, table: list[_Mount]) -> _Mount | None:
    """Return the innermost mount that holds a path. Of two on one folder, the later hides the earlier."""
    holding = [mount for mount in reversed(table) if path.is_relative_to(mount.folder)]
    return max(holding, key=lambda mount: len(mount.folder.parts), default=None)


def _unescaped(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), field)
