"""Chord spelling as a card game you can hear."""
