"""Marks a chord as a good teacher would: a written one by its letters, a played one by ear."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import combinations, product
from operator import attrgetter

from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.degrees import ORDINALS, Degree, degree_between, degrees_of
from woodshed.theory.notes import Note, names_shown, written
from woodshed.theory.spelling import SpellingError, spell

# The degrees that say what kind of chord it is, and that kind's tensions. The first to fit counts.
_KINDS = tuple(
    (frozenset(degrees_of(kind)), degrees_of(tensions))
    for kind, tensions in (
        ("b3 b5 bb7", "9 11 b13 7"),
        ("b3 b5 b7", "9 11 b13"),
        ("b3 b7", "9 11 13"),
        ("b3 7", "9 11 13"),
        ("3 7", "9 #11 13"),
        ("3 b7", "b9 9 #9 #11 b13 13"),
        ("4 b7", "9 13"),
        ("3 6", "9 #11"),
        ("b3 6", "9 11"),
    )
)
_CLASHING = tuple(
    frozenset(degrees_of(pair)) for pair in ("9 b9", "9 #9", "11 #11", "13 b13", "13 #5")
)
ANY, ROOT_POSITION, ROOTLESS = VOICINGS = ("any", "root-position", "rootless")
ANY_BASS = "any-bass"  # as ANY, but on a ukulele a slash chord's bass may be anywhere
_UKULELE_STRINGS, _LOWEST_ON_A_UKULELE = 4, 60
_SOUND: Callable[[Note], Hashable] = attrgetter("pitch_class")
_USUAL_QUALITIES = {
    3: {0: "major", -1: "minor"},
    5: {1: "augmented", 0: "perfect", -1: "diminished"},
    6: {0: "major", -1: "minor"},
    7: {0: "major", -1: "minor", -2: "diminished"},
}


def tensions_of(chord: Chord) -> dict[Note, Degree]:
    """Those that its symbol leaves open: a ♭9 rules out the 9."""
    found = {}
    own = chord.type.degrees
    for tension in _usual_tensions(chord.type):
        if tension not in own and not any(clash(tension, degree) for degree in own):
            with suppress(SpellingError):
                found[spell(chord.root, tension)] = tension
    return found


def can_lose_its_root(chord: Chord) -> bool:
    """Only a seventh or a sixth chord is still itself without it."""
    return bool(_usual_tensions(chord.type)) and chord.bass != chord.root


def clash(one: Degree, other: Degree) -> bool:
    return {one, other} in _CLASHING


def _usual_tensions(chord_type: ChordType) -> tuple[Degree, ...]:
    if chord_type.takes_key:
        return ()
    return next((tensions for kind, tensions in _KINDS if kind <= set(chord_type.degrees)), ())


def fault_in(chord: Chord, answer: Sequence[Note], voicing: str = ANY) -> str | None:
    """The first thing wrong with a written answer, and the right spelling. None if it is right.

    A spelling has every note. A rootless voicing, written down, needs only what a played one does.
    """
    answer = [_as_alt_is_listed(chord, note) for note in answer]
    allowed = notes_allowed(chord, voicing)
    needed = _needed(chord, voicing) if _is_rootless(chord, voicing) else _members(chord)
    if fault := _fault(chord, answer, allowed, needed, _SOUND):
        return fault
    for given in answer:
        if given not in allowed:
            sounds_alike = [note for note in allowed if note.pitch_class == given.pitch_class]
            right = min(sounds_alike, key=lambda note: note in answer)
            return f"{misnamed(chord, given, right)} {spelled_out(chord)}"
    return _fault(chord, answer, allowed, needed, str) or _fault_in_bass(
        chord, answer[0], voicing, is_played=False
    )


def fault_in_playing(chord: Chord, keys: Sequence[int], voicing: str = ANY) -> str | None:
    """As `fault_in`, for MIDI keys."""
    is_beyond = len(keys) > _UKULELE_STRINGS or any(key < _LOWEST_ON_A_UKULELE for key in keys)
    if voicing == ANY_BASS and is_beyond:
        voicing = ANY  # it was played on a keyboard
    heard = names_of_keys(chord, keys, voicing)
    fault = _fault(chord, heard, notes_allowed(chord, voicing), _needed(chord, voicing), _SOUND)
    return fault or _fault_in_bass(chord, heard[0], voicing, is_played=True)


def notes_allowed(chord: Chord, voicing: str) -> tuple[Note, ...]:
    return (*_members(chord), *(tensions_of(chord) if _is_rootless(chord, voicing) else ()))


def is_on_the_way(chord: Chord, keys: Iterable[int], voicing: str) -> bool:
    """Whether these keys all belong to it, and a note that it needs is still to come."""
    pitches = {key % 12 for key in keys}
    allowed, needed = notes_allowed(chord, voicing), _needed(chord, voicing)
    return pitches <= set(map(_SOUND, allowed)) and not pitches >= set(map(_SOUND, needed))


def names_of_keys(chord: Chord, keys: Sequence[int], voicing: str = ANY) -> tuple[Note, ...]:
    """From the bottom up, each once, named as someone trying for this chord would name them."""
    known = {note.pitch_class: note for note in reversed(notes_allowed(chord, voicing))}
    unplayed = [note.letter for note in chord.notes if all((k - note.semitones) % 12 for k in keys)]
    side = -1 if sum(note.as_written().accidental for note in chord.notes) < 0 else 1

    def name(pitch: int) -> Note:
        return known.get(pitch) or max(
            names_shown(pitch),
            key=lambda note: (note.letter in unplayed, side * note.as_written().accidental),
        )

    return tuple(dict.fromkeys(name(key % 12) for key in sorted(keys)))


def spelled_out(chord: Chord) -> str:
    over = f", over {chord.bass.pretty}" if chord.bass else ""
    return f"{chord.title} is {written(chord.notes)}{over}."


def misnamed(chord: Chord, given: Note, right: Note) -> str:
    role = role_of(chord, right)
    whose = chord.pretty if role == "bass" else chord.tonic.pretty
    return (
        f"Right sound, but the {role} of {whose} is a kind of "
        f"{right.pretty_letter}: {right.pretty}, not {given.pretty}."
    )


def effect_of(chord: Chord, names: Sequence[Note]) -> str | None:
    """What a wrong note, under any of these names, would do: "F♯ would make the third major"."""
    if chord.type.takes_key:
        return None
    for name, member in product(names, chord.notes[1:]):
        if name.letter == member.letter:
            number, role = chord.degree_of(member).number, role_of(chord, member)
            alteration = degree_between(chord.root, name).alteration
            if quality := _USUAL_QUALITIES.get(number, {}).get(alteration):
                return f"{name.pretty} would make the {role} {quality}."
            if abs(name.accidental - member.accidental) == 1:
                return f"Its {role} is {member.pretty}, not {name.pretty}."
    return None


def role_of(chord: Chord, note: Note) -> str:
    """In a chord that is named by its key, it counts from the key."""
    if note in chord.notes:
        degree = chord.degree_of(note)
    elif note == chord.bass:
        return "bass"
    else:
        degree = tensions_of(chord)[note]
    if chord.type.takes_key and degree.number == 1:
        return "key note"
    has_quality = degree.number in _USUAL_QUALITIES and not chord.type.takes_key
    is_named_by_quality = has_quality or not degree.alteration
    sign = "" if is_named_by_quality else "sharp " if degree.alteration > 0 else "flat "
    return sign + ORDINALS[degree.number]


def _members(chord: Chord) -> tuple[Note, ...]:
    return (*chord.notes, chord.bass) if chord.bass else chord.notes


def _as_alt_is_listed(chord: Chord, note: Note) -> Note:
    """The ♭5 of an altered dominant is as often written ♯11, and its ♭13 ♯5."""
    degree = str(degree_between(chord.root, note))
    if chord.type.suffix == "7alt" and degree in ("#4", "#5"):
        return next(each for each in chord.notes if each.pitch_class == note.pitch_class)
    return note


def _is_rootless(chord: Chord, voicing: str) -> bool:
    return voicing == ROOTLESS and can_lose_its_root(chord)


def _needed(chord: Chord, voicing: str) -> tuple[Note, ...]:
    root = [chord.root] if _is_rootless(chord, voicing) else []
    spare = {*chord.optional_notes, *root} - {chord.bass}
    return tuple(note for note in _members(chord) if note not in spare)


def _fault(
    chord: Chord,
    answer: Sequence[Note],
    allowed: Sequence[Note],
    needed: Sequence[Note],
    identity: Callable[[Note], Hashable],
) -> str | None:
    """A note too many or too few, where notes of one identity are the same."""
    spelling, given = spelled_out(chord), set(map(identity, answer))
    for note in answer:
        if identity(note) not in map(identity, allowed):
            no_place = f"There is no {note.pretty} in it."
            return f"{spelling} {effect_of(chord, [note]) or no_place}"
    for note in needed:
        if identity(note) not in given:
            return f"{spelling} Its {role_of(chord, note)}, {note.pretty}, is missing."
    added = [
        (note, degree)
        for note, degree in tensions_of(chord).items()
        if identity(note) in given and _SOUND(note) not in map(_SOUND, _members(chord))
    ]
    for (one, degree), (other, other_degree) in combinations(added, 2):
        if clash(degree, other_degree):
            return f"{spelling} {one.pretty} and {other.pretty} clash: add one or the other."
    return None


def _fault_in_bass(chord: Chord, lowest: Note, voicing: str, is_played: bool) -> str | None:
    """Written notes come in any order, unless root position is asked for."""
    bass = chord.bass or chord.root
    matters = voicing == ROOT_POSITION or (is_played and chord.bass and voicing != ANY_BASS)
    if not matters or lowest.pitch_class == bass.pitch_class:
        return None
    needs = chord.pretty if chord.bass else "root position"
    return f"Right notes, but {needs} has {bass.pretty} at the bottom, not {lowest.pretty}."
