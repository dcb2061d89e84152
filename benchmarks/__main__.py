"""Measures each row beside its baseline, and prints a Markdown table of the ratios.

It exits with 1 if a target is missed or a row cannot be measured.
"""

import argparse
import ast
import multiprocessing
import os
import platform
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

from benchmarks.results import CannotMeasureError, Result
from benchmarks.rows import measured

_COLUMNS = ("Row", "Work", "Woodshed", "Baseline", "Ratio", "Target", "Holds")
_VERDICTS = {True: "yes", False: "**no**", None: ""}


def rows() -> dict[str, str]:
    """Each row's name and summary. They are read, since importing them all takes seconds."""
    files = sorted((Path(__file__).parent / "rows").glob("[!_]*.py"))
    docstrings = (ast.get_docstring(ast.parse(file.read_bytes())) or "" for file in files)
    return {
        file.stem: docstring.partition("\n")[0]
        for file, docstring in zip(files, docstrings, strict=True)
    }


def machine() -> str:
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, Python {platform.python_version()}; "
        f"{psutil.cpu_percent(interval=0.5):.0f}% busy at the start."
    )


def results_of(row: str) -> list[Result]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(measured, row).result()


def report(row: str) -> bool:
    """Prints a row's lines, and says whether all is well. A fault stops no other row."""
    try:
        results = results_of(row)
    except Exception as error:
        if not isinstance(error, CannotMeasureError):
            traceback.print_exc()
        print_line(row, f"Not measured: {error}".splitlines()[0][:200], *[""] * 4, _VERDICTS[False])
        return False
    for result in results:
        print_line(row, result.work, *result.cells(), _VERDICTS[result.holds])
    return all(result.holds is None or result.holds for result in results)


def print_line(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> int:
    known = rows()
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="rows:\n" + "\n".join(f"  {name:14} {summary}" for name, summary in known.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="all of them, if none is named")
    chosen = parser.parse_args().rows or list(known)
    if unknown := [row for row in chosen if row not in known]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(known)}")
    sys.stdout.reconfigure(encoding="utf-8")
    print(machine(), end="\n\n")
    print_line(*_COLUMNS)
    print_line(*["---"] * len(_COLUMNS))
    missed = [row for row in chosen if not report(row)]
    print(f"\nMissed: {', '.join(missed)}." if missed else "\nEvery target holds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
