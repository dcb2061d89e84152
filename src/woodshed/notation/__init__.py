"""Staves and MusicXML."""
