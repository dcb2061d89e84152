"""Reads plain text: a chord chart, a list, or chords above lyrics."""

import re
from itertools import pairwise

from woodshed.lessons.importing.bars import BAR_LINE, SECTION, read_bars
from woodshed.lessons.importing.findings import Findings
from woodshed.lessons.importing.note_lists import add_if_spelled, notes_in, spells_out
from woodshed.lessons.importing.words import chord_in, is_prose

_LABELS = "Section labels and directions were passed over"
_TITLE = re.compile(r"(?i)(?:title|song|lesson)\s?:\s*(.+)")
_DETAIL = re.compile(
    r"(?i)(?:key|tempo|time|time signature|meter|style|feel|composer|artist|by|tuning|form|date)"
    r"\s?[:=].*|key(?: of)? [A-H]\S{0,2}(?: major| minor)?|capo\W*(?:on |fret )*\w+(?: fret)?"
    r"|tempo \d.*|♩.*|\d+ ?bpm"
)
_LABEL = re.compile(r"\[([^\[\]|]{1,30})\]:?|([^\[\]|:]{1,30}):(?!\|)")
_LETTER = re.compile(r"[A-H][1-4'’]?")
_LETTER_BEFORE_BAR = re.compile(rf"(\([A-D]\)|[A-D][1-3]?) ?(?={BAR_LINE.pattern})")
_SPELLED = re.compile(r"([^:=]{1,40}?) ?(?:[:=]| [-–—] ) ?(.+)")
_SPELLED_BARE = re.compile(r"([A-H][b#]?[^\sb#,]\S*) (.+)")
_MOST_HEADINGS = 4


def read_chart(findings: Findings, text: str) -> None:
    raw_lines = text.split("\n")
    findings.count(len(raw_lines))
    lines = [" ".join(line.split()) for line in raw_lines]
    has_lyrics = is_lyric_sheet(raw_lines)
    has_bars = bool(BAR_LINE.search(text))
    opens_with_bars = any(map(BAR_LINE.match, lines))
    headings = 0
    for number, (line, below) in enumerate(pairwise([*lines, ""]), 1):
        place = f"line {number}"
        if not line or _pass_over(findings, line) or _read_spelled(findings, place, line):
            continue
        if _LETTER.fullmatch(line.strip("()")) and BAR_LINE.match(below):
            findings.remark(_LABELS, line)
            continue
        rest = _without_letter(findings, _without_label(findings, line), opens_with_bars)
        is_words = not BAR_LINE.search(rest) and is_prose(rest)
        is_at_top = not (findings.chords or findings.problems) and headings < _MOST_HEADINGS
        # One odd word at the top of a list is as likely a mistake as a title.
        stands_out = " " in line or has_bars or has_lyrics or not below
        if is_words and is_at_top and stands_out:
            headings += 1
            findings.heading(line)
        elif is_words and has_lyrics:
            findings.remark("Lyrics were passed over", line)
        elif rest:
            read_bars(findings, place, rest)


def is_lyric_sheet(lines: list[str]) -> bool:
    """Words stand under chords more than once, or under chords that are spaced out to fit."""
    pairs = 0
    for above, line in pairwise(lines):
        if len(line.split()) > 1 and is_prose(line) and chord_in([*above.split(), ""][0]):
            pairs += 0 if is_prose(above) else 2 if re.search(r"\S\s\s+\S", above) else 1
            if pairs > 1:
                return any(sum(map(bool, map(chord_in, row.split()))) > 1 for row in lines)
    return False


def _pass_over(findings: Findings, line: str) -> bool:
    if (title := _TITLE.fullmatch(line)) and not BAR_LINE.search(line):
        findings.title = title[1]
    elif re.match(r"#(?!\d)|// ?[^\W\d]{3}", line):
        findings.remark("Comments were passed over", line)
    elif _DETAIL.fullmatch(line) and not BAR_LINE.search(line):
        findings.remark("Details of the song were passed over", line)
    elif re.fullmatch(SECTION, line):
        findings.remark(_LABELS, line)
    else:
        return False
    return True


def _read_spelled(findings: Findings, place: str, line: str) -> bool:
    """Reads "Cm7: C Eb G Bb", whose notes would otherwise pass for four more chords."""
    match = _SPELLED.fullmatch(line) or _SPELLED_BARE.fullmatch(line)
    if not match or BAR_LINE.search(line) or not (chord := chord_in(match[1])):
        return False
    is_named = not _LETTER.fullmatch(match[1]) and re.search("[:=]", line) and notes_in(match[2])
    if not (is_named or spells_out(chord, match[2])):
        return False
    findings.remark("Notes after a chord were read as its spelling", line)
    findings.mind_letters(place, match[1], chord)
    add_if_spelled(findings, place, chord, match[2])
    return True


def _without_label(findings: Findings, line: str) -> str:
    if not (match := _LABEL.match(line)):
        return line
    label = (match[1] or match[2]).strip()
    if not (_LETTER.fullmatch(label) or re.fullmatch(SECTION, label) or is_prose(label)):
        return line
    findings.remark(_LABELS, label)
    return line[match.end() :].strip()


def _without_letter(findings: Findings, line: str, opens_with_bars: bool) -> str:
    """The A of "A | Dm7 |" is a section if other lines open with a bar line, or a repeat does."""
    if not (match := _LETTER_BEFORE_BAR.match(line)):
        return line
    rest = line[match.end() :]
    if not BAR_LINE.search(rest[-2:]):
        return line
    if opens_with_bars or rest.startswith(("||", "|:")):
        findings.remark(_LABELS, match[1])
        return rest
    findings.remark("Read as a chord, not as a section's letter", match[1])
    return line
