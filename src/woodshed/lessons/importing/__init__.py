"""Brings chords in from spreadsheets, charts, ChordPro and MusicXML."""
