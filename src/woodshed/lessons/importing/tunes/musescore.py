"""Reads the chords and the form of a score in MuseScore's own format, versions 2 to 4."""

import re
from dataclasses import replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.importing.bars import NO_CHORD
from woodshed.lessons.importing.findings import Findings
from woodshed.lessons.importing.imported import UnreadableError
from woodshed.lessons.importing.score import IN_A_KEY
from woodshed.lessons.importing.transposing import fifths_in, transposed
from woodshed.lessons.importing.tunes.loose_form import one_line
from woodshed.lessons.importing.tunes.measures import Measure, ScoreReading, passes_in
from woodshed.lessons.importing.words import chord_in
from woodshed.theory.chord import Chord
from woodshed.theory.notes import note_at
from woodshed.theory.symbols import SymbolError, parse_symbol, parse_type
from woodshed.tunes.bars import Jump, Metre, TuneError, parse_metre
from woodshed.tunes.tune import LONGEST_SECTION

_VALUES = "long breve whole half quarter eighth 16th 32nd 64th 128th 256th 512th 1024th"
_QUARTERS = {name: Fraction(16, 2**halved) for halved, name in enumerate(_VALUES.split())}
_MARKERS = {"segno": "segno", "varsegno": "segno", "fine": "fine", "coda": "to_coda"}
_MARKERS |= dict.fromkeys(("codab", "varcoda", "codetta"), "coda")
_GRACES = ("acciaccatura", "appoggiatura", "grace")
_C = 14  # on MuseScore's line of fifths
_MOST_DOTS, _MOST_TUPLETS, _MOST_DIVISIONS = 4, 4, 10**12


def read_musescore(findings: Findings, root: Element, style: Element | None = None) -> None:
    """From version 4, the `style` is in a file of its own."""
    score = root.find("Score")
    if score is None or not re.match(r"[2-9]\.", root.get("version", "")):
        raise UnreadableError("is from a MuseScore before version 2: save it again in a later one")
    sheet = ScoreReading(
        _heading(score, "title", "workTitle"), _heading(score, "composer", "composer")
    )
    styles = (
        each.findtext("Style/concertPitch", "") for each in (score, style) if each is not None
    )
    is_concert = any(value.strip() == "1" for value in styles)
    parts = [part for part in score.findall("Part") for _ in part.findall("Staff")]
    staves = [(staff, parts[n : n + 1]) for n, staff in enumerate(score.findall("Staff"))]
    staves.sort(key=lambda pair: -len(pair[0].findall(".//Harmony")))
    for staff, part in staves:
        # Chords and keys are stored as they are shown.
        shift = _shift(part[0]) if part and not is_concert else 0
        reader = _Staff(findings, sheet, shift, score, is_first=staff is staves[0][0])
        # A rest of several bars is stored as well as the bars that it stands for.
        measures = (m for m in staff.findall("Measure") if m.find("multiMeasureRest") is None)
        for index, measure in enumerate(measures):
            reader.read(index, measure)
    findings.title = sheet.title
    findings.read_form = lambda name: [sheet.found(name)]


def _heading(score: Element, style: str, tag: str) -> str:
    for text in score.iterfind("Staff/VBox/Text"):
        if text.findtext("style", "").lower() == style and (words := _words(text)):
            return words
    return next((e.text or "" for e in score.findall("metaTag") if e.get("name") == tag), "")


def _words(element: Element) -> str:
    text = element.find("text")
    return "" if text is None else " ".join(_pieces(text).split())


def _pieces(text: Element) -> str:
    """A sign in the text is stored as its name."""
    for sign in text.iter("sym"):
        name = (sign.text or "").strip().lower()
        sign.text = next((f" {word} " for word in ("segno", "coda") if word in name), "")
    return "".join(text.itertext())


def _shift(part: Element) -> int:
    try:
        steps, semitones = (
            _whole(part, f"Instrument/transpose{n}") for n in ("Diatonic", "Chromatic")
        )
    except TuneError:
        raise UnreadableError("has a transposition that is no number: save it again") from None
    return fifths_in(semitones, steps)


