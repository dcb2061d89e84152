"""A lesson being edited: its file's fields, changed as little as each edit allows."""

import re
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from woodshed.lessons.lesson import Lesson, LessonError, chord_grid
from woodshed.lessons.lesson_file import chords_from, lesson_from, roots_from, tune_from
from woodshed.lessons.theory_file import figures_in, keys_from
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.in_a_key import figure_words, parse_progression
from woodshed.theory.keys import Key, NumeralError, parse_key
from woodshed.theory.numerals import as_added_note, as_figured_bass, parse_numeral
from woodshed.theory.own_types import OwnTypes


class Draft:
    """The fields of a lesson file, which every edit leaves with chords that read."""

    def __init__(self, fields: dict[str, Any] | None = None) -> None:
        self.fields: dict[str, Any] = deepcopy(fields or {})

    @property
    def chords(self) -> tuple[Chord, ...]:
        return chords_from(self.fields)

    @property
    def key(self) -> Key | None:
        return parse_key(self.fields["key"]) if "key" in self.fields else None

    @property
    def own_types(self) -> OwnTypes:
        return OwnTypes(self.fields.get("own_types"))

    def lesson(self) -> Lesson:
        """Raises if it is not yet one that could be saved."""
        return lesson_from(self.fields)

    def get(self, name: str, section: str | None = None) -> Any:
        return (self.fields.get(section, {}) if section else self.fields).get(name)

    def set(self, name: str, value: Any, section: str | None = None) -> None:
        """Nothing, as None or an empty value, is left out of the file."""
        if section:
            self.set(section, _with(self.fields.get(section, {}), name, value))
        else:
            self._change(**{name: value})

    def add(self, chords: Iterable[Chord]) -> None:
        held = frozenset(self.chords)
        new = [chord.symbol for chord in dict.fromkeys(chords) if chord not in held]
        self._change(chords=[*self._list("chords"), *new])

    def remove(self, chords: Iterable[Chord]) -> None:
        """From whichever sources give them. A type that loses a root is listed chord by chord."""
        gone, own, key = frozenset(chords), self.own_types, self.key
        if (tune := tune_from(self.fields)) and gone.intersection(tune.chords):
            raise LessonError("That chord is in the tune: take it out in the Tune tab")
        listed = [text for text in self._list("chords") if own.parse_symbol(str(text)) not in gone]
        numerals = [n for n in self._list("numerals") if key and parse_numeral(n, key) not in gone]
        keys = keys_from(self.fields)
        figures = []
        for text in self._list("figures"):
            kept = [each for each in figures_in(str(text), keys) if each.plain not in gone]
            figures += [text] if kept == figures_in(str(text), keys) else [f.symbol for f in kept]
        types = []
        for name in self._list("types"):
            row = chord_grid([own.parse_type(str(name))], roots_from(self.fields))
            if gone.isdisjoint(row):
                types.append(name)
            else:
                known = frozenset(map(str, listed))
                listed += [c.symbol for c in row if c not in gone and c.symbol not in known]
        roots = self.get("roots") if types else None
        before = self.fields
        self._change(types=types, roots=roots, chords=listed, numerals=numerals, figures=figures)
        # With its last figure gone, a lesson that lists keys has their chords instead.
        has_lost_its_figures = (
            before.get("figures") and not figures and not self.get("progressions")
        )
        if not has_lost_its_figures and gone.intersection(self.chords):
            self.fields = before
            raise LessonError("That chord is in a progression, or is a key's: see the Key tab")

    def toggle(self, chords: Iterable[Chord]) -> None:
        """Adds them, unless they are all there already."""
        chords = list(chords)
        (self.remove if frozenset(chords) <= frozenset(self.chords) else self.add)(chords)

    def toggle_type(self, chord_type: ChordType) -> None:
        if held := [chord for chord in self.chords if chord.type == chord_type]:
            self.remove(held)
        else:
            self._change(types=[*self._list("types"), chord_type.suffix or chord_type.name])

    def toggle_numeral(self, numeral: str) -> None:
        key = self.key
        assert key
        if (chord := parse_numeral(numeral, key)) in self.chords:
            self.remove([chord])
        else:
            self._change(numerals=[*self._list("numerals"), numeral])

    def toggle_in(self, name: str, text: str) -> None:
        """One of its "figures", "keys" or "progressions", however it is written there."""
        listed, wanted = self._list(name), self._meaning(name, text)
        kept = [each for each in listed if self._meaning(name, str(each)) != wanted]
        self._change(**{name: kept if kept != listed else [*listed, text]})

    def add_to(self, name: str, texts: Iterable[str]) -> None:
        """All of them, or none."""
        held = {self._meaning(name, str(each)) for each in self._list(name)}
        new = {self._meaning(name, text): text for text in texts}
        new = {meaning: text for meaning, text in new.items() if meaning not in held}
        self._change(**{name: [*self._list(name), *new.values()]})

    def _meaning(self, name: str, text: str) -> object:
        if name == "keys":
            return parse_key(text)
        keys = keys_from(self.fields)
        if name == "figures":
            return tuple(figures_in(text, keys))
        return parse_progression(text, bool(keys) and keys[0].minor)

    def set_key(self, key: Key | None) -> None:
        """Numerals and figures move to the new key. With no key, numerals' chords stay."""
        old = self.key
        if key is None and old:
            kept = [parse_numeral(numeral, old) for numeral in self._list("numerals")]
            self._change(key=None, numerals=None)
            self.add(kept)
        elif key:
            self._change(key=str(key))

    def add_own_type(self, name: str, degrees: str) -> None:
        (own,) = OwnTypes({name: degrees}).types
        table = self.fields.get("own_types", {}) | {own.name: list(map(str, own.degrees))}
        types = [*(text for text in self._list("types") if text != own.name), own.name]
        self._change(own_types=table, types=types)

    def set_tune(self, text: str, with_its_chords: bool = False) -> None:
        """`with_its_chords` drops a list of chords that only repeats the old tune's."""
        old, own = tune_from(self.fields), self.own_types
        listed = self._list("chords")
        if with_its_chords and old and {own.parse_symbol(str(c)) for c in listed} == {*old.chords}:
            listed = []
        self._change(tune=text if text.strip() else None, chords=listed)

    @property
    def steps(self) -> list[dict[str, Any]]:
        """As they are typed. They are checked when the lesson is saved."""
        return self._list("steps")

    def add_step(self) -> None:
        self._change(steps=[*self.steps, {}])

    def remove_step(self, index: int) -> None:
        self._change(steps=[step for n, step in enumerate(self.steps) if n != index])

    def set_in_step(self, index: int, name: str, value: str) -> None:
        steps = enumerate(self.steps)
        self._change(steps=[_with(step, name, value) if n == index else step for n, step in steps])

    def _list(self, name: str) -> list[Any]:
        return list(self.fields.get(name, []))

    def _change(self, **changes: Any) -> None:
        fields = self.fields
        for name, value in changes.items():
            fields = _with(fields, name, value)
        chords_from(fields)  # an edit that would break the lesson is refused, and changes nothing
        self.fields = fields


