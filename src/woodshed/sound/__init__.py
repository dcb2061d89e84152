"""Outputs for a phrase: the built-in instruments, MIDI ports and files."""
