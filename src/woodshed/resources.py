"""Finds the lessons and sounds that ship with the app."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def shipped_folder(name: Literal["lessons", "sounds"]) -> Path:
    """The folder at the top of a checkout, or its copy inside an installed wheel."""
    checkout = _PACKAGE.parent.parent
    if _PACKAGE.parent.name == "src" and (checkout / name).is_dir():
        return checkout / name
    return _PACKAGE / "data" / name
