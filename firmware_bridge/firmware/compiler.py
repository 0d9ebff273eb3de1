"""Stands in for MicroPython's module of that name, so that CPython can run the firmware too.

Import it as ``micropython``. MicroPython's compiler acts on the words ``@micropython.native`` without looking them up.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")


def native(function: "T") -> "T":
    return function
