"""The type of ``SimulatedTable``'s ``shelf`` argument, under its released name."""

from magmaboard.store.presets import Presets as Shelf

__all__ = ["Shelf"]
