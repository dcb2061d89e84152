"""Phrases, and what chords and game events sound like."""
