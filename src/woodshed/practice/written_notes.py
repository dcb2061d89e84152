"""The notes of a written answer so far, whether they were named or put on the staff."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from woodshed.notation.staff import as_shown
from woodshed.theory.display import current_display
from woodshed.theory.keys import under_signature
from woodshed.theory.notes import LETTERS, Note
from woodshed.theory.voicing import Placed, rising, stack

MOST_NOTES = 9


@dataclass(frozen=True, slots=True)
class WrittenNotes:
    """Named notes are stacked upwards. Once the staff is tapped, each stays where it stands."""

    given: tuple[Note, ...] = ()  # on the staff from the start, and no part of the answer
    named: tuple[Note, ...] = ()
    placed: tuple[Placed, ...] | None = None  # at written pitch, and the latest last

    @property
    def notes(self) -> tuple[Note, ...]:
        """At concert pitch. On the staff, the lowest comes first."""
        if self.placed is None:
            return self.named
        rising_notes = sorted(self.placed, key=lambda each: each.staff_step)
        return tuple(each.note.as_sounding(current_display()) for each in rising_notes)

    @property
    def on_the_staff(self) -> tuple[Placed, ...]:
        """At written pitch, with the given notes first."""
        if self.placed is not None:
            return (*self._stacked(self.given), *self.placed)
        return self._stacked((*self.given, *self.named))

    @property
    def latest_key(self) -> int:
        """The MIDI key that the latest note sounds, near where it is written."""
        latest = self.placed[-1] if self.placed else self._shown(self.named[-1])
        moved = latest.note.as_sounding(current_display()).semitones - latest.note.semitones
        return latest.midi + (moved + 6) % 12 - 6

    def with_names(self, notes: tuple[Note, ...]) -> "WrittenNotes":
        return WrittenNotes(self.given, notes[:MOST_NOTES])

    def with_note(self, note: Note) -> "WrittenNotes":
        if not self.placed:
            return self.with_names((*self.notes, note))
        top = max(self.placed, key=lambda each: each.staff_step)
        return self._with((*self.placed, *rising([note.as_written()], top)))

    def altered(self, change: Callable[[Note], Note]) -> "WrittenNotes":
        """The latest note."""
        if not self.placed:
            return self.with_names((*self.notes[:-1], *map(change, self.notes[-1:])))
        *others, latest = self.placed
        note = change(latest.note.as_sounding(current_display())).as_written()
        nearest = (Placed(note, latest.octave + octaves) for octaves in (0, -1, 1))
        return self._with((*others, min(nearest, key=lambda each: abs(each.midi - latest.midi))))

    def without_the_latest(self) -> "WrittenNotes":
        return self._with(self.placed[:-1]) if self.placed else self.with_names(self.notes[:-1])

    def tapped(self, staff_step: int, sharps: int) -> "WrittenNotes":
        """Puts a note on that line or space, or takes away the one that is there."""
        own = self._own
        if others := [each for each in own if each.staff_step == staff_step]:
            return self._with(tuple(each for each in own if each not in others))
        return self._with((*own, _at(staff_step, sharps)))

    def dragged(self, start: int, end: int, sharps: int) -> "WrittenNotes":
        """Moves the note at one step to another. With none there, it is a tap where it ends."""
        others = tuple(each for each in self._own if each.staff_step not in (start, end))
        put_back = [each for each in self._own if each.staff_step == start == end]
        return self._with((*others, *(put_back or [_at(end, sharps)])))

    @property
    def _own(self) -> tuple[Placed, ...]:
        if self.placed is not None:
            return self.placed
        return tuple(dict.fromkeys(map(self._shown, self.named)))

    def _shown(self, note: Note) -> Placed:
        return next(each for each in self.on_the_staff if each.note == note.as_written())

    def _with(self, placed: tuple[Placed, ...]) -> "WrittenNotes":
        return replace(self, named=(), placed=placed[:MOST_NOTES])

    @staticmethod
    def _stacked(notes: tuple[Note, ...]) -> tuple[Placed, ...]:
        return as_shown(stack(tuple(dict.fromkeys(notes)))) if notes else ()


def _at(staff_step: int, sharps: int) -> Placed:
    octave, letter = divmod(staff_step, 7)
    return Placed(under_signature(LETTERS[letter], sharps), octave)
