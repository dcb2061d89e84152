"""Imported first, to stop with one line on an old Python. Even Python 2 can read this file."""

import sys

OLDEST_PYTHON = (3, 11)

if sys.version_info < OLDEST_PYTHON:
    needed, found = (".".join(map(str, each[:2])) for each in (OLDEST_PYTHON, sys.version_info))
    sys.exit("woodshed: needs Python " + needed + " or later, not " + found + "; see python.org.")
