"""Reads plain text: a chord chart, a list, or chords above or beside lyrics."""

import re
from itertools import pairwise

from woodshed.lessons.importing.bars import BAR_LINE, LABELS, SECTION, is_sign, read_bars
from woodshed.lessons.importing.findings import MAYBE_CHORDS, Findings
from woodshed.lessons.importing.mixed_lines import chords_part, is_only_chords, names_a_chord
from woodshed.lessons.importing.note_lists import add_if_spelled, notes_in, spells_out
from woodshed.lessons.importing.numbers import is_number
from woodshed.lessons.importing.song_lines import (
    fingered_chords,
    is_legend,
    is_strumming,
    is_tablature,
    is_tuning,
)
from woodshed.lessons.importing.words import (
    PUNCTUATION,
    is_also_a_word,
    is_chord,
    is_fixed_do,
    is_prose,
    is_slip,
)
from woodshed.theory.keys import Key
from woodshed.tunes.text_labels import SECTION_NAME, bars_across, is_a_section_letter, label_in
from woodshed.tunes.text_sections import letters_of_form, sections_repeated

LYRICS = "Lyrics were passed over"
SECTION_LETTER = re.compile(r"[A-H][1-4'’]?")
DETAILS = "Details of the song were passed over"
_TITLE = re.compile(r"(?i)(?:title|song|lesson)\s?:\s*(.+)")
KEY_LINE = re.compile(
    r"(?i)\W{0,3}(?:(?:original )?key|tom|tono?|tonart|tonalit[àéy]|tonalidade?|tonacja|toonsoort)"
    r"(?:\W{0,2}[:=]\W{0,3}| - | of | (?=[A-H]\S{0,2}(?: major| minor)?$))(.+)"
)
_DETAIL = re.compile(
    r"(?i)(?:tempo|time|time signature|meter|style|feel|composer|artist|author|by|tuning|form|date|"
    r"album|from|subject|presentation|order|sequence|structure|strum\w*(?: pattern)?|rhythm)"
    r"\s?[:=].*|[ck]apo\w{0,12}\W*(?:on |fret )*\w+(?: fret)?|tempo \d.*|♩.*|\d+ ?bpm"
    r"|(?:\(c\)|©) ?\d{4}.*"
)
_SINGLE_NOTES = re.compile(r"(?i)\W?(?:notes?|melody|bass(?: ?line| run| notes)?|scale)\W?:.*")
_LABEL = re.compile(r"\[([^\[\]|]{1,40})\]:?|([^\[\]|:]{1,40}):(?!\|)")
_LETTER_BEFORE_BAR = re.compile(rf"(\([A-D]\)|[A-D][1-3]?)\s*(?={BAR_LINE.pattern})")
_SPELLED = re.compile(r"([^:=]{1,40}?) ?(?:[:=]| [-–—] ) ?(.+)")
_SPELLED_BARE = re.compile(r"([A-H][b#]?[^\sb#,]\S*) (.+)")
_IN_BRACKETS = re.compile(r"\(([A-H](?:[^()\s]|\([^()\s]{1,9}\)){0,20})\)")
_SYLLABLE = re.compile(r"(?i)do|re|mi|fa|sol|la|si")
_MOST_HEADINGS = 4


def read_chart(findings: Findings, text: str) -> None:
    lines = text.split("\n")
    chart = ChartReader(findings, lines, is_lyric_sheet(lines))
    for index in range(len(lines)):
        chart.read(index)
    chart.finish()


def is_lyric_sheet(lines: list[str]) -> bool:
    """Words stand under chords or before them, or there is too much prose for a list."""
    signs = sum(map(_ends_in_chords, lines))
    for above, line in pairwise(["", *lines]):
        if signs > 1:
            break
        if _is_sung_to_la(above, line):
            return True
        if _is_lyric(line):
            chords = [word for word in above.split()[:30] if is_chord(word) or is_number(word)]
            is_under_chords = bool(chords) and not is_prose(above)
            is_fitted = len(chords) > 1 or above[:1].isspace()
            signs += (1 + is_fitted) if is_under_chords else len(line.split()) > 3
    return signs > 1


def _is_lyric(line: str) -> bool:
    """Some scripts have no spaces between their words."""
    return (len(line.split()) > 1 or bool(re.search("[\u3040-\ud7af]", line))) and is_prose(line)


def _is_sung_to_la(above: str, line: str) -> bool:
    """Whether it is "La la la" or "Do re mi", under chords that are written in letters."""
    words = [word.strip(PUNCTUATION) for word in line.split()[:30]]
    if len(words) < 2 or not all(map(_SYLLABLE.fullmatch, words)):
        return False
    chords = [word for word in above.split()[:30] if is_chord(word)]
    return bool(chords) and not any(map(is_fixed_do, chords)) and not is_prose(above)


def _ends_in_chords(line: str) -> bool:
    *before, last = re.split(r"\s{2,}|\t", line.strip())
    words = last.split()[:30]
    return bool(before and words) and all(map(is_chord, words)) and _is_lyric(before[0])


