"""The woodshed command."""
