"""The drills' screens."""
