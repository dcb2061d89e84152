"""Reads the grids of a ChordPro song as a tune, by writing them as a tune's own text."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from woodshed.errors import WoodshedError
from woodshed.lessons.importing.bars import BAR_LINE
from woodshed.lessons.importing.chart import KEY_LINE
from woodshed.lessons.importing.chordpro import DIRECTIVE, NOT_CHORDS, name_and_value
from woodshed.lessons.importing.findings import Findings
from woodshed.lessons.importing.song_lines import is_tablature
from woodshed.lessons.importing.transposing import fifths_from_c, fifths_to_key, transposed
from woodshed.lessons.importing.tunes.charts import chord_by, in_letters, key_line, tunes_between
from woodshed.lessons.importing.tunes.found import FoundTune
from woodshed.lessons.importing.tunes.loose_form import one_line
from woodshed.lessons.importing.words import is_chord, is_slip
from woodshed.theory.chord import Chord
from woodshed.theory.keys import Key, parse_key
from woodshed.theory.symbols import parse_symbol
from woodshed.tunes.bars import MOST_BEATS, Metre, TuneError, parse_metre
from woodshed.tunes.text_chords import at_its_commas
from woodshed.tunes.text_labels import bears_on_the_form, label_in, metre_in
from woodshed.tunes.text_reader import LONGEST_TEXT
from woodshed.tunes.text_signs import signs_in
from woodshed.tunes.text_writer import section_line
from woodshed.tunes.tune import LONGEST_SECTION

_LINE = re.compile(r"(:?\|[|.\]]?(?::|[1-9](?:[>.]|(?=\s))(?:>)?)?)")
_NUMBERS_LINE = re.compile(r"(:?\|[|.\]]?:?)")
_ABOUT = {"title": "Title", "composer": "Composer", "tempo": "Tempo", "time": "Time"}
_LONGEST_VALUE = 200
_EMPTY = (".", "/")


def read_grids(findings: Findings, text: str, name: str) -> Iterator[FoundTune]:
    """Bars outside a grid are read too. Chords among lyrics have no beats, and are not."""
    song, lines, starts = _Song(findings, text), [], [0]
    for index, line in enumerate(map(str.strip, text.split("\n"))):
        if re.match(r"\{\s*(?:ns|new_song)\b", line):
            song = _Song(findings, "")
            starts.append(index)
        try:
            lines.append(song.as_typed(line))
        except TuneError as error:
            return iter([FoundTune(name, None, f"line {index + 1}: {error}")])
    return tunes_between(lines, starts, name, parse_symbol)


class _ChorusLine(NamedTuple):
    """Bars as they are written, so that they can be played in another key, or else a direction."""

    text: str
    in_grid: bool
    time: Metre | None


class _Song:
    """What is in force at a line of a song."""

    def __init__(self, findings: Findings, text: str) -> None:
        self._findings = findings
        self._in_grid = self._in_insert = self._has_bars = False
        self._time: Metre | None = None
        self._cells = _usual_cells(text)
        self._key: Key | None = None
        self._transpositions: list[tuple[int, str]] = []
        self._chorus: list[_ChorusLine] = []  # the latest
        self._chorus_ends_at = ""  # a directive, while a chorus is being read
        self._is_of_the_chorus = False  # the line that is being read
        self._repeated = 0  # characters

    def as_typed(self, line: str) -> str:
        if line.startswith("#"):
            return ""
        self._is_of_the_chorus = bool(self._chorus_ends_at)
        said = [self._directive(directive) for directive in DIRECTIVE.finditer(line)]
        line = DIRECTIVE.sub("", line).strip()
        if self._in_insert or is_tablature(line):
            return ""
        if not BAR_LINE.search(line):
            if key := KEY_LINE.fullmatch(line):
                name, metre, _ = metre_in(key[1])
                return f"{self._set_key(name)} {self._directions(metre)}"
            return self._kept(next(filter(None, said), "") or self._directions(line))
        line = re.sub(r"\[([^\[\]]*)\]", lambda m: f" {m[1]} " if is_chord(m[1]) else m[0], line)
        bars = self._bars(line, self._in_grid)
        self._kept(line)
        return bars

    def _kept(self, text: str) -> str:
        if text and self._is_of_the_chorus:
            self._chorus.append(_ChorusLine(text, self._in_grid, self._time))
        return text

    def _start_chorus(self, ends_at: str) -> None:
        self._chorus, self._chorus_ends_at, self._is_of_the_chorus = [], ends_at, True

    def _chorus_again(self) -> str:
        """In the key that the song is now in, and in its own metre."""
        if self._is_of_the_chorus or not any(BAR_LINE.search(line.text) for line in self._chorus):
            return ""
        self._repeated += sum(len(line.text) for line in self._chorus)
        if self._repeated > LONGEST_TEXT:
            raise TuneError(f"with each chorus, its text has over {LONGEST_TEXT:,} characters")
        lines, afterwards = [], self._time
        for text, in_grid, time in self._chorus:
            if BAR_LINE.search(text):
                lines += [*self._change_to(time), self._bars(text, in_grid)]
            else:
                lines.append(text)
                self._time = time if label_in(text.strip("[]")).metre else self._time
        return "\n".join([*lines, *self._change_to(afterwards)])

    def _change_to(self, time: Metre | None) -> list[str]:
        """The line that says so, if it is a change."""
        before, self._time = self._time, time
        return [] if time == before else [f"Time: {time or Metre()}"]

    def _bars(self, line: str, in_grid: bool) -> str:
        if in_grid:
            return self._grid_line(line)
        self._has_bars = True
        return re.sub(
            r"(?<![^\s|:(])[^\s|:]{1,80}+(?![^\s|])", lambda word: self._symbol(word[0]), line
        )

    def _directive(self, directive: re.Match[str]) -> str:
        name, value = name_and_value(directive)
        value = value[:_LONGEST_VALUE]
        if name == self._chorus_ends_at:
            self._chorus_ends_at = ""
        if self._in_insert or NOT_CHORDS.fullmatch(name):
            self._in_insert = not name.startswith("end_of_")
        elif name == "key":
            return self._set_key(value)
        elif name in _ABOUT:
            if name == "time" and re.fullmatch(r"[0-9]{1,2}/[0-9]{1,2}", value):
                try:
                    self._time = parse_metre(value)
                except WoodshedError:
                    self._time = None  # the tune's reader says what is wrong with it
            return "" if self._has_bars and name != "time" else f"{_ABOUT[name]}: {value}"
        elif name == "transpose" and not directive["selector"]:
            self._transpose(value)
        elif name.endswith("_of_grid"):
            self._in_grid = name.startswith("start")
            label = re.search(r'label="([^"]*)"', value)
            words = label[1] if label else re.sub(r'\w+="[^"]*"|^[0-9x+]+(?!\S)', "", value)
            if self._in_grid and not self._chorus_ends_at and re.match("(?i) *chorus", words):
                self._start_chorus("end_of_grid")
            return self._directions(words, is_label=True) or self._section(words)
        elif name == "start_of_chorus":
            self._start_chorus("end_of_chorus")
        elif name == "chorus":
            return self._chorus_again()
        elif re.fullmatch("c[ib]?|comment.*", name):
            return self._directions(value)
        return ""

    def _section(self, words: str) -> str:
        return section_line(name) if (name := one_line(words, LONGEST_SECTION)) else ""

    def _directions(self, words: str, is_label: bool = False) -> str:
        """The words, if the tune's reader is to follow them, or to say that it cannot."""
        rest, signs = signs_in(words[:80])
        if signs and not rest.strip():
            return words
        if BAR_LINE.search(words) or not bears_on_the_form(words):
            return ""
        self._note_metre(words)
        return f"[{one_line(re.sub(r'[][]', ' ', words), 80)}]" if is_label else words

    def _note_metre(self, words: str) -> None:
        with suppress(WoodshedError):  # the tune's reader says what is wrong with it
            self._time = parse_metre(label_in(words).metre)

    def _set_key(self, name: str) -> str:
        if not (line := key_line(self._findings, name)):
            return ""
        self._key = key = parse_key(line.removeprefix("Key: "))
        tonic = self._sounding(parse_symbol(str(key.tonic))).root
        return f"Key: {Key(tonic, key.minor)}"

    def _transpose(self, value: str) -> None:
        if match := re.fullmatch(r"([+-]?[0-9]{1,3}) ?([sfk]?)", value.replace("−", "-")):
            before = self._transpositions[-1][0] if self._transpositions else 0
            self._transpositions.append((before + int(match[1]), match[2]))
        else:
            del self._transpositions[-1:]

    def _sounding(self, chord: Chord) -> Chord:
        key = self._key = self._key or Key(
            chord.tonic, bool(re.match("m(?!aj)", chord.type.suffix))
        )
        if not self._transpositions:
            return chord
        signature = fifths_from_c(key.tonic) - 3 * key.minor
        return transposed(chord, fifths_to_key(signature, *self._transpositions[-1]))

    def _symbol(self, word: str) -> str:
        """As it sounds, in English. What is no chord is left for the tune's reader."""
        if len(symbols := at_its_commas(word)) > 1:
            return ",".join(map(self._symbol, symbols))
        word = in_letters(self._findings, word)
        try:
            chord = chord_by(self._findings, word) if is_chord(word) else None
        except WoodshedError:
            return word
        return self._sounding(chord).symbol.replace(" ", "_") if chord else word

    def _grid_line(self, line: str) -> str:
        """What stands before the first bar line names a section, and after the last is an aside."""
        split = _NUMBERS_LINE if self._findings.conventions.has_numbers else _LINE
        margin, *parts = split.split(line)
        if len(parts) < 2:
            return line
        if parts[1][:1] in ("S", "s"):  # a row of strums
            return ""
        aside = parts.pop().strip()
        words = (
            [f"[{name}]"]
            if (name := one_line(re.sub(r"[\[\]:]", " ", margin), LONGEST_SECTION))
            else []
        )
        if margin.strip(" .").isdigit():  # of a bar, or an ending
            words = [margin.strip()]
        self._note_metre(margin)
        first = len(words)
        for index, part in enumerate(parts):
            ending = re.sub(r"([1-9])[.>]*", r"\1.", part.replace("|.", "||"))
            words.append(self._bar(part.split()) if index % 2 else ending)
        cells = aside.split()
        if cells and all(
            cell in (*_EMPTY, "%") or is_chord(cell) or is_slip(cell) for cell in cells
        ):
            return " ".join([*words, self._bar(cells), "|"])
        count = re.search(r"(?i)\bx ?([2-9])\b|\b([2-9]) ?(?:x|times)\b", aside)
        if (
            count
            and words[first] == words[-1] == "|"
            and not any(re.search(r":\||\|[:1-9]", word) for word in words)
        ):
            words[first], words[-1] = "|:", ":|"
        times = [f"x{count[1] or count[2]}"] if count else []
        aside = aside.replace(count[0], "") if count else aside
        return " ".join([*words, *times, self._directions(aside.strip())])

    def _bar(self, cells: list[str]) -> str:
        """Its cells share it evenly, and chords joined by ~ share a cell."""
        before = ""
        if cells and not self._time:
            self._time = Metre(self._cells, 8 if self._cells == 6 else 4)
            before = f"{self._time} "
        self._has_bars = True
        if all(cell in _EMPTY for cell in cells):
            return before + "." * bool(cells)
        if cells[0] in ("%", "%%") or not self._time or len(cells) > 4 * MOST_BEATS:
            return cells[0] if cells[0] in ("%", "%%") else " ".join(cells)
        slots = []
        for cell in cells:
            shares = [share for part in cell.split("~") for share in at_its_commas(part)]
            beats = Fraction(self._time.beats, len(cells) * len(shares))
            slots += [f"{'.' if s in ('', *_EMPTY) else self._symbol(s)}:{beats}" for s in shares]
        return before + " ".join(slots)


def _usual_cells(text: str) -> int:
    """With no time signature, bars of three, five or six cells have as many beats."""
    rows = (line.split("|")[1:-1] for line in text.split("\n"))
    sizes = Counter(len(bar.strip(":").split()) for row in rows for bar in row if " ." in bar)
    usual = max(sizes, key=sizes.__getitem__, default=4)
    return usual if usual in (3, 5, 6) else 4
