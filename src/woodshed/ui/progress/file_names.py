"""Names for downloads."""

import re


def file_name(words: str, suffix: str) -> str:
    """In any script, but with nothing that a file system would refuse."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*]', " ", words).split()).strip(". ")
    return f"{stem[:80] or 'Woodshed'}{suffix}"
