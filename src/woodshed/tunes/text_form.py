"""Puts the sections, repeats, endings and jumps of a text on the bars that they belong to."""

import re
from dataclasses import replace
from typing import Any

from woodshed.errors import quoted
from woodshed.tunes.bars import Bar, Jump, TuneError, parse_metre
from woodshed.tunes.form import MOST_WRITTEN
from woodshed.tunes.text_header import TuneHeader
from woodshed.tunes.text_labels import (
    SECTION_NAME,
    TIMES,
    bears_on_the_form,
    ending_named,
    label_in,
    passes_of,
)
from woodshed.tunes.text_repeats import MarginNumbers, repeat_from
from woodshed.tunes.text_sections import section_of
from woodshed.tunes.text_signs import jump_in, signs_in
from woodshed.tunes.tune import (
    LONGEST_SECTION,
)

LABEL = re.compile(r"\[([^\[\]|]+)\]:?|([^\s|:\[][^|:\[]*):(?!\S)")
NUMBER = re.compile(
    r"(?i)(?:m\.? ?|bar )?[(\[]?(?:[1-9](?:\.? ?[,-] ?[1-9])+|[0-9]{1,4})[.):\]]*(?= |\||$)"
)
USE_SIGNS = "put |: and :| round its bars"


class DoubtError(TuneError):
    """One that names its own line."""


