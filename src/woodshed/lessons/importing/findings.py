"""Gathers the chords, problems and remarks of one import, and holds it to the limits."""

import re

from woodshed.errors import quoted
from woodshed.games.squeeze.chord_set import MOST_CHORDS
from woodshed.lessons.importing.imported import Imported, Problem, UnreadableError
from woodshed.lessons.importing.words import is_prose
from woodshed.theory.chord import Chord
from woodshed.theory.degrees import Degree
from woodshed.theory.symbols import SymbolError, parse_symbol

MOST_ENTRIES = 100_000
MOST_PROBLEMS = 500
NOT_A_CHORD = "Write chords such as Cm7, or remove it."
_MOST_EXAMPLES = 5
_LONGEST_TITLE = 80
_GERMAN_H = re.compile(r"(?:^|/)H")
_PLAIN_B = re.compile(r"(?:^|/)B(?![b♭#♯♮]|[ -]?(?i:flat|sharp|natural))")
_LOST_SIGN = re.compile(r"(?:\b[A-H]|\d)\?")
_CAPITAL_M = re.compile(r"[A-H][bB#♭♯]?M(?![A-Za-z])")
_SHOUTED = re.compile(r"MAJ|DIM|AUG|SUS|ADD|ALT|\dB\d")
_SMALL_ROOT = re.compile(r"[a-h][b#♭♯]?(?:\d|/|$)")
_Doubtful = dict[str, tuple[str, Chord]]  # each entry's place, and what it was read as


class TooManyProblemsError(Exception):
    """Ends the reading early. What was found until then is still reported."""


class Findings:
    def __init__(self) -> None:
        self.title = ""
        self.chords: dict[Chord, None] = {}
        self.problems: list[Problem] = []
        self._repeats = 0
        self._entries = 0
        self._remarks: dict[str, dict[str, None]] = {}
        self._has_h = False
        self._plain_bs: _Doubtful = {}
        self._capital_ms: _Doubtful = {}
        self._m_is_clear = self._is_shouted = False

    def count(self, entries: int) -> None:
        """Repeats cost time too, so the limit on chords is not enough."""
        self._entries += entries
        if self._entries > MOST_ENTRIES:
            raise UnreadableError(
                f"has more than {MOST_ENTRIES:,} entries, and a lesson holds at most "
                f"{MOST_CHORDS:,} chords: split it up"
            )

    def add(self, chord: Chord) -> None:
        self._repeats += chord in self.chords
        self.chords[chord] = None
        if len(self.chords) > MOST_CHORDS:
            raise UnreadableError(f"has more than the limit of {MOST_CHORDS:,} chords: split it up")

    def parse(self, place: str, text: str) -> Chord | None:
        """The chord of a symbol, not yet added. If there is none, a problem says why."""
        try:
            chord = parse_symbol(text)
        except SymbolError as error:
            if is_prose(text) and not re.match("[A-H]", text):
                self.problem(place, text, "it is not a chord", NOT_A_CHORD)
            else:
                self.refuse(place, text, error)
            return None
        self.mind_letters(place, text, chord)
        self.mind_capitals(place, text, chord)
        return chord

    def read(self, place: str, text: str) -> None:
        if chord := self.parse(place, text):
            self.add(chord)

    def mind_letters(self, place: str, text: str, chord: Chord) -> None:
        """Watches for letters that mean another chord in another country."""
        if _GERMAN_H.search(text):
            self._has_h = True
            self.remark("H was read as the German name of B", text)
        if _PLAIN_B.search(text):
            self._plain_bs.setdefault(text, (place, chord))
        if re.match(r"Do(?!m)", text):
            self.remark("Do was read as D diminished, not as the fixed-do name of C", text)
        if _SMALL_ROOT.match(text) and Degree(3) in chord.type.degrees:
            self.remark("Small letters were read as capitals, not as minor chords", text)

    def mind_capitals(self, place: str, text: str, chord: Chord) -> None:
        """With Caps Lock on, Dm7 comes out as DM7, which is another chord."""
        self._m_is_clear |= "m" in text or "MIN" in text
        self._is_shouted |= bool(_SHOUTED.search(text))
        if _CAPITAL_M.match(text):
            self._capital_ms.setdefault(text, (place, chord))

    def refuse(self, place: str, text: str, error: SymbolError) -> None:
        cause = str(error).partition('": ')[2].rpartition(". Did you mean")[0]
        self.problem(place, text, cause, f"Did you mean {error.suggestion}?")

    def problem(self, place: str, entry: str, cause: str, suggestion: str) -> None:
        if _LOST_SIGN.search(entry):
            cause = "a sign such as a flat has become a ?, since the file's encoding lacks it"
            suggestion = "Save the original as .xlsx or as CSV UTF-8, or type b and #."
        if len(self.problems) == MOST_PROBLEMS:
            cause = f"reading stopped here, after {MOST_PROBLEMS} problems"
            self.problems.append(Problem(place, entry, cause, "Is this the right file?"))
            raise TooManyProblemsError
        self.problems.append(Problem(place, entry, cause, suggestion))

    def remark(self, sentence: str, example: str = "") -> None:
        examples = self._remarks.setdefault(sentence, {})
        if example:
            examples[example] = None

    def heading(self, text: str) -> None:
        """Words above the chords. The first are the title."""
        if self.title:
            self.remark("Headings were passed over", text)
        else:
            self.title = text
            self.remark("Taken as the title", text)

    def result(self, name: str) -> Imported:
        self._doubt_german_bs()
        self._doubt_capital_ms()
        remarks = [_with_examples(*remark) for remark in self._remarks.items()]
        if self._repeats:
            were = "repeat was" if self._repeats == 1 else "repeats were"
            remarks.append(f"{self._repeats} {were} counted once")
        if not (self.chords or self.problems):
            raise UnreadableError(". ".join(["has no chord symbols in it", *remarks]))
        title = _tidied(self.title) or _tidied(name) or "Imported chords"
        return Imported(title, tuple(self.chords), tuple(self.problems), tuple(remarks))

    def _doubt_german_bs(self) -> None:
        if self._has_h:
            cause = "H is used too, so this B may be the German name of B flat"
            self._doubt(self._plain_bs, cause, "Write Bb for B flat, or H for B.")

    def _doubt_capital_ms(self) -> None:
        if self._m_is_clear:
            return
        if self._is_shouted:
            cause = "the chords are in capitals, so this M may mean minor or major"
            self._doubt(self._capital_ms, cause, "Write MIN or MAJ.")
        else:
            for text in self._capital_ms:
                self.remark("A capital M was read as major", text)

    def _doubt(self, entries: _Doubtful, cause: str, suggestion: str) -> None:
        for text, (place, chord) in entries.items():
            self.chords.pop(chord, None)
            self.problems.append(Problem(place, text, cause, suggestion))


def _with_examples(sentence: str, examples: dict[str, None]) -> str:
    if not examples:
        return sentence
    shown = ", ".join(quoted(example) for example in list(examples)[:_MOST_EXAMPLES])
    more = len(examples) - _MOST_EXAMPLES
    return f"{sentence}: {shown}" + (f" and {more} more" if more > 0 else "")


def _tidied(title: str) -> str:
    return "".join(filter(str.isprintable, " ".join(title.split())[:_LONGEST_TITLE])).strip()
