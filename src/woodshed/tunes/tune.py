"""A tune: its title, key, tempo and feel, and its bars."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from woodshed.theory.chord import Chord
from woodshed.theory.keys import Key
from woodshed.theory.notes import Note
from woodshed.tunes.bars import Bar, Held, Metre, PlayedBar, TuneError
from woodshed.tunes.form import order_of

FEELS = ("swing", "ballad", "bossa", "straight", "waltz")
TUNE_TEMPOS = range(40, 321)
LONGEST_TUNE_TITLE, LONGEST_SECTION, MOST_IN_A_BAR = 120, 24, 16
# Words in a chart's style, and the feel that is nearest. The first to be found counts.
_STYLES = {
    "waltz": "waltz valse 3/4",
    "ballad": "ballad slow",
    "bossa": "bossa latin samba brazil afro cuba rumba bolero cha salsa calypso tango",
    "swing": "swing bop blues shuffle jazz dixie gypsy",
    "straight": "straight even rock pop funk soul country folk fusion r&b reggae disco march",
}
_SCALES = {False: (0, 2, 4, 5, 7, 9, 11), True: (0, 2, 3, 5, 7, 8, 10, 11)}


@dataclass(frozen=True, slots=True)
class Tune:
    """Chords in bars. One that cannot be played through is refused as it is made."""

    title: str
    key: Key
    bars: tuple[Bar, ...]  # as they are written
    tempo: int | None = None  # quarter notes a minute, or dotted ones if the metre is compound
    feel: str = ""  # one of FEELS, or none
    composer: str = ""
    chorus: tuple[PlayedBar, ...] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        for number, bar in enumerate(self.bars, 1):
            if len(bar.chords) > MOST_IN_A_BAR:
                raise TuneError(f"bar {number} has more than the limit of {MOST_IN_A_BAR} chords")
            if bar.carried < 0 or any(held.beats <= 0 for held in bar.chords):
                raise TuneError(f"bar {number}: its chords do not fit in {bar.time}")
        object.__setattr__(self, "chorus", played(self.bars, order_of(self.bars)))
        if not self.chords:
            raise TuneError("it has no chords")

    @property
    def time(self) -> Metre:
        return self.bars[0].time

    @property
    def chords(self) -> tuple[Chord, ...]:
        """Each once, as they are written."""
        return chords_in(self.bars)

    @property
    def usual_feel(self) -> str:
        return self.feel or ("waltz" if self.time == Metre(3, 4) else "swing")

    def last_chorus(self) -> tuple[PlayedBar, ...]:
        """With any coda that is kept for the very end."""
        return played(self.bars, order_of(self.bars, is_last_chorus=True))


def played(bars: Sequence[Bar], order: Iterable[int]) -> tuple[PlayedBar, ...]:
    sounding: Chord | None = None
    chorus = []
    for at in order:
        bar = bars[at]
        chords = (*[Held(sounding, bar.carried)] * (bar.carried > 0), *bar.chords)
        chorus.append(PlayedBar(at, bar.time, chords))
        sounding = chords[-1].chord
    return tuple(chorus)


def chords_in(bars: Iterable[Bar]) -> tuple[Chord, ...]:
    return tuple(dict.fromkeys(held.chord for bar in bars for held in bar.chords if held.chord))


def shared_evenly(chords: Sequence[Chord | None], time: Metre) -> tuple[Held, ...]:
    return tuple(Held(chord, Fraction(time.beats, len(chords))) for chord in chords)


def feel_named(style: str) -> str:
    """The nearest to a chart's own words, such as "Medium Up Swing". Empty if none is near."""
    words = style.casefold()
    return next(
        (feel for feel, signs in _STYLES.items() if any(map(words.__contains__, signs.split()))), ""
    )


def likely_key(bars: Sequence[Bar]) -> Key:
    """For a chart that names none: the one that holds most, and that it starts or ends on."""
    helds = [held for bar in bars for held in bar.chords if held.chord]
    beats: dict[Chord, Fraction] = {}
    for chord, length in helds:
        assert chord
        beats[chord] = beats.get(chord, Fraction()) + length
    total = sum(beats.values())

    def key_on(chord: Chord) -> Key:
        return Key(
            chord.root,
            (chord.root.pitch_class + 3) % 12 in {n.pitch_class for n in chord.notes[:2]},
        )

    def fit(key: Key) -> Fraction:
        scale = {(key.tonic.pitch_class + step) % 12 for step in _SCALES[key.minor]}
        inside = (
            length
            * Fraction(sum(n.pitch_class in scale for n in chord.notes[:3]), len(chord.notes[:3]))
            + length * Fraction(key_on(chord) == key, 4)
            for chord, length in beats.items()
        )
        ends = sum(bool(held.chord and key_on(held.chord) == key) for held in (helds[0], helds[-1]))
        return sum(inside, Fraction()) + Fraction(ends, 12) * total

    return max(dict.fromkeys(map(key_on, beats)), key=fit, default=Key(Note("C")))


def unplayed_bars(tune: Tune) -> list[str]:
    """A remark for each run of bars that the form never comes to."""
    heard = {bar.written for bar in tune.chorus}
    if len(heard) < len(tune.bars):
        heard |= {bar.written for bar in tune.last_chorus()}
    said = []
    for is_heard, run in groupby(range(len(tune.bars)), heard.__contains__):
        if not is_heard:
            first, *rest = (at + 1 for at in run)
            bars = f"bars {first} to {rest[-1]} are" if rest else f"bar {first} is"
            said.append(f"{bars} never played, as the form is written")
    return said
