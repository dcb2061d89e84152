"""Reads the chords of a ChordPro song."""

import re

from woodshed.lessons.importing.bars import BAR_LINE, SECTION, read_bars, read_cell
from woodshed.lessons.importing.findings import Findings
from woodshed.lessons.importing.words import chord_in, is_prose

_DIRECTIVE = re.compile(r"\{\s*([\w-]++)[:\s]?([^{}]*)\}")
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_NOT_CHORDS = re.compile(r"sot|start_of_(?:tab|abc|ly|svg|textblock)")


def is_chordpro(text: str) -> bool:
    """A plain chart has brackets too, but only round a label at the start of a line."""
    for line in map(str.strip, text.split("\n")):
        if _DIRECTIVE.fullmatch(line):
            return True
        for match in _BRACKETS.finditer(line):
            is_label = match.span() == (0, 3) and not is_prose(line[3:])
            if not is_label and chord_in(match[1]):
                return True
    return False


def read_chordpro(findings: Findings, text: str) -> None:
    lines = text.split("\n")
    findings.count(len(lines))
    unclosed: tuple[str, str] | None = None
    for number, line in enumerate(map(str.strip, lines), 1):
        place = f"line {number}"
        directive = _DIRECTIVE.fullmatch(line)
        name = directive[1].lower() if directive else ""
        if unclosed:
            unclosed = None if name == "eot" or name.startswith("end_of_") else unclosed
        elif _NOT_CHORDS.fullmatch(name):
            findings.remark("Tablature and other inserts were passed over")
            unclosed = place, line
        elif directive:
            _read_directive(findings, name, directive[2].strip(": \t"))
        elif line.startswith("#"):
            findings.remark("Comments were passed over", line)
        elif line:
            _read_line(findings, place, line)
    if unclosed:
        findings.problem(
            *unclosed, "it never ends, so the rest was not read", "Add its end_of line."
        )


def _read_directive(findings: Findings, name: str, value: str) -> None:
    if name == "meta":
        name, _, value = value.partition(" ")
    if name in ("title", "t"):
        findings.title = findings.title or value
    elif name in ("capo", "transpose"):
        findings.remark("Chords were taken as written, in spite of", f"{name} {value}")
    else:
        findings.remark("Directives were passed over", name)


def _read_line(findings: Findings, place: str, line: str) -> None:
    # The pieces alternate: outside brackets, inside, outside.
    pieces = _BRACKETS.split(line)
    findings.count(len(pieces) // 2)
    if len(pieces) == 1 and not re.search(r"[\[\]]", line) and _is_bare_chords(line):
        read_bars(findings, place, line)
        return
    for index, piece in enumerate(map(str.strip, pieces)):
        if index % 2 and (piece.startswith("*") or re.fullmatch(SECTION, piece)):
            findings.remark("Section labels and directions were passed over", piece)
        elif index % 2:
            read_cell(findings, place, piece)
        elif stray := re.search(r"\[\S*|(?<!\S)\S*\]", piece):
            findings.problem(place, stray[0], "a bracket has no partner", "Write it as in [Am7].")
        elif BAR_LINE.search(piece) and _is_bare_chords(piece):
            read_bars(findings, place, piece)
        elif piece:
            findings.remark("Lyrics were passed over")


def _is_bare_chords(line: str) -> bool:
    """As in a grid, or an intro written with no brackets."""
    words = BAR_LINE.sub(" ", line).split()
    chords = sum(word[0].isupper() and bool(chord_in(word)) for word in words[:30])
    has_bars = bool(words and BAR_LINE.search(line))
    return (has_bars or 2 * chords > len(words[:30])) and not is_prose(line)
