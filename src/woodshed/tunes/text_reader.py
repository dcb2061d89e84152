"""Reads a tune from text: a few lines about it, and then its bars."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from woodshed.errors import WoodshedError, quoted
from woodshed.theory.chord import Chord
from woodshed.theory.keys import Key
from woodshed.theory.symbols import parse_symbol
from woodshed.tunes.bars import Bar, Held, Jump, Metre, TuneError, parse_metre
from woodshed.tunes.form import MOST_WRITTEN
from woodshed.tunes.text_columns import with_marks_in_bars
from woodshed.tunes.text_labels import (
    SECTION_NAME,
    TIMES,
    bars_across,
    bears_on_the_form,
    ending_named,
    is_a_section_letter,
    label_in,
    metre_in,
    passes_of,
)
from woodshed.tunes.text_repeats import MarginNumbers, repeat_from
from woodshed.tunes.text_sections import in_form, letters_of_form, section_of, sections_repeated
from woodshed.tunes.text_signs import IN_WORDS, METRE, jump_in, key_named, signs_in
from woodshed.tunes.tune import (
    FEELS,
    LONGEST_SECTION,
    LONGEST_TUNE_TITLE,
    MOST_IN_A_BAR,
    TUNE_TEMPOS,
    Tune,
    feel_named,
    likely_key,
    shared_evenly,
)

LONGEST_TEXT, _MOST_LINES = 100_000, 4000
ReadChord = Callable[[str], Chord]
_ABOUT = re.compile(
    r"(?i)(?P<name>title|composer|key|time(?: signature)?|met(?:re|er)|tempo|bpm|feel|style|groove)"
    r"(?: ?[:=] ?| of | (?=[A-G0-9]))(?P<value>.*)"
)
_SAME_AS = {"met": "tim", "bpm": "tem", "sty": "fee", "gro": "fee"}
_METRES = {"c": "4/4", "common": "4/4", "c|": "2/2", "cut": "2/2", "cut time": "2/2"}
_TEMPO = re.compile(r"(?i)[♩q] ?= ?([0-9]+)|([0-9]+) ?bpm")
_BAR_LINE = re.compile(r"(:? ?\|(?:\||\])?(?::(?!\|)| :(?![\d|]))?|::)")
_ASIDE = re.compile(r"(?<![^\s|])\(([^\W\d_]{3}[^()|]{0,60})\)")
_MORE = re.compile(r"\(?(?:(?:maj|min|m|dim|aug|sus|add|alt|omit|no)(?![a-z]{3})|[#♯♭]\d)|\(b?\d")
_ENDING = re.compile(
    r"\[?([1-9](?:\.? ?[,-] ?[1-9])*)(?:[.)\]]+|(?:st|nd|rd|th)(?: ending| time)?:?|(?= |$))"
)
_LABEL = re.compile(r"\[([^\[\]|]+)\]:?|([^\s|:\[][^|:\[]*):(?!\S)")
_NUMBER = re.compile(
    r"(?i)(?:m\.? ?|bar )?[(\[]?(?:[1-9](?:\.? ?[,-] ?[1-9])+|[0-9]{1,4})[.):\]]*(?= |\||$)"
)
_NO_CHORD = re.compile(r"(?i)\(?(?:n\.?c\.?|n/c|tacet)\)?")
_LENGTH = re.compile(r"(.+):([0-9]{1,3}(?:\.[0-9]{1,3}|/[1-9][0-9]{0,3})?)")
_HOLDS = re.compile(r"[./\\·]+|[-–—]")
_KEY = re.compile(r"[A-G][b#♭♯]? (?i:major|minor)")
_USE_SIGNS = "put |: and :| round its bars"
_HOLD = "."  # in place of a chord


def parse_tune(
    text: str,
    title: str = "Untitled",
    read_chord: ReadChord = parse_symbol,
    first_line: int = 1,
    remarks: list[str] | None = None,
) -> Tune:
    """`title` is for one that has none. Lines with no bar line, such as lyrics, are passed over.

    What leaves the form in doubt is added to `remarks`. If there is no such list, it is refused.
    """
    if len(text) > LONGEST_TEXT:
        raise TuneError(f"a tune's text has at most {LONGEST_TEXT:,} characters")
    lines = text.lstrip("\ufeff").splitlines()
    if sum(1 for line in lines if line.strip()) > _MOST_LINES:
        raise TuneError(f"a tune's text has at most {_MOST_LINES:,} lines")
    reader = _Reader(read_chord, bars_across(lines), remarks)
    lines = with_marks_in_bars(lines, lambda what, at: reader.doubt(what, first_line + at))
    for number, line in enumerate(lines, first_line):
        try:
            reader.read_line(number, " ".join(line.split()))
        except _DoubtError:
            raise
        except WoodshedError as error:
            bar = f", bar {len(reader.bars) + 1}" if "|" in line else ""
            raise TuneError(f"line {number}{bar}: {error}") from None
    reader.end_section()
    if not (bars := tuple(reader.bars)):
        raise TuneError("it has no bars: write them between bar lines, as in | Dm7 G7 | Cmaj7 |")
    name = (reader.title or title)[:LONGEST_TUNE_TITLE].strip()
    composer = reader.composer[:LONGEST_TUNE_TITLE].strip()
    key = reader.key or likely_key(bars)
    # To some a small letter means minor, and to others it is only typing.
    if reader.has_a_small_key and (likely := likely_key(bars)).tonic == key.tonic:
        key = likely
    tune = Tune(name, key, bars, reader.tempo, reader.feel, composer)
    if not reader.form:
        return tune
    number, letters = reader.form
    if not (ordered := in_form(tune, letters)):
        reader.doubt(f"the form {letters} cannot be followed: write its sections in order", number)
    return replace(tune, bars=ordered or bars)


class _DoubtError(TuneError):
    """One that names its own line."""


class _Reader:
    """What has been read so far."""

    def __init__(
        self, read_chord: ReadChord, across: frozenset[int], remarks: list[str] | None
    ) -> None:
        self._read_chord, self._across, self._remarks = read_chord, across, remarks
        self.title = self.composer = self.feel = ""
        self.key: Key | None = None
        self.has_a_small_key = False
        self.form: tuple[int, str] | None = None  # its line, and its letters
        self.tempo: int | None = None
        self.bars: list[Bar] = []
        self._time = Metre()
        self._next: dict[str, Any] = {}  # the signs that wait for the next bar
        self._has_spare_bar = False  # the last is the second of %%, whose place may be written
        self._numbers = MarginNumbers(self.bars)
        self._line = 0
        self._rows: list[int] = []  # the first bar of each line since a gap or a section's name
        self._is_after_a_gap = self._has_words = False  # words, since a section's name
        self._counted: tuple[int, int, int] | None = None  # a section's line, start and count

    def doubt(self, what: str, line: int = 0) -> None:
        said = f"line {line or self._line}: {what}"
        if self._remarks is None:
            raise _DoubtError(said)
        self._remarks.append(said)

    def read_line(self, number: int, line: str) -> None:
        """A title, a composer and a section's name in quotes may have any sign in them."""
        signs, self._line = " ".join(line.translate(IN_WORDS).split()), number
        self._is_after_a_gap |= not signs
        if not signs or signs.startswith(("#", "//")):
            return
        if all(_ABOUT.match(p.strip()) or METRE.fullmatch(p.strip()) for p in signs.split("|")):
            signs = re.sub(r" ?\| ?", ", ", signs)  # "Key: F | Time: 3/4" has no bars
        if not self.bars and re.match("(?i)(title|composer) ?:", line):
            self._read_about(line)
        elif letters := letters_of_form(line):
            self.form = number, letters
        elif (names := sections_repeated(line)) and all(section_of(self.bars, n) for n in names):
            self.end_section()
            self.bars += [bar for name in names for bar in section_of(self.bars, name)]
        elif name := re.fullmatch(r'\["(.+)"\]', line):
            self.end_section(name[1])
            self._next["section"] = name[1][:LONGEST_SECTION].strip()
        elif "|" in signs and not re.fullmatch(r"(?i)(?:time|met\w+) ?: ?C\|", signs):
            self._rows = [*([] if self._is_after_a_gap else self._rows), len(self.bars)]
            self._is_after_a_gap = False
            self._read_bars(signs)
        elif not (self._read_metre(signs) or self._read_about(signs) or self._read_signs(signs)):
            if bears_on_the_form(signs):
                self.doubt(f"{quoted(line)} cannot be followed: use signs, or start it with #")
            self._read_words(line)

    def _read_metre(self, line: str) -> bool:
        """Among other words, as in "Key of G - 3/4" or "Medium jazz waltz in 3/4"."""
        rest, metre, is_named = metre_in(line)
        if not metre or metre_in(rest)[1]:
            return False
        is_read = not rest.strip(":.") or self._read_about(rest) or self._read_signs(rest)
        is_named |= not self.bars and bool(re.search(rf"[,–—-] ?{metre}$", line))
        is_short = len(rest.split()) <= (3 if self.bars else 12)
        if not (is_read or (is_short and (is_named or feel_named(rest) or _TEMPO.search(rest)))):
            return False
        self._time = parse_metre(metre)
        if not is_read and bears_on_the_form(rest):
            return False
        if not (is_read or self.bars):
            if not (self.title or line[0].isdigit()):
                self.title = line
            self._read_style(rest, longest=12)
        return True

    def _read_about(self, line: str) -> bool:
        if not re.match("(?i)(title|composer) ?:", line):
            parts = re.split(r"(?i)[,;]? (?=(?:key|time|tempo|feel|style) ?:)|[,;] ", line)
            is_about = any(
                _ABOUT.match(p) or METRE.fullmatch(p) or _TEMPO.fullmatch(p) or _KEY.fullmatch(p)
                for p in parts[: 1 + 3 * bool(self.title or feel_named(parts[0]))]
            )
            if len(parts) > 1 and is_about and not (self.bars and ":" not in line):
                for part in parts:
                    if not self._read_about(f"Key: {part}" if _KEY.fullmatch(part) else part):
                        self.feel = self.feel or feel_named(part)
                return True
        if metre := METRE.fullmatch(line):
            self._time = parse_metre(metre[1])
        elif tempo := _TEMPO.fullmatch(line):
            self._set("tem", tempo[1] or tempo[2])
        elif about := _ABOUT.fullmatch(line):
            if ":" not in line and about["name"].lower() in (
                "title",
                "composer",
                "feel",
                "style",
                "groove",
            ):
                return False  # a title, such as Groove City
            try:
                self._set(about["name"][:3].lower(), about["value"])
            except WoodshedError:
                if ":" in line or "=" in line:
                    raise
                return False  # a title, such as Time After Dark
        return bool(metre or _TEMPO.fullmatch(line) or _ABOUT.fullmatch(line))

    def _set(self, name: str, value: str) -> None:
        match _SAME_AS.get(name, name):
            case "tit":
                self.title = value
            case "com":
                self.composer = value
            case "key":
                self.has_a_small_key |= not self.key and bool(re.fullmatch("[a-g][b#♭♯]?", value))
                self.key = self.key or key_named(value)
            case "tim":
                self._time = parse_metre(_METRES.get(value.lower(), value))
            case "tem":
                number = re.search(r"[0-9]{1,9}", value)
                if number and int(number[0]) not in TUNE_TEMPOS:
                    least, most = TUNE_TEMPOS[0], TUNE_TEMPOS[-1]
                    raise TuneError(f"the tempo should be from {least} to {most}, not {number[0]}")
                self.tempo = int(number[0]) if number else None
                self.feel = self.feel or feel_named(value)
            case "fee":
                if not (feel := feel_named(value)) and name == "fee":  # a style may be anything
                    raise TuneError(f"{quoted(value)} is not a feel: try {', '.join(FEELS)}")
                self.feel = feel or self.feel

    def _read_signs(self, line: str) -> bool:
        """A line that has only a section's name, or directions."""
        is_a_mark = re.fullmatch(r"\[[0-9]+\]|[0-9]{3,}", line)  # for rehearsal, or a title
        if _NUMBER.fullmatch(line) and not is_a_mark:
            self._read_number(line)
            return True
        name, times, _ = label_in(line)
        if times and not name and self.bars and not self._next.get("section"):
            self._repeat_above(line, times)
            return True
        if times and not name and self._next.get("section"):
            self._counted = self._line, len(self.bars), times
            return True
        label = _LABEL.fullmatch(name) or _LABEL.fullmatch(line)
        is_name = SECTION_NAME.fullmatch(name) and (
            self.title or self.bars or times or len(name) < 3 or name.lower() == "coda"
        )
        if label or is_name or ending_named(line):
            words = (label[1] or label[2]) if label else name if is_name else line
            is_outside = times and (is_name or (label and label[0] == name))
            self._name_section(f"{words} x{times}" if is_outside else words)
            return True
        return self._read_directions(line)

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
        self._mark(signs)
        return True

    def _read_number(self, text: str) -> None:
        """One in the margin, or on a line of its own."""
        is_an_ending = re.match(r"[(\[]?[1-9](?![0-9])", text)
        passes = passes_of(text) if is_an_ending else (MOST_WRITTEN,)
        if ending := self._numbers.ending_at(passes, is_bare=text.isdigit()):
            self._next["ending"] = ending

    def _repeat_above(self, line: str, times: int) -> None:
        """A count on a line of its own is for the repeat before it, or else the lines above."""
        if self.bars[-1].times:
            self._count_repeat(f"x{times}")
        elif not (self._rows and repeat_from(self.bars, self._rows[0], times)):
            self.doubt(f"{quoted(line)} cannot be followed: {_USE_SIGNS}")
        elif len(self._rows) > 1:
            self.doubt(
                f"{quoted(line)} seems to be for all {len(self._rows)} lines above it: {_USE_SIGNS}"
            )
        self._rows = []

    def _is_a_section(self, name: str) -> bool:
        return any(bar.section.casefold() == name.casefold() for bar in self.bars if bar.section)

    def _play_again(self, name: str) -> None:
        """A section that is named again with no bars. Over words, it may only head the lyrics."""
        if self._has_words:
            if self._remarks is not None:
                self._remarks.append(
                    f"{quoted(name)} is named again with no bars, and is not played again"
                )
        elif again := section_of(self.bars, name):
            self.bars += again
            del self._next["section"]
        else:
            self.doubt(f"{quoted(name)} is named again with no bars: write them out")

    def end_section(self, following: str = "") -> None:
        """A label that follows may be only more about the same one, as "Piano only" is."""
        name = self._next.get("section", "")
        is_over = (
            not following or SECTION_NAME.fullmatch(following) or self._is_a_section(following)
        )
        if name and is_over and not self._counted and self._is_a_section(name):
            self._play_again(name)
        if self._counted:
            (line, start, times), self._counted = self._counted, None
            if not repeat_from(self.bars, start, times):
                self.doubt(f"x{times} cannot be followed: {_USE_SIGNS}", line)
        self._rows, self._has_words = [], False

    def _read_words(self, line: str) -> None:
        """Chords with no bar lines must not be taken for lyrics, and lost."""
        words, self._has_words = line.split(), True
        is_again = self.bars and re.match(r"(?i)\W?repeat\b", line)
        if is_again and (len(words) < 4 or any(map(self._is_a_section, words[1:4]))):
            self.doubt(f"{quoted(line)} cannot be followed: {_USE_SIGNS}")
        is_first = not (self.title or self.bars)
        if all(map(self._is_chord, words)) and (len(words) > 1 or not is_first):
            raise TuneError(f"{quoted(line)} needs bar lines, as in | {' | '.join(words[:4])} |")
        if is_first:
            self.title = line
        elif not self.bars and (by := re.fullmatch(r"(?:(?i:music|composed) by|by) (.+)", line)):
            self.composer = self.composer or by[1]
        elif not self.bars:
            self._read_style(line)

    def _read_style(self, line: str, longest: int = 3) -> None:
        """Such as "Medium swing ♩=120"."""
        tempo = _TEMPO.search(line)
        if len(_TEMPO.sub("", METRE.sub("", line)).split()) <= longest:
            self.feel = self.feel or feel_named(METRE.sub("", line))
            if tempo:
                self._set("tem", tempo[1] or tempo[2])

    def _is_chord(self, word: str) -> bool:
        try:
            return word[0].isupper() and bool(self._read_chord(word))
        except WoodshedError:
            return False

    def _name_section(self, words: str) -> None:
        """They may name an ending or the coda instead, and have a count or a metre."""
        name, times, metre = label_in(words)
        self._time = parse_metre(metre) if metre else self._time
        is_in_a_repeat = any(bar.opens_repeat for bar in self.bars)
        if number := is_in_a_repeat and re.fullmatch(r"(?i)ending ?([1-9])", name):
            self._read_number(f"{number[1]}.")
        elif ending := ending_named(words) or ending_named(name):
            self._start_ending(ending)
        elif times and not name and self.bars:
            self._repeat_above(words, times)
        elif name and not (bears_on_the_form(name) and self._read_directions(name)):
            if bears_on_the_form(name):
                self.doubt(f"{quoted(name)} cannot be followed: write it in its bar")
            self.end_section(name)
            self._counted = (self._line, len(self.bars), times) if times else None
            is_coda = re.fullmatch(r"(?i)(?:coda ?)+", name.strip())
            self._next |= {"coda": True} if is_coda else {"section": name[:LONGEST_SECTION].strip()}

    def _start_ending(self, passes: tuple[int, ...]) -> None:
        self._numbers.meet(passes)
        self._next["ending"] = passes

    def _read_bars(self, line: str) -> None:
        line = _ASIDE.sub(self._without_aside, line.replace("[|", "|"))
        if (number := _NUMBER.match(line)) and not TIMES.match(line):
            self._read_number(number[0])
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
            self._read_number(parts[-1].strip())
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
        return any(word in ("%", ".") or self._is_chord(word) for word in text.split()[-4:])

    def _without_aside(self, aside: re.Match[str]) -> str:
        """Words in brackets, such as "(slowly)", unless they are chords or directions."""
        words = aside[1].split()
        is_read = TIMES.match(aside[0]) or signs_in(aside[0])[1] or _NO_CHORD.fullmatch(aside[0])
        is_music = any(self._is_chord(word.capitalize()) or _MORE.match(word) for word in words[:1])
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
        if not (SECTION_NAME.fullmatch(word) and self._is_chord(word)):
            return bool(SECTION_NAME.fullmatch(word))
        is_closed = len(parts) > 3 and not signs_in(TIMES.sub("", parts[-1]))[0].strip()
        if not (re.fullmatch("[A-D][1-3]?", word) and is_closed):
            return False
        if (is_name := is_a_section_letter("".join(parts[1:]), self._across)) is None:
            self.doubt(
                f"{word} seems to name a section: write [{word}] if so, or | {word} | for a chord"
            )
        return is_name is not False

    def _read_bar_line(self, line: str) -> None:
        self._has_spare_bar &= line == "|"
        if self.bars and line.startswith(":"):
            self.bars[-1] = replace(self.bars[-1], times=2)
            self._numbers.close_repeat()
        if self.bars and line.strip(":") in ("||", "|]") and not self._next:
            self.bars[-1] = replace(self.bars[-1], double_bar=True)
        if line.endswith(":"):
            self._next["opens_repeat"] = True

    def _count_repeat(self, text: str) -> str:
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

    def _read_bar(self, text: str, is_enclosed: bool) -> None:
        text = self._count_repeat(text)
        if (label := _LABEL.match(text)) and not _ENDING.fullmatch(label[0]):
            name, text = label[1] or label[2], text[label.end() :].strip()
            if count := TIMES.match(text):
                name, text = f"{name} {count[0]}", text[count.end() :].strip()
            self._name_section(name)
            if not is_enclosed and _NUMBER.fullmatch(text):
                self._read_number(text)
                return
        if not METRE.match(text) and (ending := _ENDING.match(text)):
            self._start_ending(passes_of(ending[1]))
            text = text[ending.end() :]
        text, signs = signs_in(text)
        words = ["%"] if text.strip() in ("./.", "•/•", "·/·") else _joined(text.split())
        if words and (metre := METRE.fullmatch(words[0])):
            self._time, words = parse_metre(metre[1]), words[1:]
        if not (words or is_enclosed):
            self._mark(signs)
            return
        is_spare, self._has_spare_bar = self._has_spare_bar and not self._next, False
        if is_spare and (words == ["%%"] or all(map(_HOLDS.fullmatch, words))):
            self.bars[-1] = replace(self.bars[-1], **signs)
            return
        if not words and signs.keys() & {"jump", "to_coda"}:
            self.doubt("a direction has a bar to itself: add a % to it, or move it to its bar")
        at_start = {name: signs.pop(name) for name in ("segno", "coda") if name in signs}
        if "coda" in self._next | at_start and self._counted and self._counted[1] < len(self.bars):
            self.end_section()
        first, *more = self._bars_of(words)
        self.bars += [replace(first, **self._next | at_start), *more]
        self._next, self._has_spare_bar = {}, bool(more)
        self._mark(signs)
        if len(self.bars) > MOST_WRITTEN:
            del self.bars[MOST_WRITTEN:]
            raise TuneError(f"a tune has at most {MOST_WRITTEN:,} bars")

    def _mark(self, signs: dict[str, Any]) -> None:
        """Signs that stand between two bars belong to the one before, or to the one after."""
        for name, value in signs.items():
            if name in ("segno", "coda"):
                self._next[name] = value
            elif self.bars:
                self.bars[-1] = replace(self.bars[-1], **{name: value})

    def _bars_of(self, words: Sequence[str]) -> list[Bar]:
        """One, or the two of %%."""
        if list(words) not in (["%"], ["%%"]):
            return [Bar(self._chords_of(words), self._time)]
        before = self.bars
        if min(self._next.get("ending", (1,))) > 1:  # the bar before it is the one played before
            before = before[: max((n for n, b in enumerate(before) if 1 in b.ending), default=None)]
        if len(before) < len(words[0]):
            raise TuneError(f"{words[0]} has no bar before it to repeat")
        sources = before[-len(words[0]) :]
        return [Bar(bar.chords, bar.time, is_simile=words[0] == "%") for bar in sources]

    def _chords_of(self, words: Sequence[str]) -> tuple[Held, ...]:
        time, slots, lengths = self._time, list[Chord | str | None](), list[Fraction]()
        if len(words) > 4 * MOST_IN_A_BAR:
            raise TuneError(f"it has more than the limit of {MOST_IN_A_BAR} chords")
        for word in words:
            if timed := _LENGTH.fullmatch(word):
                word = timed[1]
                lengths.append(Fraction(timed[2]))
            slots += self._slots_of(word)
        if lengths and (len(lengths) != len(slots) or sum(lengths) != time.beats):
            raise TuneError(f"give every chord its beats, adding up to {time.beats}, or give none")
        if not lengths and _HOLD not in slots:
            return shared_evenly([slot for slot in slots if not isinstance(slot, str)], time)
        held: list[Held] = []
        for slot, beats in zip(slots, lengths or _beats_of(len(slots), time), strict=True):
            if not isinstance(slot, str):
                held.append(Held(slot, beats))
            elif held:
                held[-1] = Held(held[-1].chord, held[-1].beats + beats)
        return tuple(held)

    def _slots_of(self, word: str) -> list[Chord | str | None]:
        if _NO_CHORD.fullmatch(word):
            return [None]
        if word == "%" or _HOLDS.fullmatch(word):
            return [_HOLD] * len(word)
        symbol = word.rstrip("./")
        holds: list[Chord | str | None] = [_HOLD] * (len(word) - len(symbol))
        if symbol.startswith("(") and (symbol.endswith(")") or ")" not in symbol):
            symbol = symbol[1:].removesuffix(")")
        elif symbol.count(")") > symbol.count("("):
            symbol = symbol.removesuffix(")")
        return [self._read_chord(symbol.replace("_", " ").rstrip(",")), *holds]


def _joined(words: Sequence[str]) -> list[str]:
    """Puts a symbol that was typed with a space, such as "C maj7", together."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1][0] in "ABCDEFGH" and _MORE.match(word) and not METRE.match(word):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _beats_of(slots: int, time: Metre) -> list[Fraction]:
    """Each chord or dot is a beat, and the last fills the bar. Twice as many are half beats."""
    if slots % time.beats == 0 or (time.is_compound and 3 * slots == time.beats):
        return [Fraction(time.beats, slots)] * slots
    if slots > time.beats:
        raise TuneError(f"its chords and dots make {slots} beats, and {time} has {time.beats}")
    return [*[Fraction(1)] * (slots - 1), Fraction(time.beats - slots + 1)]
