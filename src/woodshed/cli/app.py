"""woodshed, with no command: starts the app."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from platformdirs import user_data_path

from woodshed.cli.output import whole_number


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=whole_number(0, 65535), metavar="N", help="0 for any")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="where games are saved")
    parser.add_argument(
        "--allow-host", action="append", default=[], metavar="NAME", help="answer to this name too"
    )
    parser.add_argument("--midi-out", metavar="NAME", help="play to the port with this in its name")
    parser.set_defaults(run=_start)


def _start(options: Namespace) -> int:
    from woodshed.server.launch import launch

    folder = options.data_dir or user_data_path("woodshed", appauthor=False)
    launch(
        folder=folder.expanduser(),
        port=options.port,
        open_browser=not options.no_browser,
        extra_hosts=options.allow_host,
        midi_out=options.midi_out,
    )
    return 0
