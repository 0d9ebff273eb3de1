"""The type of ``SimulatedTable``'s ``scribe`` argument, under its released name."""

from magmaboard.store.journal_writer import JournalWriter as Scribe

__all__ = ["Scribe"]
