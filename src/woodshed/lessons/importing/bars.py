"""Reads a run of chords: a line of a chart, or a cell."""

import re
from collections.abc import Iterator

from woodshed.lessons.importing.findings import NOT_A_CHORD, Findings
from woodshed.lessons.importing.words import MORE_OF_A_NAME, chord_in, is_chord, is_prose, type_in

LABELS = "Section labels and directions were passed over"
NO_CHORDS = "Marks for no chord were passed over"
SIGNS = "Signs for beats, repeats and time were passed over"
BAR_LINE = re.compile(r"[|‖│¦𝄀𝄁𝄂𝄆𝄇]")
SECTION = (
    r"(?i:intro|verse|(?:pre-?)?chorus|refrain|bridge|middle 8|interlude|instrumental|solos?|"
    r"outro|ending|coda|tag|vamp|turnaround|head|strophe|couplet|estribillo|refr[ãa]o|ritornello)"
    r"(?: ?\d{1,2}(?![\d/x]))?"
    r"|(?i:section|part) [A-Z\d]\b|[A-D] (?i:section)"
)
NO_CHORD = re.compile(r"(?i)(?<![\w/])(?:N\.? ?C\b\.?|N/C\b|no chord\b|tacet\b)")
DIRECTION = re.compile(
    r"(?<![\w/])(?:D\. ?[CS]\.?(?![\w#])|D[CS](?= al )|(?i:da capo|dal segno|(?:al|to) coda|"
    rf"(?:al )?fine|segno|repeat|simile|\d+ times)\b|(?:{SECTION})\b|\((?i:sign)\))"
)
DIVIDER = re.compile(
    rf":?{BAR_LINE.pattern}++(?::|\]|:?\d[.>]?(?=\s)|\d[.>])?|[;•→~]|-+>|=>|(?<=\s)>(?=\s)|"
    r"[-–—]{2,}|\.{2,}|…|,(?![^()]{0,40}\))"
)
# Brackets round chords, as in (Dm7 G7), and not those of a suffix, as in C7(b9, #11).
_BRACKETED_CHORDS = re.compile(
    r"\( ?((?:[A-H](?!dd|lt|im|ug)|R[eé]|Mi(?!n)|Sol|La|Si|RE|MI(?!N)|SOL|LA|SI)"
    r"(?:[^()]|\([^()]{0,40}\)){0,200})\)"
)
_WORD = re.compile(r"(?:\([^()]{0,40}\)|[^\s,])+")
# X7 is likelier a slip for C7 than seven repeats.
_SIGN = re.compile(
    r"[%/\\.:·𝄎𝄏𝄐𝄋𝄌$§*~_=↓↑()\[\]–—-]+|[(\[]?(?:X[2348]|x\d+|×\d+|\d+[xX×]|\d{1,3}[.)]|\d\.?\]|\d\.,?\d\.|"
    r"\d{1,2}/(?:2|4|8|16))[)\]]?|\([xX]\d+\)"
)
_LONGEST_NAME = 20  # words
_FRETS = re.compile(r"(?=.*0|.*[xX]|.{6})[xX\d]{4,6}")
_SPACED_SLASH = re.compile(r"\S+ / [A-H][b#♭♯]?")
_DASHED = re.compile(r"(?<=\S)[-–—](?=[A-H])")
_SLASHED = re.compile(r"/(?=[A-Z]\w{1,3}m|[A-H]m)")  # a minor chord is no bass note


def read_cell(findings: Findings, place: str, text: str) -> None:
    if is_one_chord(text):
        findings.read(place, text)
    else:
        findings.count(-1)  # the cell has been counted, and its chords will be
        read_bars(findings, place, text)


def is_one_chord(text: str) -> bool:
    """C7 B9 is two chords, though the parser would take it for C7b9."""
    if not is_chord(text):
        return False
    later_words = re.sub(r"\s*(/|\b(?:over|on)\b)\s*", "/", text).split()[1:]
    return not any(is_chord(w) and (w[0].isupper() or text[0].islower()) for w in later_words)


def is_sign(word: str) -> bool:
    return bool(_SIGN.fullmatch(word))


def continues_a_name(word: str) -> bool:
    """Whether a word after a chord may be more of its name, as in "B flat minor"."""
    if re.fullmatch(r"(?i)flat|sharp|natural|double|over|half|fully|add|omit|no|chord|and", word):
        return True
    return bool(MORE_OF_A_NAME.match(word) and (re.search(r"\d", word) or type_in(word)))


