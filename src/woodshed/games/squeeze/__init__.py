"""Squeeze: spell chords together, a note at a time."""
