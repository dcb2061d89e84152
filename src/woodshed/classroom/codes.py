"""The short code that lets a student into a room."""

import secrets
import unicodedata

LENGTH = 6
# No vowels, so that it spells nothing, and no signs that look alike from the back of the room.
_SIGNS = "BCDFGHJKMNPRTVWX34679"


def new_code() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(LENGTH))


def as_code(typed: str) -> str:
    """Case, spaces and dashes do not matter."""
    plain = unicodedata.normalize("NFKC", typed[: 10 * LENGTH])
    return "".join(sign for sign in plain.upper() if sign.isalnum())


def spaced(code: str) -> str:
    return f"{code[: LENGTH // 2]} {code[LENGTH // 2 :]}"
