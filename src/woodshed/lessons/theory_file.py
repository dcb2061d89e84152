"""Reads a lesson's keys, figures, progressions and inversions from its file's fields."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from woodshed.errors import quoted
from woodshed.lessons.fields import choice_in, each_in, text_in
from woodshed.lessons.lesson import MOST_CHORDS, LessonError
from woodshed.lessons.theory_work import EAR, INVERSION_SKILLS, STAVES, TheoryWork
from woodshed.theory.chord import Chord
from woodshed.theory.figures import Figure, parse_figure
from woodshed.theory.in_a_key import KeySignature, parse_progression
from woodshed.theory.inversions import inversions_of, sounds_alike_inverted
from woodshed.theory.keys import MOST_SIGNS, Key, parse_analysts_key, parse_key

INVERSION_WAYS = dict(zip(("written", *INVERSION_SKILLS[1:]), INVERSION_SKILLS, strict=True))
_NEEDS_A_KEY = 'needs a key, as in key = "F minor"'


def key_from(fields: dict[str, Any]) -> Key | None:
    return parse_key(text_in(fields, "key")) if "key" in fields else None


def theory_from(fields: dict[str, Any]) -> TheoryWork:
    faults: list[str] = []
    listed = each_in(fields, "keys", lambda text: KeySignature.of(parse_key(text)), faults)
    keys = _keys(fields, listed)
    figures = each_in(fields, "figures", partial(figures_in, keys=keys), faults)
    progressions = each_in(
        fields, "progressions", lambda text: parse_progression(text, _is_minor(text, keys)), faults
    )
    if faults:
        raise LessonError(" Also, ".join(faults))
    if len(distinct := dict.fromkeys(one for each in figures for one in each)) > MOST_CHORDS:
        raise LessonError(f"it has {len(distinct)} figures, and the limit is {MOST_CHORDS}")
    # A key that only numerals or a tune are in is not the subject of the lesson.
    taught = [*keys, *(figure.key for figure in distinct)] if listed or distinct else []
    return TheoryWork(
        tuple(KeySignature.of(k) for k in dict.fromkeys(taught) if abs(k.signature) <= MOST_SIGNS),
        tuple(distinct),
        tuple(dict.fromkeys(progressions)),
        _inversions(fields.get("inversions", False)),
        "staff" in fields and choice_in(fields, "staff", STAVES) == "grand",
    )


def chords_of(work: TheoryWork, key: Key | None) -> list[Chord]:
    """For games and the other drills. With only keys, they are the keys' home chords."""
    chords = [figure.plain for figure in work.figures]
    for progression in work.progressions:
        keys = (*filter(None, [key]), *(each.key for each in work.signatures))
        parallel = Key(keys[0].tonic, progression.minor) if keys else progression.figures[0].key
        home = next((k for k in keys if k.minor == progression.minor), parallel)
        chords += [figure.plain for figure in progression.in_key(home)]
    return chords or [each.key.triad for each in work.signatures]


def with_positions(work: TheoryWork, chords: Iterable[Chord]) -> TheoryWork:
    if not work.inversions:
        return work
    if not (positions := inversions_of(chords)):
        raise LessonError('"inversions" needs a triad or a seventh chord to invert')
    if work.inversions == (EAR,) and all(map(sounds_alike_inverted, positions)):
        raise LessonError('"inversions" by ear needs a chord that sounds different when inverted')
    return replace(work, positions=positions)


def keys_from(fields: dict[str, Any]) -> list[Key]:
    """Those in which its figures are asked."""
    return _keys(fields, each_in(fields, "keys", lambda text: KeySignature.of(parse_key(text)), []))


def figures_in(text: str, keys: list[Key]) -> list[Figure]:
    """In each of the keys, unless it names its own: "V65 in Eb major"."""
    figure, _, own = text.partition(" in ")
    if not (own or keys):
        raise LessonError(f"{quoted(text)} {_NEEDS_A_KEY}")
    every = [parse_figure(figure, key) for key in ([parse_analysts_key(own)] if own else keys)]
    # iii of A minor would be C minor, so the other mode gets only what is usual there.
    return [each for each in every if each.key.minor == every[0].key.minor or each.is_usual]


def _keys(fields: dict[str, Any], listed: list[KeySignature]) -> list[Key]:
    return list(dict.fromkeys([*filter(None, [key_from(fields)]), *(each.key for each in listed)]))


def _is_minor(text: str, keys: list[Key]) -> bool:
    if not (keys or " in " in text):
        raise LessonError(f"{quoted(text)} {_NEEDS_A_KEY}")
    return bool(keys) and keys[0].minor


def _inversions(ways: object) -> tuple[str, ...]:
    if isinstance(ways, bool):
        return INVERSION_SKILLS if ways else ()
    if not isinstance(ways, list):
        listed = ", ".join(f'"{way}"' for way in INVERSION_WAYS)
        raise LessonError(f'"inversions" should be true, with no quotes, or some of [{listed}]')
    chosen = {choice_in({"inversions": way}, "inversions", INVERSION_WAYS) for way in ways}
    return tuple(skill for way, skill in INVERSION_WAYS.items() if way in chosen)
