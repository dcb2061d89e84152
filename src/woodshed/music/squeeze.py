"""What a turn of Squeeze sounds like."""

from collections.abc import Sequence

from woodshed.games.squeeze.chord_set import ChordSet
from woodshed.games.squeeze.events import Completed, Event, Played
from woodshed.games.squeeze.narration import placed_notes
from woodshed.music.chords import chord_phrase, in_turn, struck
from woodshed.music.phrase import Phrase


def turn_phrase(events: Sequence[Event], chords: ChordSet) -> Phrase:
    """A card sounds with those on the table, and a completed chord follows in full."""
    phrases = []
    for event in events:
        if isinstance(event, Played):
            keys = [placed.midi for placed in placed_notes(chords, event.size, event.table)]
            completes = len(keys) == event.size
            phrases.append(struck(keys, length=0.55 if completes else 1.1, accent=keys[-1]))
        elif isinstance(event, Completed):
            phrases.append(chord_phrase(event.target.chord))
    return in_turn(phrases, gap=0.12)
