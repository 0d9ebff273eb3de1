"""Fixtures that start a companion on a simulated clock."""

from tests.magmaboard.running import benches, run, wire

__all__ = ["benches", "run", "wire"]
