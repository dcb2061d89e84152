"""woodshed shapes."""

import json
from argparse import Namespace
from typing import Any

from woodshed.cli.output import BAD_INPUT, AddCommand, add_json_flag, complain, say
from woodshed.frets.instruments import FRETTED, Fretted, as_tab
from woodshed.frets.shapes import shapes_of, why_no_shape
from woodshed.theory.chord import Chord
from woodshed.theory.symbols import SymbolError, parse_symbol


def add_commands(add: AddCommand) -> None:
    command = add("shapes", help="how to finger chords on a guitar or a ukulele")
    command.add_argument("symbols", nargs="+", metavar="SYMBOL")
    command.add_argument("--for", dest="fretted", type=str.lower, choices=FRETTED, required=True)
    add_json_flag(command)
    command.set_defaults(run=_shapes)


def _shapes(options: Namespace) -> int:
    status = 0
    for text in options.symbols:
        try:
            fields, lines = _described(FRETTED[options.fretted], parse_symbol(text))
        except SymbolError as error:
            status = BAD_INPUT
            if options.json:
                print(json.dumps({"input": text, "error": str(error), "nearest": error.suggestion}))
            else:
                complain(str(error))
        else:
            say(options, {"input": text} | fields, lines)
    return status


def _described(instrument: Fretted, chord: Chord) -> tuple[dict[str, Any], str]:
    shapes = shapes_of(chord, instrument)
    fields = {
        "symbol": chord.symbol,
        "shapes": [{"frets": shape.frets, "fingers": shape.fingers} for shape in shapes],
    }
    if not shapes:
        reason = why_no_shape(chord, instrument)
        return fields | {"reason": reason}, f"{chord.symbol}: no shape. {reason}"
    tabs = {as_tab(shape.frets): as_tab(shape.fingers) for shape in shapes}
    width = max(map(len, tabs))
    lines = (f"  {frets:{width}}  fingers {fingers}" for frets, fingers in tabs.items())
    return fields, "\n".join((f"{chord.symbol}:", *lines))
