"""A tune as a MusicXML lead sheet: slashes under its chords, with its form as it is written."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm
from xml.etree.ElementTree import Element, SubElement

from woodshed.notation.musicxml import add_children, add_symbol, document_bytes
from woodshed.tunes.bars import Bar, Held, Jump, Metre
from woodshed.tunes.text_writer import rows_of
from woodshed.tunes.tune import Tune

# The note that a beat is, by its length in quarters, and whether it has a dot.
_BEATS = {
    Fraction(4 * thirds, 2 * unit): (name, thirds == 3)
    for unit, name in {2: "half", 4: "quarter", 8: "eighth", 16: "16th"}.items()
    for thirds in (2, 3)
}


def tune_musicxml(tune: Tune) -> bytes:
    """Reading it gives the same tune."""
    score = Element("score-partwise", version="4.0")
    add_children(SubElement(score, "work"), work_title=_printable(tune.title))
    if tune.composer:
        creator = SubElement(SubElement(score, "identification"), "creator", type="composer")
        creator.text = _printable(tune.composer)
    listed = SubElement(SubElement(score, "part-list"), "score-part", id="P1")
    SubElement(listed, "part-name", {"print-object": "no"}).text = "Chords"
    add_children(SubElement(listed, "score-instrument", id="I1"), instrument_name="Piano")
    part, sheet = SubElement(score, "part", id="P1"), _Sheet(tune)
    for row in rows_of(tune):
        for at in row:
            measure = SubElement(part, "measure", number=str(at + 1))
            if at and at == row[0]:
                SubElement(measure, "print", {"new-system": "yes"})
            sheet.add_bar(measure, at)
    return document_bytes(score)


class _Sheet:
    """What each bar needs to know of the whole tune."""

    def __init__(self, tune: Tune) -> None:
        self._tune, bars = tune, tune.bars
        lengths = (held.beats * 4 / bar.time.unit for bar in bars for held in bar.chords)
        self._divisions = lcm(4, *(length.denominator for length in lengths))
        self._ending_until = {
            _last_of_ending(bars, at): b.ending for at, b in enumerate(bars) if b.ending
        }
        self._similes = {
            at
            for at, bar in enumerate(bars)
            if at
            and bar.is_simile
            and (bar.chords, bar.time) == (bars[at - 1].chords, bars[at - 1].time)
        }

    def add_bar(self, measure: Element, at: int) -> None:
        bar = self._tune.bars[at]
        _add_left_line(measure, bar)
        self._add_attributes(measure, at)
        if not at:
            self._add_tempo(measure)
        if bar.section:
            _add_direction(measure, "rehearsal", _printable(bar.section))
        if bar.segno:
            _add_direction(measure, "segno", segno="segno")
        if bar.coda:
            _add_direction(measure, "coda", coda="coda")
        self._add_slashes(measure, bar, is_hidden=at in self._similes)
        if bar.to_coda:
            _add_direction(measure, "words", "To Coda", tocoda="coda")
        if bar.fine:
            _add_direction(measure, "words", "Fine", fine="yes")
        if bar.jump:
            sound = {"dalsegno": "segno"} if bar.jump.to_the_sign else {"dacapo": "yes"}
            # Programs know a jump by its usual words, so any others stand apart.
            usual = Jump(bar.jump.to_the_sign, bar.jump.until)
            _add_direction(measure, "words", str(usual), **sound)
            if more := str(replace(bar.jump, until="")).partition(" ")[2]:
                _add_direction(measure, "words", more)
        self._add_right_line(measure, at)

    def _add_attributes(self, measure: Element, at: int) -> None:
        tune, attributes = self._tune, Element("attributes")
        time = tune.bars[at].time
        if not at:
            add_children(attributes, divisions=self._divisions)
            mode = "minor" if tune.key.minor else "major"
            add_children(SubElement(attributes, "key"), fifths=tune.key.signature, mode=mode)
        if not at or time != tune.bars[at - 1].time:
            add_children(SubElement(attributes, "time"), beats=time.beats, beat_type=time.unit)
        if not at:
            add_children(SubElement(attributes, "clef"), sign="G", line=2)
        if (is_simile := at in self._similes) != (at - 1 in self._similes):
            style, edge = SubElement(attributes, "measure-style"), "start" if is_simile else "stop"
            SubElement(style, "measure-repeat", type=edge).text = "1" if is_simile else None
        if len(attributes):
            measure.append(attributes)

    def _add_tempo(self, measure: Element) -> None:
        tune = self._tune
        if tune.feel:
            _add_direction(measure, "words", tune.feel.title())
        if tune.tempo:
            beat = _beat_of(tune.time)
            direction = _add_direction(measure, "metronome", tempo=f"{float(tune.tempo * beat):g}")
            name, is_dotted = _BEATS[beat]
            mark = add_children(direction[0][0], beat_unit=name)
            mark.extend([Element("beat-unit-dot")] * is_dotted)
            add_children(mark, per_minute=tune.tempo)

    def _add_slashes(self, measure: Element, bar: Bar, is_hidden: bool) -> None:
        beat, start = _beat_of(bar.time), bar.carried
        starts = []
        for held in bar.chords:
            starts.append((start * 4 / bar.time.unit, held))
            start += held.beats
        name, is_dotted = _BEATS[beat]
        for index in range(int(Fraction(4 * bar.time.beats, bar.time.unit) / beat)):
            for place, held in starts:
                if place // beat == index:
                    _add_chord(measure, held, int(place % beat * self._divisions), is_hidden)
            note = SubElement(measure, "note", dynamics="0")
            # On the middle line, with whatever sign the key gives it, so that none is drawn.
            signature = self._tune.key.signature
            add_children(SubElement(note, "pitch"), step="B", alter=signature // 7, octave=4)
            add_children(note, duration=int(beat * self._divisions), voice=1, type=name)
            note.extend([Element("dot")] * is_dotted)
            add_children(note, stem="none", notehead="slash")

    def _add_right_line(self, measure: Element, at: int) -> None:
        bar, ending = self._tune.bars[at], self._ending_until.get(at)
        line, after = Element("barline", location="right"), self._tune.bars[at + 1 : at + 2]
        if ending and not (bar.times or bar.jump) and after and after[0].ending > ending:
            bar = replace(bar, times=2)  # the sign was left out, and other programs need it
        if bar.double_bar and not bar.times:
            add_children(line, bar_style="light-light")
        elif bar.times or at == len(self._tune.bars) - 1:
            add_children(line, bar_style="light-heavy")
        if ending:
            edge = "stop" if bar.times else "discontinue"
            SubElement(line, "ending", number=_numbers(ending), type=edge)
        if bar.times:
            # Other programs go by the count, though the ending's numbers ask for more.
            times = max(bar.times, max(ending or (0,)) + 1)
            SubElement(
                line, "repeat", {"times": str(times)} if times > 2 else {}, direction="backward"
            )
        if len(line):
            measure.append(line)


def _last_of_ending(bars: Sequence[Bar], start: int) -> int:
    """An ending runs to its repeat sign, or to the next ending. The last one has a bar."""
    for at in range(start, len(bars)):
        if at > start and (bars[at].opens_repeat or bars[at].coda):
            break
        if at > start and bars[at].ending:
            return at - 1 if min(bars[at].ending) > max(bars[start].ending) else start
        if bars[at].times:
            return at
    return start


def _add_left_line(measure: Element, bar: Bar) -> None:
    line = Element("barline", location="left")
    if bar.opens_repeat:
        add_children(line, bar_style="heavy-light")
    if bar.ending:
        numbers = _numbers(bar.ending)
        SubElement(line, "ending", number=numbers, type="start").text = f"{numbers}."
    if bar.opens_repeat:
        SubElement(line, "repeat", direction="forward")
    if len(line):
        measure.append(line)


def _add_chord(measure: Element, held: Held, offset: int, is_hidden: bool) -> None:
    if held.chord:
        add_symbol(measure, held.chord)
    else:
        harmony = SubElement(measure, "harmony")
        SubElement(SubElement(harmony, "root"), "root-step", text="").text = "C"
        SubElement(harmony, "kind", text="N.C.").text = "none"
    if offset:
        add_children(measure[-1], offset=offset)
    if is_hidden and measure[-1].tag == "harmony":  # under a % sign
        measure[-1].set("print-object", "no")


def _add_direction(measure: Element, tag: str, words: str | None = None, **sound: str) -> Element:
    direction = SubElement(measure, "direction", placement="above")
    SubElement(SubElement(direction, "direction-type"), tag).text = words
    if sound:
        SubElement(direction, "sound", sound)
    return direction


def _beat_of(time: Metre) -> Fraction:
    """The one that is felt, in quarters."""
    return Fraction(12 if time.is_compound else 4, time.unit)


def _numbers(ending: Sequence[int]) -> str:
    return ", ".join(map(str, ending))


def _printable(words: str) -> str:
    """XML cannot hold control characters."""
    return "".join(filter(str.isprintable, words))
