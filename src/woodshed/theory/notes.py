"""Spelled notes: a letter and its accidental, with no octave."""

import re
from dataclasses import dataclass

from woodshed.errors import WoodshedError, quoted
from woodshed.theory.display import Display, current_display

LETTERS = "CDEFGAB"
MOST_ACCIDENTALS = 3
_NATURAL_PITCHES = dict(zip(LETTERS, (0, 2, 4, 5, 7, 9, 11), strict=True))
_ASCII_SIGNS = str.maketrans({"♭": "b", "♯": "#", "𝄫": "bb", "𝄪": "##", "×": "x", "\ufe0f": ""})
_IN_FIFTHS = "FCGDAEB"
_SYLLABLES = dict(zip(LETTERS, ("Do", "Re", "Mi", "Fa", "Sol", "La", "Si"), strict=True))
_TIMES = {"": 1, "double": 2, "triple": 3}

# For use inside longer patterns. An upper-case B is never a flat.
NOTE_PATTERN = (
    r"(?P<letter>[A-Ha-h])"
    r"(?:[ -]?(?i:(?P<times>double|triple)?[ -]?(?P<word>flat|sharp|natural))"
    r"|(?P<signs>b{1,3}|\#?x|x\#|\#{1,3}|♮))?"
)


class NoteError(WoodshedError):
    """Some text is not a note."""


@dataclass(frozen=True, slots=True)
class Note:
    """A letter and its accidental."""

    letter: str
    accidental: int = 0  # sharps count up, flats down

    def __str__(self) -> str:
        return self.letter + ascii_signs(self.accidental)

    @property
    def pretty(self) -> str:
        """As the current display shows it."""
        names, shown = current_display().names, self.as_written()
        if names == "german":
            return _german(shown)
        letter = _SYLLABLES[shown.letter] if names == "fixed-do" else shown.letter
        return letter + ("♯" if shown.accidental > 0 else "♭") * abs(shown.accidental)

    @property
    def pretty_letter(self) -> str:
        return Note(self.as_written().letter).as_sounding(current_display()).pretty

    def as_written(self) -> "Note":
        """This sounding note, as the current display's instrument reads it."""
        return self._up_fifths(current_display().fifths)

    def as_sounding(self, display: Display) -> "Note":
        """The opposite: this note, as written for the display's instrument, at concert pitch."""
        return self._up_fifths(-display.fifths)

    def _up_fifths(self, fifths: int) -> "Note":
        return note_at(fifths_from_c(self) + fifths)

    @property
    def semitones(self) -> int:
        """Above the C of its written octave, so C♭ is -1 and B♯ is 12."""
        return _NATURAL_PITCHES[self.letter] + self.accidental

    @property
    def pitch_class(self) -> int:
        return self.semitones % 12


def fifths_from_c(note: Note) -> int:
    """Its place on the line of fifths."""
    return _IN_FIFTHS.index(note.letter) - 1 + 7 * note.accidental


def note_at(place: int) -> Note:
    """On the line of fifths."""
    accidental, letter = divmod(place + 1, 7)
    return Note(_IN_FIFTHS[letter], accidental)


def _german(note: Note) -> str:
    letter = "H" if note.letter == "B" else note.letter
    if note.accidental >= 0:
        return letter + "is" * note.accidental
    if note == Note("B", -1):
        return "B"
    return letter + ("s" if letter in "AE" else "es") + "es" * (-note.accidental - 1)


def ascii_signs(accidental: int) -> str:
    return ("#" if accidental > 0 else "b") * abs(accidental)


def with_ascii_signs(text: str) -> str:
    return text.translate(_ASCII_SIGNS)


def note_from_match(match: re.Match[str]) -> Note:
    """The note that NOTE_PATTERN matched."""
    letter = match["letter"].upper().replace("H", "B")
    if match["word"]:
        direction = {"flat": -1, "sharp": 1, "natural": 0}[match["word"].lower()]
        return Note(letter, direction * _TIMES[(match["times"] or "").lower()])
    signs = match["signs"] or ""
    return Note(letter, signs.count("#") + 2 * signs.count("x") - signs.count("b"))


def parse_note(text: str) -> Note:
    match = re.fullmatch(NOTE_PATTERN, with_ascii_signs(text.strip()))
    if not match:
        raise NoteError(f"{quoted(text)} is not a note: write a letter from A to G, as in F# or Bb")
    return note_from_match(match)


def parse_notes(text: str) -> tuple[Note, ...]:
    return tuple(map(parse_note, note_words(text)))


def note_words(text: str) -> list[str]:
    """Text cut at spaces, commas and dashes. "B flat" and "B-flat" count as one word."""
    words = re.sub(r"[\s,;+–—-]+", " ", text).strip()
    return re.split(r"(?i) (?!double|triple|flat|sharp|natural)", words) if words else []


def spellings(pitch_class: int, most_accidentals: int = 2) -> tuple[Note, ...]:
    """The names of a pitch, plainest first, and sharps before flats."""
    names = (
        Note(letter, (pitch_class - natural + 6) % 12 - 6)
        for letter, natural in _NATURAL_PITCHES.items()
    )
    usable = (note for note in names if abs(note.accidental) <= most_accidentals)
    return tuple(sorted(usable, key=lambda note: (abs(note.accidental), -note.accidental)))


def everyday_names(pitch_class: int) -> tuple[Note, ...]:
    """A white key's name, or both names of a black key."""
    names = spellings(pitch_class, most_accidentals=1)
    return names if names[0].accidental else names[:1]


def names_shown(pitch_class: int) -> tuple[Note, ...]:
    """The notes of this pitch that the current display shows under everyday names."""
    written_pitch = spellings(pitch_class)[0].as_written().pitch_class
    return tuple(name.as_sounding(current_display()) for name in everyday_names(written_pitch))


def accidental_signs(notes: tuple[Note, ...]) -> int:
    return sum(abs(note.accidental) for note in notes)


def written(notes: tuple[Note, ...]) -> str:
    """Notes as running text: "D F♯ A"."""
    return " ".join(note.pretty for note in notes)
