"""Printable sheets, for a room with no devices."""
