"""Reads the chords of a ChordPro song."""

import re

from woodshed.lessons.importing.bars import (
    BAR_LINE,
    LABELS,
    SECTION,
    is_one_chord,
    read_bars,
)
from woodshed.lessons.importing.chart import KEY_LINE, LYRICS, SECTION_LETTER, ChartReader
from woodshed.lessons.importing.findings import MAYBE_CHORDS, Findings
from woodshed.lessons.importing.mixed_lines import (
    chords_part,
    is_only_chords,
    may_be_misspelt,
    names_a_chord,
)
from woodshed.lessons.importing.numbers import is_number
from woodshed.lessons.importing.song_lines import fingered_chords, is_tablature
from woodshed.lessons.importing.transposing import fifths_from_c, fifths_to_key, transposed
from woodshed.lessons.importing.words import is_chord, is_prose, is_slip
from woodshed.theory.chord import Chord
from woodshed.theory.degrees import Degree

DIRECTIVES = "Directives were passed over"
# A selector, as in {comment-guitar}, limits a directive to some players.
DIRECTIVE = re.compile(
    r"\{\s*+(?P<name>\w++)(?P<selector>-[\w!-]*+)?[:\s]?(?P<value>(?:[^{}]|\{[^{}]*+\})*+)\}"
)
_BRACKETS = re.compile(r"\[([^\[\]]*+)\]")
NOT_CHORDS = re.compile(r"sot|start_of_(?:tab|abc|ly|svg|textblock|strum)")
_SHORT = {
    "t": "title",
    "sog": "start_of_grid",
    "eog": "end_of_grid",
    "soc": "start_of_chorus",
    "eoc": "end_of_chorus",
    "eot": "end_of_tab",
    "ns": "new_song",
}


def is_chordpro(text: str) -> bool:
    """A plain chart has brackets too, but only round a label at the start of a line."""
    for line in map(str.strip, text.split("\n")):
        if DIRECTIVE.fullmatch(line):
            return True
        for match in _BRACKETS.finditer(line):
            is_label = not match.start() and SECTION_LETTER.fullmatch(match[1])
            if is_chord(match[1]) and not (is_label and not is_prose(line[match.end() :])):
                return True
    return False


def read_chordpro(findings: Findings, text: str) -> None:
    _Song(findings, text.split("\n")).read()


def name_and_value(directive: re.Match[str]) -> tuple[str, str]:
    name, value = directive["name"].lower(), directive["value"].strip(": \t")
    if name == "meta":
        name, _, value = value.partition(" ")
    return _SHORT.get(name, name), value


