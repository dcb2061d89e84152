"""What the commands share in how they are declared and how they print."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from typing import Any

from woodshed.errors import WoodshedError
from woodshed.theory.symbols import SymbolError

BAD_INPUT = 2
AddCommand = Callable[..., argparse.ArgumentParser]


def add_json_flag(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON, one object a line")


def say(options: argparse.Namespace, fields: dict[str, Any], text: str) -> None:
    print(json.dumps(fields) if options.json else text)


def say_each(
    options: argparse.Namespace,
    inputs: Iterable[str],
    describe: Callable[[str], tuple[dict[str, Any], str]],
) -> int:
    """Goes on past one that cannot be read. Returns the exit status."""
    status = 0
    for text in inputs:
        try:
            fields, words = describe(text)
        except WoodshedError as error:
            status = BAD_INPUT
            nearest = {"nearest": error.suggestion} if isinstance(error, SymbolError) else {}
            if options.json:
                print(json.dumps({"input": text, "error": str(error), **nearest}))
            else:
                complain(str(error))
        else:
            say(options, {"input": text, **fields}, words)
    return status


def complain(message: str) -> None:
    print("woodshed:", " ".join(message.splitlines()), file=sys.stderr)


def printable(line: str) -> str:
    """Words from someone's file must not steer the terminal."""
    return "".join(char if char.isprintable() else "?" for char in line)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"should be a whole number from {least} to {most}")
        return int(text)

    return read
