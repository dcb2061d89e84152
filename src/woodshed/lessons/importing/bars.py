"""Reads a run of chords: a line of a chart, or a cell."""

import re
from collections.abc import Iterator

from woodshed.lessons.importing.findings import NOT_A_CHORD, Findings
from woodshed.lessons.importing.words import chord_in, is_prose

BAR_LINE = re.compile(r"[|‖│¦𝄀𝄁𝄂𝄆𝄇]")
SECTION = (
    r"(?i:intro|verse|(?:pre-?)?chorus|refrain|bridge|middle 8|interlude|instrumental|solos?|"
    r"outro|ending|coda|tag|vamp|turnaround|head)(?: \d{1,2}(?![\d/]))?"
    r"|(?i:section|part) [A-Z\d]\b|[A-D] (?i:section)"
)
_NO_CHORD = re.compile(r"(?i)(?<![\w/])(?:N\.? ?C\b\.?|N/C\b|no chord\b|tacet\b)")
_DIRECTION = re.compile(
    r"(?<![\w/])(?:D\. ?[CS]\.?(?![\w#])|D[CS](?= al )|(?i:da capo|dal segno|(?:al|to) coda|"
    rf"(?:al )?fine|segno|repeat|simile|\d+ times)\b|(?:{SECTION})\b)"
)
_DIVIDER = re.compile(rf":?{BAR_LINE.pattern}+(?::|\]|\d\.?(?=\s))?|[;•→]|->|,(?![^()]{{0,40}}\))")
# Brackets round chords, as in (Dm7 G7), and not those of a suffix, as in C7(b9, #11).
_BRACKETED_CHORDS = re.compile(r"(?<!\S)\(([A-H](?!dd|lt)(?:[^()]|\([^()]*\)){0,200})\)(?!\S)")
_WORD = re.compile(r"(?:\([^()]{0,40}\)|[^\s,])+")
# X7 is likelier a slip for C7 than seven repeats.
_SIGN = re.compile(
    r"[%/\\.:·𝄎𝄏𝄐𝄋𝄌*~_=()\[\]–—-]+|[(\[]?(?:[xX][2348]|×\d+|\d+[xX×]|\d{1,3}[.)]|\d\.?\]|\d\.,?\d\.|"
    r"\d{1,2}/(?:2|4|8|16))[)\]]?|\([xX]\d+\)"
)
_MORE_OF_A_NAME = re.compile(
    r"\(?(?:[b#♭♯+-]?\d|[mM](?:\d|$|\()|[°øΔ△+]|N6|(?:It|Fr|Ger)\+?6|(?i:maj|min|dim|aug|dom|half|"
    r"fully|sus|add|alt|omit|no ?\d|no$|flat|sharp|natural|double|over$|two|second|third|four|five|"
    r"fifth|six|seven|nin|eleven|thirteen|triad|chord$|power|pedal|tristan|neapolitan|italian|"
    r"french|german))"
)
_SPACED_SLASH = re.compile(r"\S+ / [A-H][b#♭♯]?")
_DASHED = re.compile(r"(?<=\S)[-–—](?=[A-H])")


def read_cell(findings: Findings, place: str, text: str) -> None:
    if is_one_chord(text):
        findings.read(place, text)
    else:
        read_bars(findings, place, text)


def is_one_chord(text: str) -> bool:
    """C7 B9 is two chords, though the parser would take it for C7b9."""
    later_words = re.sub(r"\s*(/|\bover\b)\s*", "/", text).split()[1:]
    return bool(chord_in(text)) and not any(
        chord_in(word) and (word[0].isupper() or text[0].islower()) for word in later_words
    )


def read_bars(findings: Findings, place: str, text: str) -> None:
    if _SPACED_SLASH.fullmatch(text):
        together, apart = text.replace(" ", ""), text.replace(" /", ",")
        cause = "the slash could be a bass note or a beat"
        findings.problem(place, text, cause, f"Write {together}, or {apart}.")
        return
    has_beats = bool(BAR_LINE.search(text)) or "//" in text or "/ /" in text
    for pattern, remark in (
        (_NO_CHORD, "Marks for no chord were passed over"),
        (_DIRECTION, "Section labels and directions were passed over"),
    ):
        for mark in pattern.findall(text):
            findings.remark(remark, mark)
        text = pattern.sub(" | ", text)
    for bar in _DIVIDER.split(_BRACKETED_CHORDS.sub(r" \1 ", text)):
        findings.count(1)
        if len(bar.split()) > 1 and is_prose(bar) and not is_one_chord(bar.strip()):
            findings.problem(place, bar.strip(), "these words are not chords", NOT_A_CHORD)
            continue
        for entry in _entries(findings, bar, has_beats):
            _read_entry(findings, place, entry)


def _entries(findings: Findings, bar: str, has_beats: bool) -> Iterator[str]:
    """Words, with those of one name, such as "B flat minor 7", kept together."""
    words = _WORD.findall(bar)
    findings.count(max(len(words) - 1, 0))
    name: list[str] = []
    for index, word in enumerate(words):
        if name and _continues(name, word, words[index + 1 : index + 2], len(words)):
            name.append(word)
            continue
        if name:
            yield " ".join(name)
        if _SIGN.fullmatch(word):
            findings.remark("Signs for beats, repeats and time were passed over", word)
            name = []
        elif word in ("and", "&"):
            name = []
        else:
            name = [word.rstrip("/") if has_beats else word]
    if name:
        yield " ".join(name)


def _continues(name: list[str], word: str, after: list[str], words_in_bar: int) -> bool:
    if name[-1].lower() == "over" or (word == "and" and "suspended" in name):
        return True
    if word[0] in "#♯♭" or (word == "b" and name[0].isupper()):  # E b is not E and B
        return True
    if _SIGN.fullmatch(word) or not _MORE_OF_A_NAME.match(word):
        return False
    if word.isdigit():  # in "C 2 F 3 G" they count bars
        goes_on = any(map(_MORE_OF_A_NAME.match, after))
        return goes_on or words_in_bar == 2 or len(name) > 1 or len(name[0]) > 3
    return not (name[0][0].islower() and chord_in(word))


def _read_entry(findings: Findings, place: str, entry: str) -> None:
    parts = _DASHED.split(entry)
    if len(parts) > 1 and not chord_in(entry) and all(map(chord_in, parts)):
        cause = "a dash could mean minor, or join notes or chords"
        findings.problem(place, entry, cause, f"Did you mean {' '.join(parts[:8])}?")
    elif _MORE_OF_A_NAME.match(entry) and not chord_in(entry):
        suggestion = "Start with a note, as in Cm7, or head the columns Root and Type."
        findings.problem(place, entry, "it has no root", suggestion)
    else:
        findings.read(place, entry)
