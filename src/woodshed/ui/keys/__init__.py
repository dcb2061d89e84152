"""The three keyboards: on the screen, on the computer and on a MIDI port."""
