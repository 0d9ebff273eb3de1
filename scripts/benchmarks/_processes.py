"""What Linux says of a running process, and a fair start for one."""

import os
import time
from pathlib import Path

from platformdirs import user_cache_path

CACHE = user_cache_path("magmaboard") / "bench"


def environment() -> dict[str, str]:
    """One in which Python keeps its bytecode, as it does for an installed program, though not beside the source."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return kept | {"PYTHONPYCACHEPREFIX": str(CACHE / "bytecode")}


def resident_mib(pid: int, *, peak: bool = False) -> float:
    """The resident set, shared libraries included, now or at its ``peak``."""
    key = "VmHWM:" if peak else "VmRSS:"
    return int(Path(f"/proc/{pid}/status").read_text().partition(key)[2].split()[0]) / 1024


def cpu_seconds(pid: int) -> float:
    """The user and system time of all its threads."""
    return sum(map(int, _status(pid)[11:13])) / os.sysconf("SC_CLK_TCK")


def idle_percent(pids: list[int], seconds: float) -> float:
    """The share of a core that a companion and its advisor take, once the advisor, which is last, has finished."""
    searched = None
    while searched != (searched := cpu_seconds(pids[-1])):
        time.sleep(1)
    before = sum(map(cpu_seconds, pids))
    time.sleep(seconds)
    return 100 * (sum(map(cpu_seconds, pids)) - before) / seconds


def is_running(pid: int) -> bool:
    """Whether it is at work or waiting for a core, rather than asleep."""
    return _status(pid)[0] == "R"


def children(pid: int) -> list[int]:
    """The processes that it started."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if int(_status(int(folder.name))[1]) == pid:
                found.append(int(folder.name))
        except (FileNotFoundError, ProcessLookupError):
            continue  # It has just ended.
    return found


def _status(pid: int) -> list[str]:
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