class ChartReader:
    """Reads lines by their index. In a list every word must be a chord, and in a song not."""

    def __init__(self, findings: Findings, lines: list[str], has_lyrics: bool) -> None:
        self._findings, self._lines = findings, lines
        self._has_lyrics = findings.has_lyrics = has_lyrics
        self._has_bars = any(map(BAR_LINE.search, lines))
        self._across = bars_across(lines)
        self._is_song = has_lyrics or self._has_bars or any(map(_is_of_a_song, lines))
        self._has_side_chords = sum(map(_ends_in_chords, lines)) > 1
        self._has_bracketed = sum(len(_bracketed_chords(line)) for line in lines) > 1
        self._fingered: list[tuple[str, str]] = []
        self._headings = 0
        self._known: dict[tuple[str, Key | None], str] = {}  # the chords in each line of bars
        self._last_chords = -2  # the index of the last line of chords

    def read(self, index: int, is_marked: bool = False) -> None:
        """A line that is marked as chords is not taken for lyrics that look like them."""
        findings, place = self._findings, f"line {index + 1}"
        spaced = self._lines[index].strip()
        if known := self._known.get((spaced, findings.key)):  # charts repeat their lines
            self._last_chords = index
            read_bars(findings, place, known)
            return
        line, below = " ".join(spaced.split()), self._line(index + 1)
        if not line or self._pass_over(place, line) or _read_spelled(findings, place, line):
            return
        names = sections_repeated(line)
        is_of_the_form = letters_of_form(line) or (
            names and all(map(SECTION_NAME.fullmatch, names))
        )
        if (BAR_LINE.match(below) and _is_only_a_letter(line)) or (
            self._has_bars and is_of_the_form
        ):
            findings.remark(LABELS, line)
            return
        rest = self._without_letter(self._without_label(spaced))
        if not rest or (rest != spaced and self._pass_over(place, " ".join(rest.split()))):
            return
        if self._read_numbers(place, rest):
            return
        if not self._is_song:
            # One odd word at the top of a list is as likely a mistake as a title.
            if not (is_prose(rest) and (" " in line or not below) and self._take_heading(line)):
                read_bars(findings, place, " ".join(rest.split()))
        elif chords := self._chords_in(index, rest, is_marked or rest != spaced):
            self._last_chords = index
            if BAR_LINE.match(spaced):
                self._known[spaced, findings.key] = chords
            read_bars(findings, place, chords)
        elif any(map(str.isalpha, rest)) and not (rest == spaced and self._take_heading(line)):
            may_be = names_a_chord(findings, rest) or is_only_chords(findings, rest)
            findings.remark(MAYBE_CHORDS if may_be else LYRICS, line)

    def finish(self) -> None:
        """A table of fingerings with no song is a list of chords."""
        findings = self._findings
        is_alone = not (findings.chords or findings.problems)
        for place, symbol in self._fingered if is_alone else ():
            findings.count(1)
            findings.read(place, symbol)

    def no_more_headings(self) -> None:
        self._headings = _MOST_HEADINGS

    def _line(self, index: int) -> str:
        return self._lines[index].strip() if index < len(self._lines) else ""

    def _chords_in(self, index: int, line: str, is_marked: bool) -> str:
        findings = self._findings
        if self._has_bracketed and (bracketed := _bracketed_chords(line)):
            findings.remark(LYRICS)
            return " ".join(bracketed)
        if BAR_LINE.search(line) or not self._has_lyrics or names_a_chord(findings, line):
            return chords_part(findings, line, self._has_side_chords)
        is_under_chords = self._last_chords == index - 1
        if not is_only_chords(findings, line):
            chords = chords_part(findings, line, self._has_side_chords)
            is_word = is_under_chords and chords.isalpha() and is_slip(chords)  # Amid
            return "" if is_word else chords
        return "" if self._is_sung(index, line, is_marked) else chords_part(findings, line)

    def _is_sung(self, index: int, line: str, is_marked: bool) -> bool:
        """Judges a line whose every word is also a chord, such as "Es As" or "La la la"."""
        words = [word for word in line.split() if any(map(str.isalpha, word))]
        if not all(is_also_a_word(word) or is_sign(word) for word in words):
            return False
        if any(re.fullmatch(r"(?!D[oO])[A-Ha-h][oh]\W*|.*[!?…]", word) for word in words):
            return True
        if all(re.fullmatch(r"[AE]m?\W*", word) for word in words):
            return False
        is_among_letters = self._findings.conventions.written_in in ("english", "german")
        if is_among_letters and all(is_fixed_do(w) and "m" not in w[1:] for w in words):
            return True
        is_under_chords = self._last_chords == index - 1
        is_over_lyrics = _is_lyric(self._line(index + 1))
        is_fitted = bool(re.search(r"\s\s|\t", line))
        if len(words) > 1 and len({word.lower().strip(",.") for word in words}) == 1:
            return is_under_chords or not (is_fitted or line.isupper())
        if all(word[0].isupper() for word in words):
            is_alone = len(words) == 1 and not is_fixed_do(words[0])
            return is_alone and is_under_chords and not is_over_lyrics
        return not is_marked and (is_under_chords or not (is_fitted or is_over_lyrics))

    def _take_heading(self, line: str) -> bool:
        findings = self._findings
        if findings.chords or findings.problems or self._headings >= _MOST_HEADINGS:
            return False
        self._headings += 1
        findings.heading(line)
        return True

    def _pass_over(self, place: str, line: str) -> bool:
        findings, has_bars = self._findings, BAR_LINE.search(line)
        if (title := _TITLE.fullmatch(line)) and not has_bars:
            findings.title = title[1]
        elif re.match(r"#(?![\d]|[IViv]+\b)|// ?[^\W\d]{3}", line):
            findings.remark("Comments were passed over", line)
        elif (key := KEY_LINE.fullmatch(line)) and not has_bars:
            findings.set_key(key[1])
            if not (findings.key and findings.conventions.has_numbers):
                findings.remark(DETAILS, line)
        elif (_DETAIL.fullmatch(line) and not has_bars) or is_tuning(line):
            findings.remark(DETAILS, line)
        elif _SINGLE_NOTES.fullmatch(line) and self._is_song and not has_bars:
            findings.remark(MAYBE_CHORDS, line)
        elif re.fullmatch(SECTION, line):
            findings.remark(LABELS, line)
            self.no_more_headings()
        elif symbols := fingered_chords(line):
            self._fingered += [(place, symbol) for symbol in symbols]
            findings.remark("Fingerings were passed over", line)
        elif is_tablature(line):
            if any(map(str.isalnum, line)):
                findings.remark("Tablature was passed over", place)
        elif is_strumming(line) or is_legend(line):
            findings.remark("Strums, counts and legends were passed over", line)
        else:
            return False
        return True

    def _read_numbers(self, place: str, line: str) -> bool:
        findings = self._findings
        words = [
            word for word in BAR_LINE.sub(" ", line).split() if not is_sign(word) or "/" in word
        ]
        words = [word for word in words if any(map(str.isalnum, word))]
        words = words[bool(words and words[0] in ("2/4", "3/4", "4/4", "6/8")) :]
        if not (words and all(map(is_number, words)) and (findings.key or BAR_LINE.search(line))):
            return False
        for word in words:
            findings.numbers.setdefault(word, place)
        if not findings.conventions.has_numbers:
            if all(map(is_chord, words)):  # b7
                return False
            findings.remark("Numbers beside the chords were passed over", line)
            return True
        findings.count(len(words))
        for word in words:
            findings.read_number(place, word)
        return True

    def _without_label(self, line: str) -> str:
        if not (match := _LABEL.match(line)):
            return line
        label = (match[1] or match[2]).strip()
        is_short_name = SECTION_LETTER.fullmatch(label) or label in ("Ch", "Ch.")  # the chorus
        if not is_short_name and (is_chord(label) or is_slip(label)):
            return line
        if len(label.split()) > 1 and is_only_chords(self._findings, label):
            return line
        self._findings.remark(LABELS, label)
        if match[1] or re.match(SECTION, label):
            self.no_more_headings()
        return line[match.end() :].strip()

    def _without_letter(self, line: str) -> str:
        """The A of "A | Dm7 |" may be a section or a chord."""
        if not (match := _LETTER_BEFORE_BAR.match(line)):
            return line
        rest = line[match.end() :]
        if not BAR_LINE.search(rest[-2:]):
            return line
        if is_a_section_letter(rest, self._across) is not False or (
            self._across and match[1][0] == "("
        ):
            self._findings.remark(LABELS, match[1])
            return rest
        self._findings.remark("Read as a chord, not as a section's letter", match[1])
        return line


