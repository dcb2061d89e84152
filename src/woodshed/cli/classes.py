"""woodshed class: starts the app with a class open to the network."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable

from woodshed.cli.app import add_launch_options, start


def add_commands(add: Callable[..., ArgumentParser]) -> None:
    # With no defaults, so that they do not undo an option given before the command.
    parser = add("class", help="start a class on the local network", argument_default=SUPPRESS)
    parser.add_argument("--url", metavar="URL", help="the address of a proxy that students use")
    add_launch_options(parser)
    parser.set_defaults(run=_start_class)


def _start_class(options: Namespace) -> int:
    return start(options, starts_class=True, url=getattr(options, "url", None))
