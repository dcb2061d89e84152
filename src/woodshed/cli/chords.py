"""woodshed spell, types and name."""

import json
from argparse import Namespace

from woodshed.cli.output import BAD_INPUT, AddCommand, add_json_flag, complain, say
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.naming import name_notes
from woodshed.theory.notes import parse_notes
from woodshed.theory.symbols import SymbolError, parse_symbol


def add_commands(add: AddCommand) -> None:
    spell = add("spell", help="the notes of chords")
    spell.add_argument("symbols", nargs="+", metavar="SYMBOL")
    types = add("types", help="list the chord types")
    name = add("name", help="name the chord that some notes spell")
    name.add_argument("notes", nargs="+", metavar="NOTE", help="the bass first")
    for command, run in ((spell, _spell), (types, _types), (name, _name)):
        add_json_flag(command)
        command.set_defaults(run=run)


def _spell(options: Namespace) -> int:
    status = 0
    for text in options.symbols:
        try:
            chord = parse_symbol(text)
        except SymbolError as error:
            status = BAD_INPUT
            if options.json:
                print(json.dumps({"input": text, "error": str(error), "nearest": error.suggestion}))
            else:
                complain(str(error))
            continue
        fields = {
            "input": text,
            "symbol": chord.symbol,
            "root": str(chord.root),
            "bass": str(chord.bass) if chord.bass else None,
            "notes": [str(note) for note in chord.notes],
            "optional": [str(note) for note in chord.optional_notes],
        }
        say(options, fields, _spelling_line(chord))
    return status


def _spelling_line(chord: Chord) -> str:
    line = f"{chord.symbol}: {' '.join(map(str, chord.notes))}"
    if chord.bass:
        line += f", over {chord.bass}"
    if chord.optional_notes:
        line += f" (may leave out {' '.join(map(str, chord.optional_notes))})"
    return line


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
        of_key = " (of the key)" * chord_type.takes_key
        line = f"{chord_type.name:36}{chord_type.suffix:12}{' '.join(degrees)}{of_key}"
        say(options, fields, line)
    return 0


def _name(options: Namespace) -> int:
    naming = name_notes(parse_notes(" ".join(options.notes)))
    names = [chord.symbol for chord in naming.names]
    fields = {
        "names": names,
        "sounds_like": naming.sounds_like.symbol if naming.sounds_like else None,
        "remark": naming.remark or None,
    }
    say(options, fields, "\n".join(line for line in (", ".join(names), naming.remark) if line))
    return 0
