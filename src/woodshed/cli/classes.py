"""woodshed class: starts the app with a class open to the network."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable

from woodshed.cli.app import add_launch_options, start


def add_commands(add: Callable[..., ArgumentParser]) -> None:
    # With no defaults, so that they do not undo an option given before the command.
    parser = add("class", help="start a class on the local network", argument_default=SUPPRESS)
    parser.add_argument("--name", metavar="CLASS", help="a saved class, or a name for a new one")
    parser.add_argument("--url", metavar="URL", help="the address of a proxy that students use")
    add_launch_options(parser)
    parser.set_defaults(run=_start_class)


def _start_class(options: Namespace) -> int:
    given = vars(options)
    return start(options, starts_class=True, class_name=given.get("name"), url=given.get("url"))
