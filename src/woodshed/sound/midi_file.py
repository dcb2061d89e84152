"""A Phrase as a Standard MIDI File."""

import io

from mido import Message, MetaMessage, MidiFile, MidiTrack, bpm2tempo, second2tick

from woodshed.music.phrase import Phrase
from woodshed.sound.midi_messages import Keyboard, strokes

TICKS_PER_BEAT = 480
# A Phrase counts seconds, not beats, so the file keeps MIDI's default tempo.
TEMPO = bpm2tempo(120)
GRAND_PIANO = 0


def midi_bytes(phrase: Phrase) -> bytes:
    """A type 1 file: a tempo track, then the notes on a track named Piano."""
    played = strokes(phrase)
    piano = MidiTrack([MetaMessage("track_name", name="Piano")])
    for channel in sorted({stroke.key.channel for stroke in played}):
        piano.append(Message("program_change", channel=channel, program=GRAND_PIANO))

    keyboard, last_tick = Keyboard(), 0
    for stroke in played:
        # Rounding each time, not each gap, keeps a long phrase from drifting.
        tick = second2tick(stroke.time, TICKS_PER_BEAT, TEMPO)
        for message in keyboard.messages_for(stroke):
            piano.append(message.copy(time=tick - last_tick))
            last_tick = tick

    conductor = MidiTrack([MetaMessage("set_tempo", tempo=TEMPO)])
    written = io.BytesIO()
    MidiFile(type=1, ticks_per_beat=TICKS_PER_BEAT, tracks=[conductor, piano]).save(file=written)
    return written.getvalue()