class _Song:
    def __init__(self, findings: Findings, lines: list[str]) -> None:
        self._findings, self._lines = findings, lines
        self._chart = ChartReader(findings, lines, has_lyrics=True)
        self._chart.no_more_headings()
        self._insert: tuple[str, str] | None = None  # where tablature starts, until it ends
        self._hides_chords = self._in_grid = self._in_chorus = False
        self._chorus: dict[Chord, None] = {}  # as written
        self._transpositions: list[tuple[int, str]] = []  # semitones in all, and s or f
        self._first: Chord | None = None
        findings.sounding = self._sounding

    def read(self) -> None:
        for index, line in enumerate(map(str.strip, self._lines)):
            place = f"line {index + 1}"
            if line.startswith("#") and not self._insert:
                self._findings.remark("Comments were passed over", line)
                continue
            position = 0
            for directive in DIRECTIVE.finditer(line):
                self._read_text(place, line[position : directive.start()].strip())
                self._read_directive(place, directive)
                position = directive.end()
            is_marked_up = re.search(r"[\[\]{]", line) and not KEY_LINE.fullmatch(line)
            if position or self._insert or self._in_grid or is_marked_up:
                self._read_text(place, line[position:].strip())
            else:
                self._chart.read(index)
        self._chart.finish()
        if self._insert and self._hides_chords:
            cause = "it never ends, so the rest was not read"
            self._findings.problem(*self._insert, cause, "Add its end_of line.")

    def _read_directive(self, place: str, directive: re.Match[str]) -> None:
        findings, (name, value) = self._findings, name_and_value(directive)
        if self._insert:
            self._insert = None if name.startswith("end_of_") else self._insert
        elif NOT_CHORDS.fullmatch(name):
            findings.remark("Tablature and other inserts were passed over")
            self._insert, self._hides_chords = (place, directive[0]), False
        elif name == "title":
            findings.title = findings.title or value
        elif name == "key":
            findings.set_key(value)
        elif name == "transpose" and not directive["selector"]:
            self._transpose(place, value)
        elif name in ("capo", "transpose"):
            findings.remark("Chords were taken as written, in spite of", directive[0])
        elif name.endswith("_of_grid"):
            self._in_grid = name.startswith("start")
        elif name.endswith("_of_chorus"):
            self._in_chorus = name.startswith("start")
            self._chorus = {} if self._in_chorus else self._chorus
        elif name == "chorus":  # sung again, perhaps in a new key
            findings.count(len(self._chorus))
            for chord in list(self._chorus):
                findings.add(chord)
        elif name == "new_song":
            self._transpositions, self._first, findings.key = [], None, None
        elif re.match("c[ib]?$|comment", name) and names_a_chord(findings, _unbracketed(value)):
            findings.remark(MAYBE_CHORDS, value)
        else:
            findings.remark(DIRECTIVES, name)

    def _transpose(self, place: str, value: str) -> None:
        """Each adds to those before it, and one with no value cancels the last."""
        if not value:
            del self._transpositions[-1:]
        elif match := re.fullmatch(r"([+-]?[0-9]{1,3}) ?([sfk]?)", value.replace("−", "-")):
            before = self._transpositions[-1][0] if self._transpositions else 0
            self._transpositions.append((before + int(match[1]), match[2]))
            self._findings.remark("Chords were transposed as the song says, from", place)
        else:
            cause = "it is not a number of semitones"
            self._findings.problem(place, value, cause, "Write it as in {transpose: 2}.")

    def _sounding(self, chord: Chord) -> Chord:
        first = self._first = self._first or chord
        if self._in_chorus:
            self._chorus[chord] = None
        if not self._transpositions:
            return chord
        key = self._findings.key
        is_minor = key.minor if key else Degree(3, -1) in first.type.degrees
        signature = fifths_from_c(key.tonic if key else first.tonic) - 3 * is_minor
        return transposed(chord, fifths_to_key(signature, *self._transpositions[-1]))

    def _read_text(self, place: str, line: str) -> None:
        findings = self._findings
        if not line:
            return
        if self._insert:
            has_chords = any(map(is_chord, _BRACKETS.findall(line))) and not is_tablature(line)
            self._hides_chords |= has_chords
            if has_chords or (is_only_chords(findings, line) and not is_tablature(line)):
                findings.remark(MAYBE_CHORDS, line)
        elif self._in_grid:
            self._read_grid_line(place, _unbracketed(line))
        elif is_tablature(line):
            findings.remark("Tablature was passed over", place)
        elif fingered_chords(line) and "[" not in line[1:]:
            findings.remark("Fingerings were passed over", line)
        else:
            self._read_lyric(place, line)

    def _read_grid_line(self, place: str, line: str) -> None:
        """What stands before the first bar line, or after the last, is in a margin."""
        findings, bars = self._findings, list(BAR_LINE.finditer(line))
        if not bars:
            cells = chords_part(findings, line) if is_only_chords(findings, line) else ""
            margins = [] if cells else [line]
        elif line[bars[0].end() : bars[0].end() + 1] in ("S", "s"):  # a row of strums
            cells, margins = "", [line]
        else:
            cells, margins = line[bars[0].start() :], [line[: bars[0].start()].strip(": ")]
            cells = chords_part(findings, cells)
        for margin in filter(None, margins):
            findings.remark("A grid's margin was passed over", margin)
        words = BAR_LINE.sub(" ", line[bars[0].start() if bars else 0 :]).split()
        for word in filter(is_number, words):
            findings.numbers.setdefault(word, place)
            if findings.conventions.has_numbers:
                findings.count(1)
                findings.read_number(place, word)
        if not findings.conventions.has_numbers:
            read_bars(findings, place, cells)

    def _read_lyric(self, place: str, line: str) -> None:
        findings = self._findings
        # The pieces alternate: outside brackets, inside, outside.
        pieces = _BRACKETS.split(line)
        is_label = len(pieces) == 3 and not pieces[0]
        for index, piece in enumerate(map(str.strip, pieces)):
            if index % 2:
                self._read_bracket(place, piece, is_alone=is_label and not pieces[2].strip())
            elif stray := _stray_bracket(piece):
                findings.problem(place, stray, "a bracket has no partner", "Write it as in [Am7].")
            elif names_a_chord(findings, piece):
                follows_label = is_label and not is_chord(pieces[1])
                is_chords = BAR_LINE.search(piece) or follows_label or len(pieces) == 1
                if is_chords and (chords := chords_part(findings, piece)):
                    read_bars(findings, place, chords)
                elif len(piece.strip(",.!?-' ")) > 1 and is_only_chords(findings, piece):
                    findings.remark(MAYBE_CHORDS, piece)
                else:
                    findings.remark(LYRICS)
            elif piece:
                findings.remark(LYRICS)

    def _read_bracket(self, place: str, text: str, is_alone: bool) -> None:
        findings = self._findings
        if is_number(text):
            findings.numbers.setdefault(text, place)
        is_degree = findings.key and not (is_alone or text.isdigit() or is_chord(text))
        if is_number(text) and (findings.conventions.has_numbers or is_degree):
            findings.count(1)
            findings.read_number(place, text)
        elif text.startswith("*") or re.fullmatch(rf"{SECTION}|[A-Z][13]|[VPTI]\d|[ACE]h\W*", text):
            findings.remark(LABELS, text)
        elif is_one_chord(text) or (may_be_misspelt(text) and not is_alone):
            findings.count(1)
            findings.read(place, text)
        elif chords := chords_part(findings, text):
            read_bars(findings, place, chords)
        elif text:
            findings.remark(MAYBE_CHORDS if names_a_chord(findings, text) else LABELS, text)


def _unbracketed(text: str) -> str:
    return _BRACKETS.sub(r" \1 ", text).strip()


def _stray_bracket(piece: str) -> str:
    """Only one that has a chord in it: any other is part of the lyrics."""
    for word in piece.split():
        _, opens, after = word.rpartition("[")
        before, closes, _ = word.partition("]")
        inside = re.split(r"[)}]", after)[0] if opens else before.lstrip("({") if closes else ""
        if is_chord(inside) or is_slip(inside) or re.match("[A-H][b#]?m?[A-Z]", inside):
            return f"[{after}" if opens else f"{before}]"
    return ""
