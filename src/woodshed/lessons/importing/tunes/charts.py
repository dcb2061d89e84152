"""Reads the tunes of a text chart, by the conventions of its file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from woodshed.errors import WoodshedError
from woodshed.lessons.importing.bars import BAR_LINE
from woodshed.lessons.importing.chart import KEY_LINE
from woodshed.lessons.importing.findings import Findings
from woodshed.lessons.importing.numbers import is_number, numbered_chord
from woodshed.lessons.importing.song_lines import is_strumming, is_tablature
from woodshed.lessons.importing.tunes.found import FoundTune
from woodshed.lessons.importing.tunes.loose_form import all_remarks, one_line
from woodshed.theory.chord import Chord
from woodshed.theory.symbols import parse_symbol
from woodshed.tunes.text_chords import ReadChord
from woodshed.tunes.text_columns import has_only_marks
from woodshed.tunes.text_labels import bears_on_the_form, metre_in
from woodshed.tunes.text_reader import parse_tune
from woodshed.tunes.tune import feel_named

_TITLE = re.compile(r"(?i)\s*(?:title|song)\s?:\s*(.+)")
_HEADING = re.compile(r"#{1,3} +(.+)")
_PLAYED_AGAIN = re.compile(r"([^|]*)\|+([^:]*[^:|])\|+\s*(\(?(?:[x×] ?[2-9]|[2-9] ?[x×])\)?)\s*")


def read_charts(findings: Findings, text: str, name: str) -> Iterator[FoundTune]:
    """A Title line after some bars starts another tune."""
    lines = [_as_typed(findings, line) for line in text.split("\n")]
    starts, has_bars = [0], False
    for index, line in enumerate(lines):
        if has_bars and _TITLE.match(line):
            starts.append(index)
            has_bars = False
        has_bars |= has_bar_lines(line)
    return tunes_between(lines, starts, name, lambda symbol: chord_by(findings, symbol))


def tunes_between(
    lines: Sequence[str], starts: Sequence[int], name: str, read_chord: ReadChord
) -> Iterator[FoundTune]:
    """`lines` has the text for each of the file's lines, which may itself be several."""
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        own = lines[start:end]
        if not any(map(has_bar_lines, own)):
            continue
        named = (match[1] for line in own if (match := _TITLE.match(line) or _HEADING.match(line)))
        title = one_line(next(named, "")) or name
        try:
            remarks: list[str] = []
            numbers = [n for n, line in enumerate(own, start + 1) for _ in f"{line}\n".splitlines()]
            tune = parse_tune("\n".join(own), title, read_chord, numbers, remarks)
            title = one_line(tune.title) or name
            tune = tune if title == tune.title else replace(tune, title=title)
            yield FoundTune(title, tune, remarks=all_remarks(tune, remarks))
        except WoodshedError as error:
            yield FoundTune(title, None, str(error))


def has_bar_lines(line: str) -> bool:
    return bool(BAR_LINE.search(line)) and not _TITLE.match(line)


def chord_by(findings: Findings, symbol: str) -> Chord:
    return parse_symbol(
        symbol if findings.conventions.has_numbers else findings.conventions.english(symbol)
    )


def in_letters(findings: Findings, word: str) -> str:
    """A degree of the key as its chord, since a bare number would be taken for an ending."""
    conventions = findings.conventions
    if not (conventions.has_numbers and findings.key and is_number(word)) or re.match(
        r"[236]/[48]", word
    ):
        return word
    try:
        return numbered_chord(word, findings.key, conventions.numeral_six).symbol.replace(" ", "_")
    except WoodshedError:
        return word


def key_line(findings: Findings, name: str) -> str:
    """In English, from any country's names. It is empty if there is no key in it."""
    own = Findings(findings.conventions)
    own.set_key(name)
    return f"Key: {own.key}" if own.key else ""


def _is_a_direction(line: str) -> bool:
    return not BAR_LINE.search(line) and "--" not in line and bears_on_the_form(line)


def _as_typed(findings: Findings, line: str) -> str:
    """The line as a tune's own text would have it, or nothing if it has no bearing on the form."""
    if has_only_marks(line):
        return line  # its spaces may say which bar they stand over
    indent, line = line[: len(line) - len(line.lstrip())], line.strip()
    if _TITLE.match(line):
        return _TITLE.sub(r"Title: \1", line)
    if re.fullmatch(r"X: ?[0-9]+", line):  # a heading borrowed from ABC, as K: is
        return ""
    line = re.sub(r"^K: ?(?=[A-G][b#]?m?$)", "Key: ", line)
    if (is_tablature(line) and not _is_a_direction(line)) or re.fullmatch(
        r"[|: ]*---[-|: ]*", line
    ):
        return ""
    if not BAR_LINE.search(line):
        is_foreign = findings.conventions.written_in not in ("", "english")
        if (key := KEY_LINE.fullmatch(line)) and (is_foreign or line[:3].lower() != "key"):
            name, metre, _ = metre_in(key[1])
            return f"{key_line(findings, name)} {metre}"
        if bears_on_the_form(line) or re.fullmatch(r"[1-9][.)]", line):
            return line
        is_style = re.match("(?i)(?:feel|groove) ?:[^:]*$", line)
        return "" if is_strumming(line) or (is_style and not feel_named(line)) else line
    if findings.conventions.has_numbers:
        line = re.sub(r"[^\s|:]+", lambda word: in_letters(findings, word[0]), line)
    again = _PLAYED_AGAIN.fullmatch(line) if len(line) < 400 else None
    is_whole_line = again and not findings.chord_in(again[1].strip())
    return f"{again[1]} |: {again[2]} :| {again[3]}" if again and is_whole_line else indent + line
