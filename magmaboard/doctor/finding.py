"""What a check reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    """One check's result. A ``fault`` stops something from working; a ``note`` stops nothing."""

    check: str
    verdict: Literal["ok", "note", "fault"]
    words: str
    remedy: str | None = None
