"""MicroPython for the Pico. Everything but ``main.py`` also runs under CPython.

MicroPython has no ``typing``, so type names are imported under ``TYPE_CHECKING = False`` and annotations are quoted.
"""