def read_bars(findings: Findings, place: str, text: str) -> None:
    if _SPACED_SLASH.fullmatch(text):
        together, apart = text.replace(" ", ""), text.replace(" /", ",")
        cause = "the slash could be a bass note or a beat"
        findings.problem(place, text, cause, f"Write {together}, or {apart}.")
        return
    text = " ".join(text.split())
    has_beats = findings.has_lyrics or BAR_LINE.search(text) or "//" in text or "/ /" in text
    for pattern, remark in (
        (NO_CHORD, NO_CHORDS),
        (DIRECTION, LABELS),
    ):
        for mark in pattern.findall(text):
            findings.remark(remark, mark)
        text = pattern.sub(" | ", text)
    for bar in DIVIDER.split(_BRACKETED_CHORDS.sub(r" \1 ", text)):
        if len(bar.split()) > 1 and _is_words(findings, bar.strip()):
            findings.problem(place, bar.strip(), "these words are not chords", NOT_A_CHORD)
            continue
        for entry in _entries(findings, bar, bool(has_beats)):
            findings.count(1)
            _read_entry(findings, place, entry)


def _is_words(findings: Findings, bar: str) -> bool:
    """A song's words have been taken out already."""
    return not findings.has_lyrics and is_prose(bar) and not is_one_chord(bar)


def _entries(findings: Findings, bar: str, has_beats: bool) -> Iterator[str]:
    """Words, with those of one name, such as "B flat minor 7", kept together."""
    words = _WORD.findall(bar)
    name: list[str] = []
    for index, word in enumerate(words):
        if 0 < len(name) < _LONGEST_NAME and _continues(
            name, word, words[index + 1 : index + 2], len(words)
        ):
            name.append(word)
            continue
        if name:
            yield " ".join(name)
        if _SIGN.fullmatch(word):
            findings.remark(SIGNS, word)
            name = []
        elif _FRETS.fullmatch(word):
            findings.remark("Fingerings were passed over", word)
            name = []
        elif word in ("and", "&"):
            name = []
        else:
            name = [_trimmed(word) if has_beats else word]
    if name:
        yield " ".join(name)


def _trimmed(word: str) -> str:
    """Without the beats after it, or half of a pair of brackets that spans the bar line."""
    word = word.rstrip("/.:_") or word
    if word.count("(") != word.count(")") and is_chord(word.strip("()")):
        return word.strip("()")
    return word


def _continues(name: list[str], word: str, after: list[str], words_in_bar: int) -> bool:
    if (
        name[-1].lower() in ("over", "on")
        or word == "on"
        or (word == "and" and "suspended" in name)
    ):
        return True
    if word[0] in "#♯♭" or (word == "b" and words_in_bar == 2 and name[0].isupper()):  # E b
        return True
    if _SIGN.fullmatch(word) or _FRETS.fullmatch(word) or not MORE_OF_A_NAME.match(word):
        return False
    if word.isdigit():  # in "C 2 F 3 G" they count bars
        goes_on = any(map(MORE_OF_A_NAME.match, after))
        return goes_on or words_in_bar == 2 or len(name) > 1 or len(name[0]) > 3
    return not (name[0][0].islower() and chord_in(word))


def _read_entry(findings: Findings, place: str, entry: str) -> None:
    parts = _DASHED.split(entry)
    is_dashed = len(parts) > 1 and not is_chord(entry) and all(map(chord_in, parts))
    is_slashed = _SLASHED.search(entry) and all(map(is_chord, _SLASHED.split(entry)))
    is_chain = is_dashed and len(parts) > 2 and any(part.endswith("m") for part in parts)
    if is_chain or (findings.has_lyrics and (is_dashed or is_slashed)):  # quick changes
        parts = parts if is_dashed else _SLASHED.split(entry)
        for part in parts:
            findings.read(place, part)
    elif is_dashed:
        cause = "a dash could mean minor, or join notes or chords"
        findings.problem(place, entry, cause, f"Did you mean {' '.join(parts[:8])}?")
    elif MORE_OF_A_NAME.match(entry) and not is_chord(entry):
        suggestion = "Start with a note, as in Cm7, or head the columns Root and Type."
        findings.problem(place, entry, "it has no root", suggestion)
    else:
        findings.read(place, entry)