class _Staff:
    """The place that has been reached in one staff. Version 2 counts ticks from the very start."""

    def __init__(
        self, findings: Findings, sheet: ScoreReading, shift: int, score: Element, is_first: bool
    ) -> None:
        self._findings, self._sheet, self._shift, self._is_first = findings, sheet, shift, is_first
        self._score, self._time, self._index = score, Metre(), 0
        self._start = self._at = Fraction()
        self._tuplets: dict[str, Fraction] = {}  # by id, in version 2
        self._open: list[Fraction] = []  # the tuplets that have not ended, in later ones
        self._chords: dict[Fraction, Chord | None] = {}
        self._repeats = 0  # how many bars this one's % sign stands for
        self._volta = ""  # the id of the latest

    @property
    def _measure(self) -> Measure:
        return self._sheet.measure(self._index)

    def read(self, index: int, written: Element) -> None:
        self._index, self._chords, self._repeats = index, {}, 0
        measure = self._measure
        for voice in (written, *written.findall("voice")):
            self._at, self._open = Fraction(), []
            for element in voice:
                try:
                    self._read(element)
                except WoodshedError as error:
                    self._sheet.refuse(index, error)
        if self._is_first:
            if self._sheet.signature is None:
                self._sheet.signature = self._shift
            self._mark_repeats(written.findtext("measureRepeatCount", "").strip())
            measure.time = self._time
            measure.length = _fraction(written.get("len", "")) or measure.full
            measure.is_irregular = measure.length != measure.full
        if not (measure.chords or (measure.repeats and not self._is_first)):
            measure.chords = self._chords
        self._start += measure.length

    def _mark_repeats(self, place: str) -> None:
        """A % sign for several bars is in only one of them, and each has its place in the group."""
        before = int(place) - 1 if place in ("2", "3", "4") else 0
        group = self._sheet.measures[max(0, self._index - before) : self._index + 1]
        for measure in group:
            measure.repeats = self._repeats or group[0].repeats

    def _read(self, element: Element) -> None:
        sheet, measure = self._sheet, self._measure
        match element.tag:
            case "Chord" | "Rest":
                self._at += self._length(element)
            case "RepeatMeasure" | "MeasureRepeat":
                self._repeats = _whole(element, "subtype") or 1
            case "tick":
                ticks = _whole(self._score, "Division") or 480
                self._at = Fraction(_whole(element, "."), ticks) - self._start
            case "move":
                self._at = _fraction(element.text or "") - self._start
            case "location":
                self._at += _fraction(element.findtext("fractions", ""))
            case "Tuplet":
                self._open_tuplet(element)
            case "endTuplet":
                del self._open[-1:]
            case "Harmony" | "FretDiagram":
                for harmony in element.iter("Harmony"):
                    self._read_harmony(harmony)
            case "TimeSig":
                self._time = parse_metre(f"{_whole(element, 'sigN')}/{_whole(element, 'sigD')}")
            case "KeySig" if sheet.signature is None:
                shown = _whole(element, "accidental") + self._shift
                is_concert = element.find("concertKey") is not None
                sheet.signature = _whole(element, "concertKey") if is_concert else shown
                sheet.mode = element.findtext("mode", "").strip()
            case _:
                self._read_sign(element, measure)
        if self._at.denominator > _MOST_DIVISIONS:
            self._at = Fraction()
            raise TuneError("its notes' lengths cannot be added up")

    def _read_sign(self, element: Element, measure: Measure) -> None:
        sheet = self._sheet
        match element.tag:
            case "startRepeat":
                measure.mark({"opens_repeat": True})
            case "endRepeat":
                measure.mark({"times": max(2, _whole(element, "."))})
            case "BarLine" if element.findtext("subtype") == "double":
                measure.mark({"double_bar": True})
            case "Spanner" | "endSpanner" if self._ends_a_volta(element):
                sheet.measure(max(0, self._index - (not self._at))).ends_an_ending = True
            case "Volta" | "Spanner":
                for volta in element.iter("Volta"):
                    self._volta = volta.get("id", "")
                    passes = passes_in(volta.findtext("endings", ""))
                    measure.mark({"ending": passes} if passes else {})
            case "RehearsalMark" if name := one_line(_words(element), LONGEST_SECTION):
                measure.mark({"section": name})
            case "Marker":
                name = _MARKERS.get(element.findtext("label", "").strip(), "")
                measure.mark(
                    {name: True} if name else sheet.read_words(self._index, _words(element))
                )
            case "Jump":
                measure.signs["jump"] = self._jump(element)
            case "StaffText" if IN_A_KEY.fullmatch(_words(element)):
                if chord := chord_in(_words(element)):
                    self._add(transposed(chord, self._shift))
            case "Tempo" | "StaffText" | "SystemText":
                signs = sheet.read_words(self._index, _words(element))
                measure.mark(signs, is_late=2 * self._at > measure.full)
                if rate := re.match(r"[0-9]{1,3}(?:\.[0-9]{1,9})?", element.findtext("tempo", "")):
                    sheet.quarters_a_minute = sheet.quarters_a_minute or 60 * float(rate[0])

    def _ends_a_volta(self, element: Element) -> bool:
        if element.tag == "endSpanner":  # in MuseScore 2
            return element.get("id") == self._volta
        return element.get("type") == "Volta" and element.find("prev") is not None

    def _jump(self, element: Element) -> Jump:
        said = self._sheet.read_words(self._index, _words(element)).get("jump", Jump())
        jump = Jump(
            to_the_sign=element.findtext("jumpTo", "").strip() != "start",
            ending=said.ending,
            with_repeats=said.with_repeats or _whole(element, "playRepeats") == 1,
        )
        if element.findtext("continueAt", "").strip():
            return replace(jump, until="coda")
        return replace(jump, until="fine") if element.findtext("playUntil") == "fine" else jump

    def _open_tuplet(self, element: Element) -> None:
        ratio = Fraction(_whole(element, "normalNotes") or 1, _whole(element, "actualNotes") or 1)
        if name := element.get("id"):
            outer = self._tuplets.get(element.findtext("Tuplet", ""), 1)
            self._tuplets[name] = (ratio * outer).limit_denominator(_MOST_DIVISIONS)
        elif len(self._open) < _MOST_TUPLETS:
            self._open.append(ratio * (self._open[-1] if self._open else 1))

    def _length(self, note: Element) -> Fraction:
        if any(child.tag.startswith(_GRACES) for child in note):
            return Fraction()
        whole_bar = Fraction(4 * self._time.beats, self._time.unit)
        length = _QUARTERS.get(note.findtext("durationType", "").strip(), whole_bar)
        length *= 2 - Fraction(1, 2 ** min(abs(_whole(note, "dots")), _MOST_DOTS))
        ratio = self._open[-1] if self._open else self._tuplets.get(note.findtext("Tuplet", ""), 1)
        return length * ratio

    def _read_harmony(self, harmony: Element) -> None:
        findings, place = self._findings, f"bar {self._index + 1}"
        findings.count(1)
        about = next(harmony.iter("harmonyInfo"), harmony)
        name = about.findtext("name", "").strip().removeprefix("=")
        if _whole(harmony, "harmonyType"):
            findings.remark("Numerals were passed over", place)
        elif NO_CHORD.match(name.strip("()")):
            self._chords.setdefault(self._at, None)
        elif about.find("root") is not None or name:
            try:
                chord = transposed(_chord_of(about, name), self._shift)
            except WoodshedError as error:
                cause = error.reason if isinstance(error, SymbolError) else str(error)
                advice = "Enter it again as an ordinary chord symbol, such as C7, or remove it."
                findings.problem(place, name, cause, advice)
                raise TuneError(f"{quoted(name)}: {cause}") from None
            if self._shift:
                findings.remark("The chords of a transposing part were moved to concert pitch")
            self._add(chord)

    def _add(self, chord: Chord) -> None:
        self._findings.add(chord)
        self._chords.setdefault(self._at, chord)