def _is_only_a_letter(line: str) -> bool:
    """It may have a count or a metre."""
    return line[0] != "|" and bool(SECTION_LETTER.fullmatch(label_in(line).name.strip("()")))


def _is_of_a_song(line: str) -> bool:
    line = line.strip()
    return bool(re.match(rf"\W?(?:{SECTION})\b", line)) or is_tablature(line)


def _bracketed_chords(line: str) -> list[str]:
    """Those set among lyrics, as in "(G)Paper boats"."""
    if "(" not in line or not is_prose(_IN_BRACKETS.sub("", line)):
        return []
    if re.search(r"(?i)\(c\) ?\d{4}|copyright", line):
        return []
    inside = _IN_BRACKETS.findall(line)
    return [text for text in inside if is_chord(text) or is_slip(text)]


def _read_spelled(findings: Findings, place: str, line: str) -> bool:
    """Reads "Cm7: C Eb G Bb", whose notes would otherwise pass for four more chords."""
    match = _SPELLED.fullmatch(line) or _SPELLED_BARE.fullmatch(line)
    if not match or BAR_LINE.search(line) or not (chord := findings.chord_in(match[1])):
        return False
    is_named = not SECTION_LETTER.fullmatch(match[1]) and re.search("[:=]", line)
    is_spelling = spells_out(findings, chord, match[2]) and not findings.has_lyrics
    if not ((is_named and notes_in(findings, match[2])) or is_spelling):
        return False
    findings.remark("Notes after a chord were read as its spelling", line)
    findings.count(1)
    findings.notice(place, match[1])
    add_if_spelled(findings, place, chord, match[2])
    return True
