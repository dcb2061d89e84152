"""Turns one MusicXML <harmony> into a chord."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from xml.etree.ElementTree import Element

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.importing.words import type_in
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES, ChordType, listed_type
from woodshed.theory.degrees import Degree
from woodshed.theory.notes import LETTERS, MOST_ACCIDENTALS, Note
from woodshed.theory.suffix_grammar import read_suffix

# The table of types has MusicXML's names, but for these.
_KINDS = {chord_type.name.lower(): chord_type for chord_type in CHORD_TYPES}
_KINDS |= {
    "dominant": _KINDS["dominant-seventh"],
    "half-diminished": _KINDS["half-diminished-seventh"],
    "major-minor": _KINDS["minor-major-seventh"],
    "minor-major": _KINDS["minor-major-seventh"],
}
_NEAREST_TRIED = 12


class HarmonyError(WoodshedError):
    """The message is a clause."""


def chord_of(harmony: Element) -> Chord:
    kinds = harmony.findall("kind")
    if harmony.find("root") is None:
        raise HarmonyError("it is a numeral, or has no root")
    if len(kinds) != 1:
        raise HarmonyError("it is one chord stacked on another" if kinds else "it has no kind")
    chord = Chord(_note(harmony, "root"), _type(harmony, kinds[0]))
    if harmony.find("bass") is not None:
        return replace(chord, bass=_note(harmony, "bass"))
    if inversion := _number(harmony, "inversion"):
        if not 0 < inversion < len(chord.notes):
            raise HarmonyError(f"{chord.symbol} has no inversion {inversion}")
        return replace(chord, bass=chord.notes[inversion])
    return chord


def is_blank(harmony: Element) -> bool:
    """The kind "other" is made of its degrees alone, so with none, and no text, it has no notes."""
    kinds = [((kind.text or "").strip(), kind.get("text", "")) for kind in harmony.findall("kind")]
    return kinds == [("other", "")] and harmony.find("degree") is None


def is_rootless(harmony: Element) -> bool:
    changes = harmony.findall("degree")
    return any((_action(c), _number(c, "degree-value")) == ("subtract", 1) for c in changes)


def _note(harmony: Element, role: str) -> Note:
    letter = harmony.findtext(f"{role}/{role}-step", "").strip().upper()
    accidental = _number(harmony, f"{role}/{role}-alter")
    if letter not in tuple(LETTERS) or abs(accidental) > MOST_ACCIDENTALS:
        raise HarmonyError(f"its {role} is not a note")
    return Note(letter, accidental)


def _number(parent: Element, path: str) -> int:
    text = parent.findtext(path, "").strip() or "0"
    with suppress(ValueError):
        if float(text).is_integer() and abs(float(text)) < 100:
            return int(float(text))
    raise HarmonyError(f"its {path.rpartition('/')[2]} cannot be {quoted(text)}")


def _type(harmony: Element, kind: Element) -> ChordType:
    name, text = (kind.text or "").strip().lower(), kind.get("text", "").strip()
    changes = harmony.findall("degree")
    printed = type_in(text) if text and kind.get("use-symbols") != "yes" else None
    base = _KINDS.get(name)
    if name == "other" and changes and not printed:
        return _type_of(_changed({Degree(1)}, changes), None)
    if not (base := base or (printed if name == "other" else None)):
        raise HarmonyError(f"its kind, {quoted(text or name)}, does not say which notes it has")
    if changes:
        if base.takes_key:
            raise HarmonyError(f"a {base.spoken} cannot have its degrees changed")
        # Programs fill out "alt" with tensions of their own choosing.
        if printed and printed.suffix == "7alt":
            return printed
        return _type_of(_changed(set(base.degrees), changes), base)
    # Some programs keep only the nearest kind, and leave the rest to the printed text.
    if not printed or printed == base or base.takes_key:
        return base
    if set(printed.degrees) > set(base.degrees) or printed.suffix.startswith(base.suffix or "?"):
        return printed
    raise HarmonyError(f"it is printed as {printed.spoken}, but stored as {base.spoken}")


def _changed(degrees: set[Degree], changes: list[Element]) -> frozenset[Degree]:
    # Subtractions go first, so that one cannot take away what was added in its place.
    for change in sorted(changes, key=lambda change: _action(change) != "subtract"):
        number, alter = _number(change, "degree-value"), _number(change, "degree-alter")
        held = sorted(degree for degree in degrees if degree.number == number)
        action = _action(change)
        if not 1 <= number <= 13 or action not in ("add", "alter", "subtract"):
            raise HarmonyError(f"a degree cannot be {quoted(f'{action} {number}')}")
        if action == "subtract":
            degrees -= set(held) - {Degree(1)}  # a rootless voicing is still of that chord
        elif action == "alter" and held:
            # Flattening the fifth of a half-diminished chord only says again that it is flat.
            old = held[0].alteration
            degrees.remove(held[0])
            degrees.add(Degree(number, old if old * alter > 0 and number != 7 else old + alter))
        elif number == 7:
            # Added degrees count from a dominant chord, yet some programs write its b7 as -1.
            is_diminished = {Degree(3, -1), Degree(5, -1)} <= degrees
            degrees.add(Degree(7, -1 if alter == -1 and not is_diminished else alter - 1))
        elif Degree(number - 7, alter) not in degrees:  # the 11 of a 13sus4 is its 4
            degrees.add(Degree(number, alter))
    return frozenset(degrees)


def _action(change: Element) -> str:
    return change.findtext("degree-type", "").strip().lower()


@lru_cache(maxsize=1024)
def _type_of(degrees: frozenset[Degree], base: ChordType | None) -> ChordType:
    """A lesson stores symbols, so the type must be one whose symbol reads back as these degrees."""
    if Degree(1) not in degrees:
        raise HarmonyError("it alters its own root")
    if listed := listed_type(degrees):
        return listed
    nearest = sorted(CHORD_TYPES, key=lambda near: len(degrees ^ set(near.degrees)))
    for start in filter(None, (base, *nearest[:_NEAREST_TRIED])):
        for suffix in _suffixes(start, degrees):
            with suppress(WoodshedError):
                found = read_suffix(suffix).chord_type()
                if set(found.degrees) == degrees and type_in(found.suffix) == found:
                    return found
    raise HarmonyError(f"no symbol has the degrees {' '.join(map(str, sorted(degrees)))}")


def _suffixes(start: ChordType, degrees: frozenset[Degree]) -> list[str]:
    extra = sorted(degrees - set(start.degrees))
    gone = sorted(set(start.degrees) - degrees)
    altered = {degree.number for degree in extra if degree.alteration}
    as_alterations = [
        *(str(degree) if degree.alteration else f"add{degree}" for degree in extra),
        *(f"no{degree.number}" for degree in gone if degree.number not in altered),
    ]
    as_additions = [*(f"add{degree}" for degree in extra), *(f"no{degree}" for degree in gone)]
    return [f"{start.suffix}({','.join(parts)})" for parts in (as_alterations, as_additions)]
