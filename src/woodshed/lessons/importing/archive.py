"""Unpacks the zip files that workbooks and compressed scores are, within a limit."""

import io
import zipfile
import zlib

from woodshed.lessons.importing.imported import UnreadableError

LARGEST_UNPACKED = 20_000_000
_MOST_MEMBERS = 1000


def unpack(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > _MOST_MEMBERS or sum(m.file_size for m in members) > LARGEST_UNPACKED:
                raise UnreadableError(
                    f"unpacks to more than the limit of {LARGEST_UNPACKED // 1_000_000} MB "
                    f"or {_MOST_MEMBERS:,} parts: save the chords alone in a new file"
                )
            return {member.filename: _contents(archive, member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise UnreadableError("is damaged or locked with a password: save it again") from None


def repack(members: dict[str, bytes]) -> io.BytesIO:
    """For a library that would unpack the original with no limit."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, contents in members.items():
            archive.writestr(zipfile.ZipInfo(name), contents)
    return packed


def _contents(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # The stated size may be a lie. Only these methods stop unpacking at the size asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size)
