"""Chord sets with their settings."""
