"""Reads a line of bars: its bar lines, and the names and signs in and beside its bars."""

import re
from collections.abc import Sequence
from dataclasses import replace

from woodshed.tunes.bars import Bar, TuneError, parse_metre
from woodshed.tunes.form import MOST_WRITTEN
from woodshed.tunes.text_chords import (
    HOLDS,
    MORE_OF_A_SYMBOL,
    NO_CHORD,
    ReadChord,
    chords_of,
    reads_as_a_chord,
    whole_symbols,
)
from woodshed.tunes.text_form import LABEL, NUMBER, FormSoFar
from woodshed.tunes.text_labels import (
    SECTION_NAME,
    TIMES,
    bears_on_the_form,
    ending_named,
    is_a_section_letter,
    label_in,
    passes_of,
)
from woodshed.tunes.text_signs import METRE, signs_in

_BAR_LINE = re.compile(r"(:? ?\|(?:\||\])?(?::(?!\|)| :(?![\d|]))?|::)")
_ASIDE = re.compile(r"(?<![^\s|])\(([^\W\d_]{3}[^()|]{0,60})\)")
_ENDING = re.compile(
    r"\[?([1-9](?:\.? ?[,-] ?[1-9])*)(?:[.)\]]+|(?:st|nd|rd|th)(?: ending| time)?:?|(?= |$))"
)