class FormSoFar:
    """The bars that have been read, and the signs that bear on those to come."""

    def __init__(self, remarks: list[str] | None) -> None:
        self._remarks = remarks
        self.bars: list[Bar] = []
        self.header = TuneHeader(self.bars)
        self.waiting: dict[str, Any] = {}  # the signs for the next bar
        self.numbers = MarginNumbers(self.bars)
        self.line = 0
        self.has_words = False  # since a section's name
        self._rows: list[int] = []  # the first bar of each line since a gap or a section's name
        self._counted: tuple[int, int, int] | None = None  # a section's line, start and count

    def start_row(self, is_after_a_gap: bool) -> None:
        self._rows = [*([] if is_after_a_gap else self._rows), len(self.bars)]

    def start_coda(self) -> None:
        """It is no part of a section that is repeated."""
        if self._counted and self._counted[1] < len(self.bars):
            self.end_section()

    def doubt(self, what: str, line: int = 0) -> None:
        said = f"line {line or self.line}: {what}"
        if self._remarks is None:
            raise DoubtError(said)
        self._remarks.append(said)

    def read_signs(self, line: str) -> bool:
        """A line that has only a section's name, or directions."""
        is_a_mark = re.fullmatch(r"\[[0-9]+\]|[0-9]{3,}", line)  # for rehearsal, or a title
        if NUMBER.fullmatch(line) and not is_a_mark:
            self.read_number(line)
            return True
        name, times, _ = label_in(line)
        if times and not name and self.bars and not self.waiting.get("section"):
            self._repeat_above(line, times)
            return True
        if times and not name and self.waiting.get("section"):
            self._counted = self.line, len(self.bars), times
            return True
        label = LABEL.fullmatch(name) or LABEL.fullmatch(line)
        is_name = SECTION_NAME.fullmatch(name) and (
            self.header.title or self.bars or times or len(name) < 3 or name.lower() == "coda"
        )
        if label or is_name or ending_named(line):
            words = (label[1] or label[2]) if label else name if is_name else line
            is_outside = times and (is_name or (label and label[0] == name))
            self.name_section(f"{words} x{times}" if is_outside else words)
            return True
        return self._read_directions(line)

    def read_number(self, text: str) -> None:
        """One in the margin, or on a line of its own."""
        is_an_ending = re.match(r"[(\[]?[1-9](?![0-9])", text)
        passes = passes_of(text) if is_an_ending else (MOST_WRITTEN,)
        if ending := self.numbers.ending_at(passes, is_bare=text.isdigit()):
            self.waiting["ending"] = ending

    def name_section(self, words: str) -> None:
        """They may name an ending or the coda instead, and have a count or a metre."""
        name, times, metre = label_in(words)
        self.header.time = parse_metre(metre) if metre else self.header.time
        is_in_a_repeat = any(bar.opens_repeat for bar in self.bars)
        if number := is_in_a_repeat and re.fullmatch(r"(?i)ending ?([1-9])", name):
            self.read_number(f"{number[1]}.")
        elif ending := ending_named(words) or ending_named(name):
            self.start_ending(ending)
        elif times and not name and self.bars:
            self._repeat_above(words, times)
        elif name and not (bears_on_the_form(name) and self._read_directions(name)):
            if bears_on_the_form(name):
                self.doubt(f"{quoted(name)} cannot be followed: write it in its bar")
            self.end_section(name)
            self._counted = (self.line, len(self.bars), times) if times else None
            is_coda = re.fullmatch(r"(?i)(?:coda ?)+", name.strip())
            self.waiting |= (
                {"coda": True} if is_coda else {"section": name[:LONGEST_SECTION].strip()}
            )

    def end_section(self, following: str = "") -> None:
        """A label that follows may be only more about the same one, as "Piano only" is."""
        name = self.waiting.get("section", "")
        is_over = not following or SECTION_NAME.fullmatch(following) or self.is_a_section(following)
        if name and is_over and not self._counted and self.is_a_section(name):
            self._play_again(name)
        if self._counted:
            (line, start, times), self._counted = self._counted, None
            if not repeat_from(self.bars, start, times):
                self.doubt(f"x{times} cannot be followed: {USE_SIGNS}", line)
        self._rows, self.has_words = [], False

    def is_a_section(self, name: str) -> bool:
        return any(bar.section.casefold() == name.casefold() for bar in self.bars if bar.section)

    def start_ending(self, passes: tuple[int, ...]) -> None:
        self.numbers.meet(passes)
        self.waiting["ending"] = passes

    def count_repeat(self, text: str) -> str:
        """Takes a count such as x3 from the start of the text, and gives the rest."""
        if not (self.bars and (count := TIMES.match(text))):
            return text
        if not self.bars[-1].times:
            raise TuneError(
                f"{quoted(count[0])} needs repeat signs before it, as in |: C | G :| x3"
            )
        if (times := int(count[1] or count[2])) < 2:
            raise TuneError(f"{quoted(count[0])}: a repeat is played twice or more")
        self.bars[-1] = replace(self.bars[-1], times=times)
        return text[count.end() :].strip()

    def mark(self, signs: dict[str, Any]) -> None:
        """Signs that stand between two bars belong to the one before, or to the one after."""
        for name, value in signs.items():
            if name in ("segno", "coda"):
                self.waiting[name] = value
            elif self.bars:
                self.bars[-1] = replace(self.bars[-1], **{name: value})

    def _read_directions(self, line: str) -> bool:
        rest, signs = signs_in(line)
        if re.match(r"(?i)\(?D\.?[CS]\b", line) and (bare := jump_in(line)):
            rest, signs = "", signs | {"jump": bare}
        # Other words do not change a jump that says where it goes, unless they are of the form.
        is_whole = "to_coda" in signs or (
            "jump" in signs and signs["jump"] != Jump(signs["jump"].to_the_sign)
        )
        is_aside = signs and re.fullmatch(r"\([^()]*\)", rest.strip())
        if rest.strip() and (
            not (is_whole or is_aside) or re.search(r"(?i)[0-9]|rep|end|time|\bnot?\b", rest)
        ):
            return False
        if not self.bars and signs.keys() - {"segno", "coda"}:
            return False
        self.mark(signs)
        return True

    def _repeat_above(self, line: str, times: int) -> None:
        """A count on a line of its own is for the repeat before it, or else the lines above."""
        if self.bars[-1].times:
            self.count_repeat(f"x{times}")
        elif not (self._rows and repeat_from(self.bars, self._rows[0], times)):
            self.doubt(f"{quoted(line)} cannot be followed: {USE_SIGNS}")
        elif len(self._rows) > 1:
            self.doubt(
                f"{quoted(line)} seems to be for all {len(self._rows)} lines above it: {USE_SIGNS}"
            )
        self._rows = []

    def _play_again(self, name: str) -> None:
        """A section that is named again with no bars. Over words, it may only head the lyrics."""
        if self.has_words:
            if self._remarks is not None:
                self._remarks.append(
                    f"{quoted(name)} is named again with no bars, and is not played again"
                )
        elif again := section_of(self.bars, name):
            self.bars += again
            del self.waiting["section"]
        else:
            self.doubt(f"{quoted(name)} is named again with no bars: write them out")