@dataclass(frozen=True, slots=True)
class TwoReadings:
    """A numeral such as I6: C6 on a lead sheet, and C/E in a harmony textbook."""

    numeral: str
    added: Chord
    inverted: Chord


def add_numerals(draft: Draft, typed: str) -> None:
    """All of them, or none. One that can only be figured bass, such as V43, adds its inversion."""
    key, numerals, inversions = draft.key, [], []
    assert key
    for numeral in typed.replace(",", " ").replace("–", " ").split():
        try:
            parse_numeral(numeral, key)
            numerals.append(numeral)
        except NumeralError:
            if not (inverted := as_figured_bass(numeral, key)):
                raise
            inversions.append(inverted)
    draft.set("numerals", list(dict.fromkeys([*(draft.get("numerals") or ()), *numerals])))
    draft.add(inversions)


def figures_typed(typed: str) -> list[str]:
    """An "in C minor" goes for the figures since the last comma."""
    runs = (run.strip().partition(" in ") for run in re.split("[,;]", typed))
    return [word + within + key for figures, within, key in runs for word in figure_words(figures)]


def open_questions(draft: Draft) -> list[TwoReadings]:
    """Until one is settled, it has its lead-sheet meaning."""
    key = draft.key
    return [
        TwoReadings(numeral, parse_numeral(numeral, key), inverted)
        for numeral in draft.get("numerals") or ()
        if key and (inverted := as_figured_bass(numeral, key))
    ]


def settle(draft: Draft, question: TwoReadings, meant: Chord) -> None:
    numerals = [each for each in draft.get("numerals") or () if each != question.numeral]
    if meant == question.added:
        numerals.append(as_added_note(question.numeral))
    else:
        draft.add([meant])
    draft.set("numerals", list(dict.fromkeys(numerals)))


def _with(fields: dict[str, Any], name: str, value: Any) -> dict[str, Any]:
    if value is None or value in ("", [], {}):
        return {key: kept for key, kept in fields.items() if key != name}
    return fields | {name: value}
