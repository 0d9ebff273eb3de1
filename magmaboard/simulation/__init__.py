"""The public ways to play without hardware: ``table.SimulatedTable`` and ``replay.replay``."""
