"""woodshed tune show, and the tune that render is given."""

import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from woodshed.cli.answers import add_answer_flags, answers_in
from woodshed.cli.app import add_data_dir, data_folder
from woodshed.cli.output import BAD_INPUT, AddCommand, add_json_flag, complain, printable, say
from woodshed.errors import WoodshedError, quoted
from woodshed.files import read_bytes
from woodshed.lessons.library import Library
from woodshed.theory.display import CHOICES
from woodshed.theory.keys import parse_key
from woodshed.theory.notes import Note
from woodshed.tunes.text_writer import tune_text
from woodshed.tunes.transposing import in_key, written_for
from woodshed.tunes.tune import Tune

if TYPE_CHECKING:
    from woodshed.lessons.importing.tunes.found import FoundTune

_QUIET_SECONDS = 1.0  # a render that takes no longer shows no progress


def add_commands(add: AddCommand) -> None:
    group = add("tune", help="show a tune's chords, bar by bar")
    add_action = group.add_subparsers(title="commands", metavar="COMMAND", required=True).add_parser
    show = add_action("show", help="show each tune of a file, in any key")
    show.add_argument("file", type=Path, metavar="FILE", help="a chart, a playlist or a lesson")
    show.add_argument("--instrument", type=_instrument, choices=CHOICES["instrument"], default="C")
    add_tune_flags(show)
    add_json_flag(show)
    show.set_defaults(run=_show)


def add_tune_flags(command: ArgumentParser) -> None:
    command.add_argument("--key", metavar="K", help="the concert key to put a tune in, such as Eb")
    command.add_argument("--title", metavar="TEXT", help="which tune of a playlist")
    add_answer_flags(command)
    add_data_dir(command)


def one_tune(path: Path, options: Namespace) -> Tune:
    """In the key that was asked for."""
    tonic, (first, *others) = _tonic(options), _found(path, options)
    if others:
        raise WoodshedError(
            f"{path} has {len(others) + 1} such tunes, from {quoted(first.title)} to "
            f"{quoted(others[-1].title)}: pick one with --title"
        )
    if not first.tune:
        raise WoodshedError(f"{path}: {first.error}")
    for remark in first.remarks:
        complain(printable(f"note: {remark}"))
    return in_key(first.tune, tonic) if tonic else first.tune


def progress_shown() -> Callable[[float], None]:
    """Writes each tenth of a long render to stderr."""
    began, shown = time.monotonic(), [0]

    def show(share: float) -> None:
        if (tenths := int(10 * share)) > shown[0] and time.monotonic() - began > _QUIET_SECONDS:
            shown[0] = tenths
            print(f"Rendering: {10 * tenths}%", file=sys.stderr, flush=True)

    return show


def _show(options: Namespace) -> int:
    tonic, found = _tonic(options), _found(options.file, options)
    for title, tune, error, remarks in found:
        if not tune:
            say(options, {"title": title, "error": error}, printable(f"{title}: {error}") + "\n")
            if len(found) == 1:
                complain(printable(f"{options.file}: {error}"))
            continue
        part = written_for(in_key(tune, tonic) if tonic else tune, options.instrument)
        lines = "" if options.json else "\n".join(map(printable, tune_text(part).split("\n")))
        say(options, _fields(part) if options.json else {}, lines)
        for remark in remarks if len(found) == 1 else ():
            complain(printable(f"note: {remark}"))
    return 0 if all(each.tune for each in found) else BAD_INPUT


def _fields(tune: Tune) -> dict[str, Any]:
    bars = [
        [{"symbol": c and c.symbol, "beats": _number(beats)} for c, beats in bar.chords]
        for bar in tune.chorus
    ]
    return {"title": tune.title, "key": str(tune.key), "time": str(tune.time), "bars": bars}


def _number(beats: Fraction) -> float:
    return int(beats) if beats.denominator == 1 else float(beats)


def _instrument(text: str) -> str:
    return text.replace("♭", "b").capitalize()


def _tonic(options: Namespace) -> Note | None:
    if options.key is None:
        return None
    if abs((tonic := parse_key(options.key).tonic).accidental) > 1:
        raise WoodshedError(
            f"{quoted(options.key)} is too remote a key: use one sharp or flat at most"
        )
    return tonic


def _found(path: Path, options: Namespace) -> list["FoundTune"]:
    # Imported here because compiling the readers' patterns would slow every other command.
    from woodshed.lessons.importing.tunes.found import FoundTune
    from woodshed.lessons.importing.tunes.reading import read_tunes

    if path.suffix.lower() == ".toml" or not (path.suffix or os.path.lexists(path)):
        lesson = Library(data_folder(options)).find(str(path), answers_in(options))
        if not lesson.tune:
            raise WoodshedError(f"{quoted(lesson.title)} is a lesson with no tune")
        return [FoundTune(lesson.tune.title, lesson.tune)]
    try:
        data = read_bytes(path)
    except WoodshedError as error:
        raise WoodshedError(f"{path}: {error}") from None
    found, wanted = (
        read_tunes(str(path), data, answers_in(options)),
        (options.title or "").casefold(),
    )
    exact = [each for each in found if wanted and each.title.casefold() == wanted]
    if not (found := exact[:1] or [each for each in found if wanted in each.title.casefold()]):
        raise WoodshedError(f"{path} has no tune with {quoted(options.title)} in its title")
    return found
