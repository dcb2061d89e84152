"""woodshed spell, numeral, types, name and check."""

import re
from argparse import Namespace
from typing import Any

from woodshed.cli.output import AddCommand, add_json_flag, say, say_each
from woodshed.errors import quoted
from woodshed.theory.as_typed import typed_notes
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.display import Display
from woodshed.theory.figures import Figure, parse_figure
from woodshed.theory.grading import (
    ANY,
    ROOT_POSITION,
    ROOTLESS,
    fault_in,
    fault_in_playing,
    spelled_out,
)
from woodshed.theory.keys import parse_analysts_key
from woodshed.theory.naming import name_notes
from woodshed.theory.notes import NoteError
from woodshed.theory.symbols import parse_symbol

_WRONG = 1


def add_commands(add: AddCommand) -> None:
    spell = add("spell", help="the notes of chords")
    spell.add_argument("symbols", nargs="+", metavar="SYMBOL")
    numeral = add("numeral", help="the notes of Roman numerals and their figures, in a key")
    numeral.add_argument("figures", nargs="+", metavar="FIGURE", help="such as I6, V65 or viio7/V")
    numeral.add_argument("--key", required=True, help='such as "Eb major", "F# minor" or f#')
    types = add("types", help="list the chord types")
    name = add("name", help="name the chord that some notes spell")
    name.add_argument("notes", nargs="+", metavar="NOTE", help="the bass first")
    check = add("check", help="mark an answer, as the drills do")
    check.add_argument("symbol", metavar="SYMBOL")
    check.add_argument(
        "notes",
        nargs="+",
        metavar="NOTE",
        help="names for a written answer, MIDI numbers if played",
    )
    voicing = check.add_mutually_exclusive_group()
    for way, meaning in (
        (ROOTLESS, "allow a voicing with no root, and the usual tensions"),
        (ROOT_POSITION, "ask for the root at the bottom"),
    ):
        voicing.add_argument(
            f"--{way}", dest="voicing", action="store_const", const=way, default=ANY, help=meaning
        )
    runs = {spell: _spell, numeral: _numeral, types: _types, name: _name, check: _check}
    for command, run in runs.items():
        add_json_flag(command)
        command.set_defaults(run=run)


def _spell(options: Namespace) -> int:
    return say_each(options, options.symbols, _spelled)


def _spelled(text: str) -> tuple[dict[str, Any], str]:
    chord = parse_symbol(text)
    fields = {
        "symbol": chord.symbol,
        "root": str(chord.root),
        "bass": str(chord.bass) if chord.bass else None,
        "notes": [str(note) for note in chord.notes],
        "optional": [str(note) for note in chord.optional_notes],
    }
    return fields, _spelling_line(chord)


def _spelling_line(chord: Chord) -> str:
    line = f"{chord.symbol}: {' '.join(map(str, chord.notes))}"
    if chord.bass:
        line += f", over {chord.bass}"
    if chord.optional_notes:
        line += f" (may leave out {' '.join(map(str, chord.optional_notes))})"
    return line


def _numeral(options: Namespace) -> int:
    key = parse_analysts_key(options.key)
    return say_each(options, options.figures, lambda text: _figured(parse_figure(text, key)))


def _figured(figure: Figure) -> tuple[dict[str, Any], str]:
    notes, symbol = [str(note) for note in figure.notes_from_bass], figure.plain.symbol
    fields = {"symbol": symbol, "bass": notes[0], "notes": notes}
    return fields, f"{figure.symbol} is {symbol}: {' '.join(notes)}"


def _types(options: Namespace) -> int:
    for chord_type in CHORD_TYPES:
        degrees = [str(degree) for degree in chord_type.degrees]
        fields = {
            "name": chord_type.name,
            "suffix": chord_type.suffix,
            "degrees": degrees,
            "optional": [str(degree) for degree in sorted(chord_type.optional)],
            "takes_key": chord_type.takes_key,
        }
        of_key = " (of the key)" if chord_type.takes_key else ""
        line = f"{chord_type.name:36}{chord_type.suffix:12}{' '.join(degrees)}{of_key}"
        say(options, fields, line)
    return 0


def _name(options: Namespace) -> int:
    naming = name_notes(typed_notes(" ".join(options.notes), Display()))
    names = [chord.symbol for chord in naming.names]
    fields = {
        "names": names,
        "sounds_like": naming.sounds_like.symbol if naming.sounds_like else None,
        "remark": naming.remark or None,
    }
    say(options, fields, "\n".join(line for line in (", ".join(names), naming.remark) if line))
    return 0


def _check(options: Namespace) -> int:
    chord, answer = parse_symbol(options.symbol), " ".join(options.notes)
    words = re.findall(r"[^\s,;]+", answer)
    numbers = [word for word in words if re.fullmatch(r"[-+]?[0-9.]+", word)]
    if not words:
        raise NoteError("Give at least one note, as in C E G or 60 64 67")
    if not numbers:
        fault = fault_in(chord, typed_notes(answer, Display()), options.voicing)
    elif numbers == words:
        fault = fault_in_playing(chord, [_midi_key(word) for word in words], options.voicing)
    else:
        raise NoteError("Give the notes all as names, or all as MIDI numbers")
    reason = fault or f"Right. {spelled_out(chord)}"
    say(options, {"correct": not fault, "reason": reason}, reason)
    return _WRONG if fault else 0


def _midi_key(word: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,3}", word) and int(word) < 128):
        raise NoteError(f"{quoted(word)} is not a MIDI note: they go from 0 to 127")
    return int(word)
