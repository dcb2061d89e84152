"""What would make a chord set play badly."""

from collections import defaultdict
from collections.abc import Sequence

from woodshed.games.squeeze.chord_set import target_for, why_unplayable
from woodshed.theory.chord import Chord

_FEWEST_CHORDS = 3
_MOST_NAMED = 3


def warnings_for(chords: Sequence[Chord]) -> list[str]:
    warnings = []
    if 0 < len(chords) < _FEWEST_CHORDS:
        warnings.append(
            f"Too few chords for a good game: add at least {_FEWEST_CHORDS - len(chords)} more."
        )
    if reasons := [reason for chord in chords if (reason := why_unplayable(target_for(chord)))]:
        warnings.append(f"Squeeze cannot be played with this set: {_some(reasons)}.")
    by_sound = defaultdict(list)
    for chord in chords:
        by_sound[frozenset(note.pitch_class for note in target_for(chord).notes)].append(
            chord.pretty
        )
    if twins := [" = ".join(names) for names in by_sound.values() if len(names) > 1]:
        warnings.append(
            f"Some chords sound alike: {_some(twins)}. Squeeze shows each such group once, "
            "unless cards are named."
        )
    return warnings


def _some(items: Sequence[str]) -> str:
    more = len(items) - _MOST_NAMED
    return "; ".join(items[:_MOST_NAMED]) + f"; and {more} more" * (more > 0)
