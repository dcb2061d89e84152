"""What the next move might sound like, so that a page can have it loaded before the tap."""

from woodshed.games.catalogue import SQUEEZE, replay
from woodshed.games.record import Record
from woodshed.games.take_the_a_chord.records import harmony_of
from woodshed.music import squeeze, take_the_a_chord
from woodshed.music.grooves import Feel
from woodshed.music.phrase import Phrase


def next_phrases(record: Record, feel: Feel, most: int) -> list[Phrase]:
    """For the first of the legal moves that make a sound."""
    game = replay(record)
    since, phrases = len(game.events), []
    for move in game.legal_moves():
        after = game.copy()
        after.play(move)
        while forced := after.forced_move():
            after.play(forced)
        view = after.view(None)
        if record.game == SQUEEZE:
            phrase = squeeze.turn_phrase(view.events[since:], view.rules.chords)
        else:
            phrase = take_the_a_chord.turn_phrase(view.events, since, harmony_of(record), feel)
        if phrase.tones and phrase not in phrases:
            phrases.append(phrase)
        if len(phrases) == most:
            break
    return phrases
