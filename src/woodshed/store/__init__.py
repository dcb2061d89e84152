"""Everything that is saved, in SQLite."""
