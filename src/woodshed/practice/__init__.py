"""Drills, and the schedule that brings missed chords back."""
