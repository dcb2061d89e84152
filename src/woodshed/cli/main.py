"""Reads the command line, and turns every fault into one line and exit status 2."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from woodshed.cli import (
    app,
    backups,
    chords,
    classes,
    doctor,
    games,
    homework,
    lessons,
    publishing,
    shapes,
    sound,
    tunes,
)
from woodshed.cli.output import BAD_INPUT, complain
from woodshed.errors import WoodshedError
from woodshed.files import cause_of
from woodshed.games import register_games
from woodshed.invocation import command

_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WoodshedError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every terminal has ♭
    register_games()
    try:
        options = _parser().parse_args(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
    except WoodshedError as error:
        complain(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python would try the output again at exit, and print a traceback when that fails too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'Cannot write the output'}: {cause_of(error)}")
        return BAD_INPUT
    return status


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog=command(),
        description="Chord spelling as a card game you can hear. With no command, starts the app.",
    )
    parser.add_argument("--version", action="version", version=f"woodshed {version('woodshed')}")
    app.add_options(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for group in (
        classes,
        homework,
        chords,
        shapes,
        games,
        lessons,
        tunes,
        publishing,
        sound,
        backups,
        doctor,
    ):
        group.add_commands(commands.add_parser)
    return parser
