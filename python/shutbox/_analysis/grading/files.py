"""Listing the files in a folder or a zip without reading them, and reading an entry's within limits."""

import os
import stat
import zlib
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from shutbox._base.errors import ShutboxError, short_repr

#: For one entry, counting both its zips and what is in them.
MOST_BYTES, MOST_FILES = 100_000_000, 10_000

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_IN_A_VIRTUAL_ENVIRONMENT = "pyvenv.cfg"
_ZIP_ERRORS = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error)

Parts: TypeAlias = tuple[str, ...]
"""A relative path. A folder's own ends with an empty part."""


class File(NamedTuple):
    size: int = 0
    read: Callable[[], bytes] | None = None
    """`None` for a folder, a link or a device."""


def list_folder(folder: Path, skipping: Path) -> dict[Parts, File]:
    """Follows no link, as a student's could point at anything."""
    found: dict[Parts, File] = {}
    waiting, skipping = [folder.resolve()], skipping.resolve()
    depth = len(waiting[0].parts)
    while waiting:
        for path in waiting.pop().iterdir():
            about, parts = path.lstat(), path.parts[depth:]
            if _is_clutter(path.name) or path == skipping:
                continue
            if not stat.S_ISDIR(about.st_mode):
                found[parts] = File(about.st_size, path.read_bytes if stat.S_ISREG(about.st_mode) else None)
            elif not os.path.lexists(path / _IN_A_VIRTUAL_ENVIRONMENT):
                found[*parts, ""] = File()
                waiting.append(path)
    return found


def list_zip(name: str, file: IO[bytes]) -> dict[Parts, File]:
    """The file must stay open for as long as anything is to be read."""
    try:
        try:
            archive = ZipFile(file, metadata_encoding="utf-8")  # as macOS writes names, without saying so
        except UnicodeDecodeError:
            archive = ZipFile(file)
    except _ZIP_ERRORS:
        raise ShutboxError(f"{short_repr(name)} is not a zip, or is damaged") from None
    found: dict[Parts, File] = {}
    for member in archive.infolist():
        parts = tuple(part for part in member.filename.replace("\\", "/").split("/") if part != ".")
        if ".." in parts or (len(parts) > 1 and not parts[0]):
            raise ShutboxError(
                f"{short_repr(name)} has a path that leaves its folder: {short_repr(member.filename)}"
            )
        if any(parts) and not any(map(_is_clutter, parts)):
            is_file = parts[-1] and not stat.S_ISLNK(member.external_attr >> 16)
            found[parts] = File(member.file_size, partial(_unzipped, archive, member) if is_file else None)
    environments = {parts[:-1] for parts in found if parts[-1] == _IN_A_VIRTUAL_ENVIRONMENT}
    depths = {len(parts) for parts in environments if parts}
    return {parts: one for parts, one in found.items() if environments.isdisjoint(parts[:n] for n in depths)}


def read_all(files: Mapping[Parts, File], besides: Collection[bytes] = ()) -> dict[Parts, bytes]:
    """Reads nothing if the files, with those of the entry that are read already, are past its limits."""
    if len(files) + len(besides) > MOST_FILES:
        raise ShutboxError(f"it has over {MOST_FILES:,} files")
    if sum(file.size for file in files.values()) + sum(map(len, besides)) > MOST_BYTES:
        raise ShutboxError(f"its files come to over {MOST_BYTES // 10**6} MB")
    contents = {parts: file.read() for parts, file in sorted(files.items()) if file.read}
    if files and not contents and not besides and any(parts[-1] for parts in files):
        raise ShutboxError("it has only links, which are not followed")
    return contents


def _unzipped(archive: ZipFile, member: ZipInfo) -> bytes:
    name = short_repr(member.filename)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others cannot be stopped at a size
        raise ShutboxError(f"{name} is compressed in an unusual way: zip it again with the usual settings")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except _ZIP_ERRORS:
        raise ShutboxError(f"{name} cannot be unzipped: it is damaged, or has a password") from None


def _is_clutter(name: str) -> bool:
    """What is hidden, and what operating systems and Python leave behind."""
    return name.startswith(".") or name.lower() in _CLUTTER