def _chord_of(harmony: Element, name: str) -> Chord:
    if harmony.find("root") is None:
        return parse_symbol(name)
    if not name and _whole(harmony, "extension") > 1:
        raise TuneError("its type is stored only as a number")
    basses = (tag for tag in ("base", "bass") if harmony.find(tag) is not None)
    places = [_whole(harmony, tag) - _C for tag in ("root", *basses)]
    if not all(-15 <= place <= 19 for place in places):
        raise TuneError("its root or its bass is not a note")
    root, *bass = map(note_at, places)
    # MuseScore draws t as a triangle, and 0 as the sign for half-diminished.
    suffix = re.sub(r"(?<![a-ln-z])t(?![a-z])", "Δ", re.sub(r"^0", "ø", name))
    chord = Chord(root, parse_type(suffix or "major"))
    return replace(chord, bass=bass[0]) if bass and bass[0] != root else chord


def _whole(parent: Element, path: str) -> int:
    if not re.fullmatch("-?[0-9]{1,9}", text := parent.findtext(path, "").strip() or "0"):
        raise TuneError(f"{quoted(text)} should be a whole number")
    return int(text)


def _fraction(text: str) -> Fraction:
    """From whole notes to quarters."""
    match = re.fullmatch("(-?[0-9]{1,9})/([1-9][0-9]{0,8})", text.strip())
    quarters = Fraction(4 * int(match[1]), int(match[2])) if match else Fraction()
    return quarters.limit_denominator(1920)
