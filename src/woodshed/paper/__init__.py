"""Printable charts, cards and worksheets."""
