"""Outputs for a phrase: the built-in piano, MIDI ports and files."""
