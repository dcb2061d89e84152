"""Gathers the chords, problems and remarks of one import, and holds it to the limits."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.importing.conventions import Conventions
from woodshed.lessons.importing.imported import Imported, Problem, UnreadableError
from woodshed.lessons.importing.numbers import numbered_chord
from woodshed.lessons.importing.tunes.found import FoundTune
from woodshed.lessons.importing.words import bare, is_prose, note_in
from woodshed.lessons.lesson import MOST_CHORDS
from woodshed.theory.chord import Chord
from woodshed.theory.keys import Key
from woodshed.theory.notes import Note
from woodshed.theory.symbols import SymbolError, parse_symbol

MOST_ENTRIES = 100_000
MOST_PROBLEMS = 500
NOT_A_CHORD = "Write chords such as Cm7, or remove it."
MAYBE_CHORDS = "These may hold chords, and were passed over"
_MOST_EXAMPLES = 5
_MOST_DOUBTS = 50
LONGEST_TITLE = 80
_LOST_SIGN = re.compile(r"(?:\b[A-H]|\d)\?")
_READINGS = {
    ("written_in", "german"): "B was read as B flat, and H as B, as in German",
    ("written_in", "fixed-do"): "Do was read as C, Re as D, and so on",
    ("small_letters", "minor"): "Small letters were read as minor chords",
    ("seven_plus", "major-seventh"): "7+ was read as a major seventh",
    ("seven_plus", "sharp-five"): "7+ was read as a seventh with a sharp fifth",
    ("minus_nine", "added"): "A type such as -9 was read as the (9) that it was made from",
    ("capital_m", "minor"): "A capital M was read as minor",
}


class TooManyProblemsError(Exception):
    """An early end to the reading. What was found until then is still reported."""


class Findings:
    """The chords, problems and remarks that a reader has gathered so far."""

    def __init__(self, conventions: Conventions | None = None) -> None:
        self.conventions = conventions or Conventions()
        self.title = ""
        self.chords: dict[Chord, None] = {}
        self.problems: list[Problem] = []
        self.key: Key | None = None
        self.has_lyrics = False
        self.sounding: Callable[[Chord], Chord] = lambda chord: chord  # of one as written
        # What the conventions are worked out from. Each symbol has its first place.
        self.symbols: dict[str, str] = {}
        self.counts: Counter[str] = Counter()
        self.numbers: dict[str, str] = {}
        self.negatives: dict[str, str] = {}  # such as C-9, from a type that is only a number
        self.key_name = ""
        self.has_spellings = False
        # The form is read last, and once. It is given the title for a tune that has none.
        self.read_form: Callable[[str], Iterable[FoundTune]] = lambda _: []
        self.lines_of_form: set[str] = set()  # the places that have only bars or directions
        self.is_score = False
        self.has_only_tunes = False  # its format has no chords but those of its tunes
        self._last: Chord | None = None
        self._repeats = 0
        self._entries = 0
        self._remarks: dict[str, dict[str, None]] = {}
        for (name, value), sentence in _READINGS.items():
            if getattr(self.conventions, name) == value:
                self.remark(sentence)

    def count(self, entries: int) -> None:
        """Repeats cost time too, so the limit on chords is not enough."""
        self._entries += entries
        if self._entries > MOST_ENTRIES:
            raise UnreadableError(
                f"has more than {MOST_ENTRIES:,} entries, and a lesson holds at most "
                f"{MOST_CHORDS:,} chords: split it up"
            )

    def add(self, chord: Chord) -> None:
        self._last, chord = chord, self.sounding(chord)
        self._repeats += chord in self.chords
        self.chords[chord] = None
        if len(self.chords) > MOST_CHORDS:
            raise UnreadableError(f"has more than the limit of {MOST_CHORDS:,} chords: split it up")

    def chord_in(self, text: str) -> Chord | None:
        return self.conventions.chord_in(text)

    def note_in(self, text: str) -> Note | None:
        return note_in(text, self.conventions.written_in or "english")

    def parse(self, place: str, text: str) -> Chord | None:
        """The chord of a symbol, not yet added. If there is none, a problem says why."""
        try:
            chord = parse_symbol(self.conventions.english(text))
        except SymbolError as error:
            if is_prose(text) and not re.match("[A-H]", text):
                self.problem(place, text, "it is not a chord", NOT_A_CHORD)
            else:
                self.refuse(place, text, error)
            return None
        self.notice(place, text)
        return chord

    def read(self, place: str, text: str) -> None:
        if text.startswith("/") and self._last and (bass := self.note_in(text[1:])):
            self.add(replace(self._last, bass=None if bass == self._last.root else bass))
        elif chord := self.parse(place, text):
            self.add(chord)

    def read_number(self, place: str, text: str) -> None:
        if not self.key:
            if not any("needs a key" in problem.cause for problem in self.problems):
                advice = "Put a line such as Key: G above it, or {key: G} in ChordPro."
                self.problem(place, text, "a number or a numeral needs a key", advice)
            return
        try:
            chord = numbered_chord(text, self.key, self.conventions.numeral_six)
        except WoodshedError as error:
            cause = error.reason if isinstance(error, SymbolError) else str(error).rstrip(".?")
            self.problem(place, text, cause, "Write it as in 6m, 5/7 or V7.")
            return
        self.remark("Numbers and numerals were read in the key of", str(self.key))
        self.add(chord)

    def notice(self, place: str, text: str) -> None:
        """Keeps a symbol as a sign of the file's conventions."""
        self.symbols.setdefault(symbol := bare(text), place)
        self.counts[symbol] += 1

    def set_key(self, text: str) -> None:
        words = re.sub(r"[\[\]*()]", " ", text[:40]).split()
        name = self.key_name = bare(words[0].rstrip(",.")) if words else ""
        # A key is never diminished, so Do is C. A small letter is minor, as in d-Moll.
        names = self.conventions.written_in if name[:2].lower() != "do" else "fixed-do"
        chord = Conventions(names, "minor").chord_in(name)
        quality = "".join(words[1:2]).lower()
        if chord and chord.type.suffix in ("", "m"):
            is_minor = chord.type.suffix == "m" or quality.startswith(("min", "men", "moll"))
            self.key = Key(chord.root, is_minor and not quality.startswith(("ma", "dur")))

    def refuse(self, place: str, text: str, error: SymbolError) -> None:
        advice = f"Did you mean {error.suggestion}?" if error.suggestion else NOT_A_CHORD
        self.problem(place, text, error.reason, advice)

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

    def withdraw(self, sentence: str, is_untrue_of: Callable[[str], bool]) -> None:
        """Takes examples out of a remark, and the remark too if none is left."""
        if left := [text for text in self._remarks.get(sentence, ()) if not is_untrue_of(text)]:
            self._remarks[sentence] = dict.fromkeys(left)
        else:
            self._remarks.pop(sentence, None)

    def heading(self, text: str) -> None:
        """Words above the chords. The first are the title."""
        if self.title:
            self.remark("Headings were passed over", text)
        else:
            self.title = text
            self.remark("Taken as the title", text)

    def result(self, name: str) -> Imported:
        remarks = [_with_examples(*remark) for remark in self._remarks.items()]
        if self._repeats:
            were = "repeat was" if self._repeats == 1 else "repeats were"
            remarks.append(f"{self._repeats} {were} counted once")
        if not (self.chords or self.problems):
            raise UnreadableError(". ".join(["has no chord symbols in it", *remarks]))
        title = tidied(self.title) or tidied(name) or "Imported chords"
        return Imported(title, tuple(self.chords), tuple(self.problems), tuple(remarks))


def _with_examples(sentence: str, examples: dict[str, None]) -> str:
    if not examples:
        return sentence
    most = _MOST_DOUBTS if sentence == MAYBE_CHORDS else _MOST_EXAMPLES
    shown = ", ".join(quoted(example) for example in list(examples)[:most])
    more = len(examples) - most
    return f"{sentence}: {shown}" + (f" and {more} more" if more > 0 else "")


def tidied(title: str) -> str:
    return "".join(filter(str.isprintable, " ".join(title.split())[:LONGEST_TITLE])).strip()
