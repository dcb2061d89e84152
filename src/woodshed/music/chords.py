"""What a chord, or a few notes, sound like."""

from collections.abc import Iterable, Sequence

from woodshed.music.phrase import Phrase, Tone
from woodshed.theory.chord import Chord
from woodshed.theory.four_parts import in_four_parts
from woodshed.theory.in_a_key import FiguredProgression
from woodshed.theory.voicing import Placed, voice

_STEP = 0.15
_BREATH = 0.08


def struck(keys: Iterable[int], length: float = 1.2, accent: int | None = None) -> Phrase:
    """Keys pressed together. The accented one stands out, and by default that is the top."""
    keys = sorted(set(keys))
    accent = keys[-1] if accent is None else accent
    return Phrase(tuple(Tone(0.0, length, key, 88 if key == accent else 72) for key in keys))


def broken(keys: Sequence[int]) -> Phrase:
    """Keys pressed one by one, and held to the end."""
    end = _STEP * (len(keys) + 1)
    return Phrase(
        tuple(Tone(i * _STEP, end - i * _STEP, key, 68 + 2 * i) for i, key in enumerate(keys))
    )


def chord_phrase(chord: Chord) -> Phrase:
    """Broken, and then together. A progression is played through."""
    if isinstance(chord, FiguredProgression):
        return in_parts(in_four_parts(chord.figures))
    keys = list(dict.fromkeys(placed.midi for placed in voice(chord)))
    return broken(keys).then(struck(keys, length=1.4), gap=_BREATH)


def in_parts(chords: Sequence[Sequence[Placed]]) -> Phrase:
    """One after another, with the bass brought out and the last held."""
    lengths = [*[0.85] * (len(chords) - 1), 1.6]
    return in_turn(
        (
            struck((placed.midi for placed in parts), length, accent=parts[0].midi)
            for parts, length in zip(chords, lengths, strict=True)
        ),
        gap=0.04,
    )


def in_turn(phrases: Iterable[Phrase], gap: float = 0.3) -> Phrase:
    whole = Phrase()
    for phrase in phrases:
        whole = whole.then(phrase, gap)
    return whole
