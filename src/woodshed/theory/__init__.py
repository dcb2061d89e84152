"""Notes, chord types, symbols, naming and voicing."""
