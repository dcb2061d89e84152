"""The guitar and the ukulele: where their notes are, and the shapes that play a chord."""
