"""Reads a tune from text: a few lines about it, and then its bars."""

import re
from collections.abc import Sequence
from dataclasses import replace

from woodshed.errors import WoodshedError, quoted
from woodshed.theory.symbols import parse_symbol
from woodshed.tunes.bars import TuneError, parse_metre
from woodshed.tunes.text_chords import ReadChord, reads_as_a_chord
from woodshed.tunes.text_columns import with_marks_in_bars
from woodshed.tunes.text_form import USE_SIGNS, DoubtError, FormSoFar
from woodshed.tunes.text_header import ABOUT, TEMPO
from woodshed.tunes.text_labels import bars_across, bears_on_the_form, metre_in
from woodshed.tunes.text_rows import RowReader
from woodshed.tunes.text_sections import in_form, letters_of_form, section_of, sections_repeated
from woodshed.tunes.text_signs import IN_WORDS, METRE
from woodshed.tunes.tune import LONGEST_SECTION, LONGEST_TUNE_TITLE, Tune, feel_named, likely_key

LONGEST_TEXT, _MOST_LINES = 100_000, 4000


def parse_tune(
    text: str,
    title: str = "Untitled",
    read_chord: ReadChord = parse_symbol,
    line_numbers: Sequence[int] = (),
    remarks: list[str] | None = None,
) -> Tune:
    """`title` is for one that has none. Lines with no bar line, such as lyrics, are passed over.

    What leaves the form in doubt is added to `remarks`. If there is no such list, it is refused.
    `line_numbers` are those that errors give, for a text that was made from a file.
    """
    if len(text) > LONGEST_TEXT:
        raise TuneError(f"a tune's text has at most {LONGEST_TEXT:,} characters")
    lines = text.lstrip("\ufeff").splitlines()
    if sum(1 for line in lines if line.strip()) > _MOST_LINES:
        raise TuneError(f"a tune's text has at most {_MOST_LINES:,} lines")
    form = FormSoFar(remarks)
    reader, header = _LineReader(form, read_chord, bars_across(lines)), form.header
    numbers = line_numbers or range(1, len(lines) + 1)
    lines = with_marks_in_bars(lines, lambda what, at: form.doubt(what, numbers[at]))
    for number, line in zip(numbers, lines, strict=False):
        try:
            reader.read_line(number, " ".join(line.split()))
        except DoubtError:
            raise
        except WoodshedError as error:
            bar = f", bar {len(form.bars) + 1}" if "|" in line else ""
            raise TuneError(f"line {number}{bar}: {error}") from None
    form.end_section()
    if not (bars := tuple(form.bars)):
        raise TuneError("it has no bars: write them between bar lines, as in | Dm7 G7 | Cmaj7 |")
    name = (header.title or title)[:LONGEST_TUNE_TITLE].strip()
    composer = header.composer[:LONGEST_TUNE_TITLE].strip()
    key = header.key or likely_key(bars)
    # To some a small letter means minor, and to others it is only typing.
    if header.has_a_small_key and (likely := likely_key(bars)).tonic == key.tonic:
        key = likely
    tune = Tune(name, key, bars, header.tempo, header.feel, composer)
    if not reader.order:
        return tune
    number, letters = reader.order
    if not (ordered := in_form(tune, letters)):
        form.doubt(f"the form {letters} cannot be followed: write its sections in order", number)
    return replace(tune, bars=ordered or bars)


class _LineReader:
    """Tells what each line is, and hands it to the header, the form or the reader of bars."""

    def __init__(self, form: FormSoFar, read_chord: ReadChord, across: frozenset[int]) -> None:
        self._form, self._header, self._bars = form, form.header, form.bars
        self._read_chord, self._rows = read_chord, RowReader(form, read_chord, across)
        self._is_after_a_gap = False
        self.order: tuple[int, str] | None = None  # the line of "Form: AABA", and its letters

    def read_line(self, number: int, line: str) -> None:
        """A title, a composer and a section's name in quotes may have any sign in them."""
        signs, self._form.line = " ".join(line.translate(IN_WORDS).split()), number
        self._is_after_a_gap |= not signs
        if not signs or signs.startswith(("#", "//")):
            return
        if all(ABOUT.match(p.strip()) or METRE.fullmatch(p.strip()) for p in signs.split("|")):
            signs = re.sub(r" ?\| ?", ", ", signs)  # "Key: F | Time: 3/4" has no bars
        if not self._bars and re.match("(?i)(title|composer) ?:", line):
            self._header.read_about(line)
        elif letters := letters_of_form(line):
            self.order = number, letters
        elif (names := sections_repeated(line)) and all(section_of(self._bars, n) for n in names):
            self._form.end_section()
            self._bars.extend([bar for name in names for bar in section_of(self._bars, name)])
        elif name := re.fullmatch(r'\["(.+)"\]', line):
            self._form.end_section(name[1])
            self._form.waiting["section"] = name[1][:LONGEST_SECTION].strip()
        elif "|" in signs and not re.fullmatch(r"(?i)(?:time|met\w+) ?: ?C\|", signs):
            self._form.start_row(self._is_after_a_gap)
            self._is_after_a_gap = False
            self._rows.read(signs)
        elif not (
            self._read_metre(signs)
            or self._header.read_about(signs)
            or self._form.read_signs(signs)
        ):
            if bears_on_the_form(signs):
                self._form.doubt(
                    f"{quoted(line)} cannot be followed: use signs, or start it with #"
                )
            self._read_words(line)

    def _read_metre(self, line: str) -> bool:
        """Among other words, as in "Key of G - 3/4" or "Medium jazz waltz in 3/4"."""
        rest, metre, is_named = metre_in(line)
        if not metre or metre_in(rest)[1]:
            return False
        is_read = (
            not rest.strip(":.") or self._header.read_about(rest) or self._form.read_signs(rest)
        )
        is_named |= not self._bars and bool(re.search(rf"[,–—-] ?{metre}$", line))
        is_short = len(rest.split()) <= (3 if self._bars else 12)
        if not (is_read or (is_short and (is_named or feel_named(rest) or TEMPO.search(rest)))):
            return False
        self._header.time = parse_metre(metre)
        if not is_read and bears_on_the_form(rest):
            return False
        if not (is_read or self._bars):
            if not (self._header.title or line[0].isdigit()):
                self._header.title = line
            self._header.read_style(rest, longest=12)
        return True

    def _read_words(self, line: str) -> None:
        """Chords with no bar lines must not be taken for lyrics, and lost."""
        words, self._form.has_words = line.split(), True
        is_again = self._bars and re.match(r"(?i)\W?repeat\b", line)
        if is_again and (len(words) < 4 or any(map(self._form.is_a_section, words[1:4]))):
            self._form.doubt(f"{quoted(line)} cannot be followed: {USE_SIGNS}")
        is_first = not (self._header.title or self._bars)
        are_chords = all(reads_as_a_chord(word, self._read_chord) for word in words)
        if are_chords and (len(words) > 1 or not is_first):
            raise TuneError(f"{quoted(line)} needs bar lines, as in | {' | '.join(words[:4])} |")
        if is_first:
            self._header.title = line
        elif not self._bars and (by := re.fullmatch(r"(?:(?i:music|composed) by|by) (.+)", line)):
            self._header.composer = self._header.composer or by[1]
        elif not self._bars:
            self._header.read_style(line)
