"""Reads chord symbols as musicians type them.

music21's own reader is no use for this: it takes Bb7 for a B chord, and drops the b9 of C13b9.
"""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from woodshed.errors import WoodshedError, quoted
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES, ChordType, with_digits
from woodshed.theory.notes import NOTE_PATTERN, Note, note_from_match, with_ascii_signs
from woodshed.theory.spelling import SpellingError
from woodshed.theory.suffix_grammar import read_suffix
from woodshed.theory.suffix_tokens import SuffixError

LONGEST_SYMBOL = 80
_SHORTLIST = 20

_LOOK_ALIKES = str.maketrans(
    {
        sign: plain
        for plain, signs in {
            "^": "Δ△∆▵▲",
            "ø": "Ø∅⌀",
            "°": "º˚",
            "-": "‐‑–—−⁻",
            "/": "⁄∕",
            "": "\ufeff\u200b",
        }.items()
        for sign in signs
    }
)
_ROOT = re.compile(NOTE_PATTERN)
_BASS = re.compile(rf"(?:\s*/\s*|\s+(?i:over)\s+){NOTE_PATTERN}$")
# A hyphen after a whole word, or before one, joins words. Elsewhere it means minor or flat.
_WORD_HYPHEN = re.compile(
    r"(?i)(?:(?<=[a-z]{4})|(?<=add)|(?<=sus))-|-(?=[a-z]{5}|flat|half|six|nine|aug|dim|dom)"
    r"|(?<=\d)-(?=add|sus|no\b|alt)|(?<=min)-(?=maj)"
)
# BB7, B b7, and German's Fis and Es.
_ODD_ACCIDENTAL = re.compile(r"(?P<sharp>\s+#|is)|B|\s+b|e?s(?![uh])")
_OTHER_NAMES = {
    "Neapolitan": ("N", "Neapolitan 6"),
    "Italian": ("It", "It6", "Italian 6", "Italian augmented 6"),
    "French": ("Fr", "Fr6", "French 6", "French augmented 6"),
    "German": ("Ger", "Ger6", "Gr+6", "German 6", "German augmented 6"),
    "major": ("major triad",),
    "minor": ("minor triad",),
    "diminished": ("diminished triad",),
    "augmented": ("augmented triad",),
    "diminished-seventh": ("fully diminished", "fully diminished 7"),
    "diminished-minor-ninth": ("ob9", "dimb9"),  # music21's abbreviations
    "dominant-seventh": ("major minor 7",),
    "power": ("power chord",),
}


class SymbolError(WoodshedError):
    def __init__(self, text: str, reason: str, suggestion: str) -> None:
        super().__init__(f"Cannot read {quoted(text)}: {reason}. Did you mean {suggestion}?")
        self.suggestion = suggestion


@lru_cache(maxsize=4096)
def parse_symbol(text: str) -> Chord:
    if len(text.strip()) > LONGEST_SYMBOL:
        raise SymbolError(text, f"a symbol has at most {LONGEST_SYMBOL} characters", "C")
    rest = _plain(text)
    if wrapped := re.fullmatch(r"\(([A-H].*)\)|(.*) (?i:chord)", rest):
        rest = wrapped[1] or wrapped[2]
    bass = None
    if bass_match := _BASS.search(rest):
        bass, rest = note_from_match(bass_match), rest[: bass_match.start()]
    root_match = _ROOT.match(rest)
    if not root_match:
        suggestion = Chord(Note("C"), _nearest_type(rest[1:]), bass).symbol
        raise SymbolError(text, "a symbol starts with a note from A to G", suggestion)
    root, suffix = note_from_match(root_match), rest[root_match.end() :]
    if (odd := _ODD_ACCIDENTAL.match(suffix)) and not root.accidental:
        root = Note(root.letter, 1 if odd["sharp"] else -1)
        meant = _nearest_chord(root, suffix[odd.end() :], bass)
        raise SymbolError(
            text, "write a flat or sharp as b or #, right after its letter", meant.symbol
        )
    try:
        return Chord(root, _read_type(suffix), bass)
    except (SuffixError, SpellingError) as error:
        raise SymbolError(text, str(error), _nearest_chord(root, suffix, bass).symbol) from None


def parse_type(text: str) -> ChordType:
    """A suffix or a type's name, with no root."""
    suffix = _plain(text[:LONGEST_SYMBOL])
    try:
        if len(text) > LONGEST_SYMBOL:
            raise SuffixError(f"a type has at most {LONGEST_SYMBOL} characters")
        return _read_type(suffix)
    except SuffixError as error:
        raise SymbolError(text, str(error), _nearest_type(suffix).suffix or "major") from None


def _plain(text: str) -> str:
    # NFKC turns superscripts and full-width signs into plain ones.
    plain = unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES))
    return " ".join(with_ascii_signs(plain).split())


def _name_key(name: str) -> str:
    return " ".join(with_digits(_WORD_HYPHEN.sub(" ", name)).lower().split())


_BY_NAME = {
    _name_key(name): chord_type
    for chord_type in CHORD_TYPES
    for name in (
        chord_type.name.replace("-", " "),
        chord_type.name,
        *_OTHER_NAMES.get(chord_type.name, ()),
        *([chord_type.suffix] if chord_type.takes_key else []),
    )
}
_BY_FORM = {
    form.lower(): chord_type
    for chord_type in CHORD_TYPES
    for form in (
        re.sub(r"[()]", "", chord_type.suffix),
        re.sub(r"^m(?!aj)", "min", chord_type.suffix).replace("+", "aug"),
        chord_type.spoken.replace(" ", ""),
        chord_type.name.replace("-", ""),
    )
}


def _read_type(suffix: str) -> ChordType:
    if named := _BY_NAME.get(_name_key(suffix)):
        return named
    return read_suffix(with_digits(_WORD_HYPHEN.sub(" ", suffix))).chord_type()


def _nearest_chord(root: Note, suffix: str, bass: Note | None) -> Chord:
    chord_type = _nearest_type(suffix.split("/")[0] if re.search(r"/\D|/$", suffix) else suffix)
    try:
        return Chord(root, chord_type, bass)
    except SpellingError:
        return Chord(Note(root.letter), chord_type, bass)


def _nearest_type(suffix: str) -> ChordType:
    try:
        return _read_type(suffix)
    except SuffixError:
        pass
    typed = re.sub(r"[\s()\[\],]", "", suffix.lower())
    typed = re.sub(r"^(m|min|mi|-)\+7", "mmaj7", typed)
    typed = re.sub(r"^0", "dim", typed)
    typed = re.sub(r"^(\+|aug(mented)?)(6|sixth)$", "ger+6", typed)

    matcher = SequenceMatcher(b=typed)

    def likeness(form: str, in_order: bool = False) -> float:
        # Letters in common count as well as their order, so that a swapped pair is near.
        matcher.set_seq1(form)
        return matcher.quick_ratio() + (matcher.ratio() if in_order else 0)

    shortlist = sorted(_BY_FORM, key=likeness, reverse=True)[:_SHORTLIST]
    nearest = max(shortlist, key=lambda form: likeness(form, in_order=True))
    return _BY_FORM[nearest] if likeness(nearest, in_order=True) > 1.15 else CHORD_TYPES[0]
