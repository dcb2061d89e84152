"""The table of Take the A Chord, as it is drawn and played."""
