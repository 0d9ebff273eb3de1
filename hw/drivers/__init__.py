"""Drivers for the parts that hang on a Pi's own pins."""
