"""Reads and writes people's files, with errors that name the cause."""

import codecs
import os
import stat
import threading
from contextlib import suppress
from pathlib import Path

from woodshed.errors import WoodshedError

LARGEST_FILE = 5_000_000

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class FileError(WoodshedError):
    pass


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_text(path: Path) -> str:
    """A text file in any of the encodings that editors save."""
    return decode_text(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise FileError(f"cannot be read: {cause_of(error)}") from None
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise FileError(f"is larger than the limit of {LARGEST_FILE // 1_000_000} MB")


def decode_text(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise FileError("is not a text file")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data[:2]:
        return ("utf-16-le" if data[0] else "utf-16-be",)
    return ("utf-8-sig", "cp1252")


def write_whole(path: Path, data: bytes) -> None:
    """Writes all of it or none of it, so that a full disk leaves the old file as it was."""
    try:
        target = Path(os.path.realpath(path))
        if os.path.lexists(target) and not target.is_file():
            target.write_bytes(data)  # a pipe or a device cannot be swapped for a file
        else:
            _swap_in(target, data)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {cause_of(error)}") from None


def _swap_in(target: Path, data: bytes) -> None:
    draft = target.with_name(f".woodshed-{os.getpid()}-{threading.get_ident()}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            target.open("ab").close()  # a read-only file is not ours to replace
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise FileError(f"Cannot use {path} as a folder: it is a file") from None
    except OSError as error:
        raise FileError(f"Cannot make the folder {path}: {cause_of(error)}") from None