class RowReader:
    """Adds each line's bars to the form. `across` is how many bars the text's lines have."""

    def __init__(self, form: FormSoFar, read_chord: ReadChord, across: frozenset[int]) -> None:
        self._form, self._header, self._bars = form, form.header, form.bars
        self._read_chord, self._across = read_chord, across
        self._has_spare_bar = False  # the last is the second of %%, whose place may be written

    def read(self, line: str) -> None:
        line = _ASIDE.sub(self._without_aside, line.replace("[|", "|"))
        if (number := NUMBER.match(line)) and not TIMES.match(line):
            self._form.read_number(number[0])
            line = line[number.end() :].strip()
        # The colon of "Bridge: | F |" closes no repeat.
        label = re.match(r"([^|:\[\]]*[^|:\[\] ]): ?(?=\|.)", line)
        if label and (
            SECTION_NAME.fullmatch(label_in(label[1]).name) or not self._has_chords(label[1])
        ):
            line = f"[{label[1]}] {line[label.end() :]}"
        parts = _BAR_LINE.split(line)
        if len(parts) > 1 and self._is_a_name(
            name := re.sub(r"^\((.*)\)$", r"\1", parts[0].strip()), parts
        ):
            parts[0] = f"[{name}]"
        if parts[-1].strip().isdigit() and parts[-1][0] == " ":  # in the right margin
            self._read_parts([*parts[:-1], ""])
            self._form.read_number(parts[-1].strip())
        else:
            self._read_parts(parts)

    def _read_parts(self, parts: Sequence[str]) -> None:
        """Bars, and the bar lines between them."""
        for index, part in enumerate(parts):
            if index % 2:
                self._read_bar_line(part.replace(" ", ""))
            else:
                lines = (parts[index - 1], parts[index + 1]) if 0 < index < len(parts) - 1 else None
                # ":| |:" has no bar in it, but "| |" has one that holds its chord.
                self._read_bar(
                    part.strip(),
                    is_enclosed=bool(
                        lines
                        and ":" not in lines[0][:1]
                        and ":" not in lines[1][1:]
                        and lines[0].strip() != "||"
                    ),
                )

    def _has_chords(self, text: str) -> bool:
        return any(
            word in ("%", ".") or reads_as_a_chord(word, self._read_chord)
            for word in text.split()[-4:]
        )

    def _without_aside(self, aside: re.Match[str]) -> str:
        """Words in brackets, such as "(slowly)", unless they are chords or directions."""
        words = aside[1].split()
        is_read = TIMES.match(aside[0]) or signs_in(aside[0])[1] or NO_CHORD.fullmatch(aside[0])
        is_music = any(
            reads_as_a_chord(word.capitalize(), self._read_chord) or MORE_OF_A_SYMBOL.match(word)
            for word in words[:1]
        )
        is_music |= any(word[0] in "ABCDEFGH" for word in words)  # it may be a misspelt chord
        return (
            aside[0]
            if is_read or is_music or "repeat" in aside[0].lower() or bears_on_the_form(aside[1])
            else ""
        )

    def _is_a_name(self, word: str, parts: Sequence[str]) -> bool:
        """The A of "A | Dm7 |" may be a section or a chord."""
        name = label_in(word)
        if ending_named(word) or (name.times and SECTION_NAME.fullmatch(name.name)):
            return True
        if not (SECTION_NAME.fullmatch(word) and reads_as_a_chord(word, self._read_chord)):
            return bool(SECTION_NAME.fullmatch(word))
        is_closed = len(parts) > 3 and not signs_in(TIMES.sub("", parts[-1]))[0].strip()
        if not (re.fullmatch("[A-D][1-3]?", word) and is_closed):
            return False
        if (is_name := is_a_section_letter("".join(parts[1:]), self._across)) is None:
            self._form.doubt(
                f"{word} seems to name a section: write [{word}] if so, or | {word} | for a chord"
            )
        return is_name is not False

    def _read_bar_line(self, line: str) -> None:
        self._has_spare_bar &= line == "|"
        if self._bars and line.startswith(":"):
            self._bars[-1] = replace(self._bars[-1], times=2)
            self._form.numbers.close_repeat()
        if self._bars and line.strip(":") in ("||", "|]") and not self._form.waiting:
            self._bars[-1] = replace(self._bars[-1], double_bar=True)
        if line.endswith(":"):
            self._form.waiting["opens_repeat"] = True

    def _read_bar(self, text: str, is_enclosed: bool) -> None:
        text = self._form.count_repeat(text)
        if (label := LABEL.match(text)) and not _ENDING.fullmatch(label[0]):
            name, text = label[1] or label[2], text[label.end() :].strip()
            if count := TIMES.match(text):
                name, text = f"{name} {count[0]}", text[count.end() :].strip()
            self._form.name_section(name)
            if not is_enclosed and NUMBER.fullmatch(text):
                self._form.read_number(text)
                return
        if not METRE.match(text) and (ending := _ENDING.match(text)):
            self._form.start_ending(passes_of(ending[1]))
            text = text[ending.end() :]
        text, signs = signs_in(text)
        words = ["%"] if text.strip() in ("./.", "•/•", "·/·") else whole_symbols(text.split())
        if words and (metre := METRE.fullmatch(words[0])):
            self._header.time, words = parse_metre(metre[1]), words[1:]
        if not (words or is_enclosed):
            self._form.mark(signs)
            return
        is_spare, self._has_spare_bar = self._has_spare_bar and not self._form.waiting, False
        if is_spare and (words == ["%%"] or all(map(HOLDS.fullmatch, words))):
            self._bars[-1] = replace(self._bars[-1], **signs)
            return
        if not words and signs.keys() & {"jump", "to_coda"}:
            self._form.doubt(
                "a direction has a bar to itself: add a % to it, or move it to its bar"
            )
        at_start = {name: signs.pop(name) for name in ("segno", "coda") if name in signs}
        if "coda" in self._form.waiting | at_start:
            self._form.start_coda()
        first, *more = self._bars_of(words)
        self._bars.extend([replace(first, **self._form.waiting | at_start), *more])
        self._form.waiting, self._has_spare_bar = {}, bool(more)
        self._form.mark(signs)
        if len(self._bars) > MOST_WRITTEN:
            del self._bars[MOST_WRITTEN:]
            raise TuneError(f"a tune has at most {MOST_WRITTEN:,} bars")

    def _bars_of(self, words: Sequence[str]) -> list[Bar]:
        """One, or the two of %%."""
        if list(words) not in (["%"], ["%%"]):
            return [Bar(chords_of(words, self._header.time, self._read_chord), self._header.time)]
        before = self._bars
        if (
            min(self._form.waiting.get("ending", (1,))) > 1
        ):  # the bar before it is the one played before
            before = before[: max((n for n, b in enumerate(before) if 1 in b.ending), default=None)]
        if len(before) < len(words[0]):
            raise TuneError(f"{words[0]} has no bar before it to repeat")
        sources = before[-len(words[0]) :]
        return [Bar(bar.chords, bar.time, is_simile=words[0] == "%") for bar in sources]
