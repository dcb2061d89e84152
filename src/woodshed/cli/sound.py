"""woodshed midi, play and render.

Each command imports its own output, so that the others do not wait for numpy or verovio.
"""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from woodshed.cli.output import AddCommand, add_json_flag, say
from woodshed.errors import WoodshedError
from woodshed.files import write_whole
from woodshed.music.chords import chord_phrase, in_turn
from woodshed.music.phrase import Phrase
from woodshed.theory.chord import Chord
from woodshed.theory.symbols import parse_symbol

_MOST_SYMBOLS = 500


def add_commands(add: AddCommand) -> None:
    midi = add("midi", help="list the MIDI ports")
    add_json_flag(midi)
    midi.set_defaults(run=_midi)

    play = add("play", help="play chords to a MIDI port")
    play.add_argument("symbols", nargs="+", metavar="SYMBOL")
    play.add_argument("--midi-out", required=True, metavar="NAME", help="part of a port's name")
    play.set_defaults(run=_play)

    render = add("render", help="write chords to a .mid, .wav or .musicxml file")
    render.add_argument("symbols", nargs="+", metavar="SYMBOL")
    render.add_argument("-o", "--output", required=True, type=Path, metavar="FILE")
    render.set_defaults(run=_render)


def _midi(options: Namespace) -> int:
    from woodshed.sound.midi_ports import VIRTUAL_PORT, list_ports

    ports = list_ports()
    outputs = [*ports.outputs, *[VIRTUAL_PORT] * ports.can_make_virtual]
    lines = [*(f"out  {name}" for name in outputs), *(f"in   {name}" for name in ports.inputs)]
    say(options, asdict(ports), "\n".join(lines) or ports.problem or "There are no MIDI ports.")
    return 0


def _play(options: Namespace) -> int:
    from woodshed.sound.midi_out import MidiOut
    from woodshed.sound.midi_ports import MidiError

    phrase = _phrase(_chords(options.symbols))
    with MidiOut() as port:
        port.connect(options.midi_out)
        port.play(phrase)
        port.wait()
        if not port.connected:
            raise MidiError(f'MIDI port "{port.name}" was disconnected while it was playing')
    return 0


def _render(options: Namespace) -> int:
    chords = _chords(options.symbols)
    match options.output.suffix.lower():
        case ".mid" | ".midi":
            from woodshed.sound.midi_file import midi_bytes

            data = midi_bytes(_phrase(chords))
        case ".wav":
            from woodshed.sound.wav import wav_bytes

            data = wav_bytes(_phrase(chords))
        case ".musicxml" | ".xml":
            from woodshed.notation.musicxml import musicxml_bytes

            data = musicxml_bytes(chords)
        case _:
            raise WoodshedError(f"{options.output} should end in .mid, .wav or .musicxml")
    write_whole(options.output, data)
    return 0


def _chords(symbols: Sequence[str]) -> list[Chord]:
    if len(symbols) > _MOST_SYMBOLS:
        raise WoodshedError(f"{len(symbols)} chords are more than the limit of {_MOST_SYMBOLS}")
    return [parse_symbol(symbol) for symbol in symbols]


def _phrase(chords: Sequence[Chord]) -> Phrase:
    return in_turn(chord_phrase(chord) for chord in chords)
