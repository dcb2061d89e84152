"""Reads notes and symbols as the current display shows them: German, fixed do or transposed."""

import re
from contextlib import suppress
from functools import lru_cache

from woodshed.errors import WoodshedError, quoted
from woodshed.theory.chord import Chord
from woodshed.theory.display import Display, current_display, shown_as
from woodshed.theory.notes import (
    LETTERS,
    MOST_ACCIDENTALS,
    Note,
    NoteError,
    parse_note,
    with_ascii_signs,
)
from woodshed.theory.own_types import OwnTypes


def typed_note(word: str) -> Note:
    named = _names(current_display()).get(with_ascii_signs(word.strip()).casefold())
    return named or parse_note(word).as_sounding()


def typed_notes(text: str) -> tuple[Note, ...]:
    """Set apart by spaces or commas, or run together: "CEbG"."""
    joined = re.sub(r"(?i)\s+(?=double|triple|flat|sharp|natural)", "-", text)
    notes: list[Note] = []
    for word in re.findall(r"[^\s,;]+", joined):
        try:
            notes.append(typed_note(word))
        except NoteError as error:
            try:
                notes += map(typed_note, _run_together(word))
            except NoteError:
                if re.fullmatch("[a-h#]+", word):
                    raise NoteError(f"Put spaces in {quoted(word)}: b may be a flat") from None
                raise error from None
    return tuple(notes)


def typed_symbol(text: str, own: OwnTypes) -> Chord:
    display, text = current_display(), with_ascii_signs(text.strip())
    if display.names != "english":
        head, _, last = text.rpartition("/")
        with suppress(NoteError):
            text = f"{head}/{typed_note(last).as_written()}" if head else text
        # The longest name first, but As is not the root of Asus4.
        for name, note in sorted(_names(display).items(), key=lambda item: -len(item[0])):
            if re.match(f"{re.escape(name)}(?!b)", text.casefold()):  # Bb is English, not B♭♭
                with suppress(WoodshedError):
                    return _sounding(own.parse_symbol(f"{note.as_written()}{text[len(name) :]}"))
    return _sounding(own.parse_symbol(text))


def _run_together(word: str) -> list[str]:
    """Each capital starts a note. With none, each letter does, if none could be a flat."""
    if word.islower() and "b" not in word[1:]:
        return re.split("(?<=.)(?=[a-h])", word)
    return re.split("(?<=.)(?=[A-Z])", word)


def _sounding(written: Chord) -> Chord:
    bass = written.bass.as_sounding() if written.bass else None
    return Chord(written.tonic.as_sounding(), written.type, bass)


@lru_cache(maxsize=16)
def _names(display: Display) -> dict[str, Note]:
    accidentals = range(-MOST_ACCIDENTALS - 1, MOST_ACCIDENTALS + 2)
    with shown_as(display):
        notes = (Note(letter, n).as_sounding() for letter in LETTERS for n in accidentals)
        return {with_ascii_signs(note.pretty).casefold(): note for note in notes}
