"""woodshed, with no command: starts the app."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from platformdirs import user_data_path

from woodshed.cli.output import whole_number


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=whole_number(0, 65535), metavar="N", help="0 for any")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    add_data_dir(parser)
    parser.add_argument("--lesson", metavar="L", help="start with this lesson: a name, or a file")
    parser.add_argument(
        "--allow-host", action="append", default=[], metavar="NAME", help="answer to this name too"
    )
    parser.add_argument("--midi-out", metavar="NAME", help="play to the port with this in its name")
    parser.set_defaults(run=_start)


def add_data_dir(parser: ArgumentParser) -> None:
    """With no default, so that a command's own does not undo one given before it."""
    where = "where games and lessons are saved"
    parser.add_argument("--data-dir", type=Path, default=SUPPRESS, metavar="DIR", help=where)


def data_folder(options: Namespace) -> Path:
    usual = user_data_path("woodshed", appauthor=False)
    return Path(getattr(options, "data_dir", usual)).expanduser()


def _start(options: Namespace) -> int:
    from woodshed.server.launch import launch

    launch(
        folder=data_folder(options),
        port=options.port,
        open_browser=not options.no_browser,
        extra_hosts=options.allow_host,
        midi_out=options.midi_out,
        lesson=options.lesson,
    )
    return 0
