"""Someone trying one step of a lesson: which of its keys they have found. Nothing is marked."""

from woodshed.lessons.teaching import TeachingStep
from woodshed.practice.basics import key_named
from woodshed.theory.notes import everyday_names
from woodshed.theory.voicing import Placed


class StepTry:
    """The keys are found in any order, and in any octave. Those on the way there are counted."""

    def __init__(self, step: TeachingStep) -> None:
        self.step = step
        self.stray: int | None = None  # the latest key, if it was not one of them
        self.counted: dict[int, int] = {}  # by key
        self._pressed: set[int] = set()
        self._strays = 0

    @property
    def marked(self) -> tuple[Placed, ...]:
        """The keys that are named from the first. An example would get in the way of counting."""
        start = self.step.start
        if self.step.figures and self.step.find != self.step.shown:  # it is read from the staff
            return ()
        return (start,) if start and start not in self.step.shown else self.step.shown

    @property
    def found(self) -> list[Placed]:
        return [placed for placed in self.step.find if placed.midi % 12 in self._pressed]

    @property
    def is_done(self) -> bool:
        return len(self.found) == len(self.step.find)

    @property
    def pointed_out(self) -> list[Placed]:
        """After two stray keys, those that are left are shown."""
        return [n for n in self.step.find if self._strays >= 2 and n not in self.found]

    @property
    def remark(self) -> str:
        step = self.step
        if self.is_done:
            *others, last = (placed.note.pretty for placed in step.find)
            return f"Yes: {', '.join(others)}{' and ' * bool(others)}{last}."
        if self.stray is None:
            return step.ask
        # Sharps and flats may not have been taught yet.
        has_signs = any(placed.note.accidental for placed in (*step.shown, *step.find))
        is_nameless = everyday_names(self.stray % 12)[0].accidental and not has_signs
        return f"That is {'a black key' if is_nameless else key_named(self.stray % 12)}. {step.ask}"

    def press(self, key: int) -> None:
        if self.is_done:
            return
        self.stray = None
        if any(placed.midi % 12 == key % 12 for placed in self.step.find):
            self._pressed.add(key % 12)
        elif count := self._count_at(key):
            self.counted[key] = count
        elif not self.step.start or key % 12 != self.step.start.midi % 12:
            self.stray, self._strays = key, self._strays + 1

    def _count_at(self, key: int) -> int:
        """0 unless it lies between the start and a key to find."""
        start = self.step.start
        if not start or not start.midi < key < max(placed.midi for placed in self.step.find):
            return 0
        if not self.step.counts_letters:
            return key - start.midi
        whites = [k for k in range(start.midi, key + 1) if not everyday_names(k % 12)[0].accidental]
        return len(whites) if key in whites else 0
