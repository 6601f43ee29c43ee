"""Sorting the files that a course site hands over into an entry for each student."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeAlias

from shutbox._analysis.grading.files import File, Parts, list_folder, list_zip
from shutbox._base.errors import ShutboxError, short_repr

#: For a whole download that is a zip.
MOST_BYTES, MOST_FILES = 4_000_000_000, 200_000

_LONGEST_NAME = 100  # bytes, which leaves room for an id in a file's name
_FOLDERS_OF_A_PROJECT = {"src", "test", "tests", "lib", "docs"}

Listing: TypeAlias = Mapping[Parts, File]


@dataclass(frozen=True)
class Entry:
    name: str
    id: str
    """From the course site, or else empty. An entry with none has a name unlike any other's."""
    files: dict[Parts, File]
    """Under the names that the student gave them."""


class Download(NamedTuple):
    layout: str
    entries: list[Entry]


@contextmanager
def opened(path: Path, skipping: Path) -> Iterator[Download]:
    """A folder or a zip. Its files can be read within the block."""
    if path.is_dir():
        yield _sorted_out(list_folder(path, skipping), None)
        return
    with path.open("rb") as file:
        files = list_zip(path.name, file)
        if len(files) > MOST_FILES or sum(one.size for one in files.values()) > MOST_BYTES:
            most = f"{MOST_FILES:,} files or {MOST_BYTES // 10**9} GB"
            raise ShutboxError(f"{short_repr(path.name)} holds over {most}: if you trust it, unpack it first")
        yield _sorted_out(files, path.stem)


class _Upload(NamedTuple):
    """What a site's name for a file or folder says."""

    student: str
    id: str
    own_name: str | None
    """What the student called it. Empty for a folder that the site made, and `None` for a receipt."""
    attempt: str = ""
    """Only a student's highest counts."""
    number: int = 0
    """Of two files with one name, the higher counts."""


def _canvas(name: str, _: Listing) -> _Upload | None:
    if not (
        found := re.fullmatch(r"(.+?)_(?:LATE_|late_)?(\d+)_(?:(\d{1,30})_(.+)|(?:text|link)\.html)", name)
    ):
        return None
    # Canvas calls a second upload of bot.py "bot-1.py".
    own_name = found[4] and re.sub(r"(-\d+)+(?=\.[^.]+$)", "", found[4])
    return _Upload(found[1], found[2], own_name, number=int(found[3] or 0))


def _moodle(name: str, _: Listing) -> _Upload | None:
    found = re.fullmatch(r"(.+?)_(\d+)_assignsubmission_([a-z]+)_?(.*)", name)
    return _Upload(found[1], found[2], found[4] if found[3] == "file" else None) if found else None


def _blackboard(name: str, files: Listing) -> _Upload | None:
    if not (found := re.fullmatch(r"((.+?_.+?)_attempt_(\d{4}(?:-\d\d){5}))(?:_(.+)|\.txt)", name)):
        return None
    # Both the title and the user may have "_" in them, so only the receipt can tell them apart.
    receipt, user = files.get((f"{found[1]}.txt",), File()), found[2].partition("_")[2]
    with suppress(ShutboxError, OSError):
        text = receipt.read().decode(errors="replace") if receipt.read and receipt.size < 10**6 else ""
        if (named := re.match(r".*\((.+)\)", text[:500])) and found[2].endswith(f"_{named[1]}"):
            user = named[1]
    return _Upload(user, user, found[4], attempt=found[3])


_SITES: dict[str, Callable[[str, Listing], _Upload | None]] = {
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Canvas": _canvas,
}


def _sorted_out(files: Listing, zip_name: str | None) -> Download:
    items = _by_first_part(files)
    if len(items) == 1:  # zipping or unzipping often leaves everything inside one more folder
        ((name, inside),) = items.items()
        inside = {parts: file for parts, file in inside.items() if any(parts)}
        if inside and (_site_of(inside) or name == zip_name or _is_of_repositories(inside)):
            return _sorted_out(inside, None) if _site_of(inside) else _plain(_by_first_part(inside))
    if (site := _site_of(files)) is None:
        return _plain(items)
    uploads = {name: _SITES[site](name, files) for name in items}
    by_student = defaultdict(list)
    for name, upload in uploads.items():
        if upload:
            by_student[upload.id].append((upload, items[name]))
    others = _plain({name: items[name] for name, upload in uploads.items() if not upload}).entries
    return Download(f"a download from {site}", [*map(_latest, by_student.values()), *others])


def _by_first_part(files: Listing) -> dict[str, dict[Parts, File]]:
    """For each file or folder at the top, what is beneath it. A file has itself, under no parts."""
    items: dict[str, dict[Parts, File]] = defaultdict(dict)
    for parts in sorted(files):
        items[parts[0]][parts[1:]] = files[parts]
    return items


def _site_of(files: Listing) -> str | None:
    """The site that has named at least half of what is at the top."""
    names = {parts[0] for parts in files}
    counts = {site: sum(read(name, {}) is not None for name in names) for site, read in _SITES.items()}
    return next((site for site, count in counts.items() if count and 2 * count >= len(names)), None)


def _is_of_repositories(files: Listing) -> bool:
    names = {parts[0].lower() for parts in files}
    return len(names) > 1 and all(len(parts) > 1 for parts in files) and not names & _FOLDERS_OF_A_PROJECT


def _latest(uploads: list[tuple[_Upload, dict[Parts, File]]]) -> Entry:
    attempt, files = max(upload.attempt for upload, _ in uploads), dict[Parts, File]()
    for upload, beneath in sorted(uploads, key=lambda pair: pair[0].number):
        if upload.attempt == attempt and upload.own_name is not None:
            start = (upload.own_name,) if upload.own_name else ()
            files |= {(*start, *parts): file for parts, file in beneath.items() if start or parts}
    return Entry(_tidy(upload.student), _tidy(upload.id), files)


def _plain(items: Mapping[str, dict[Parts, File]]) -> Download:
    """A file's entry is named without its extension, unless another would then have the same name."""
    items = {name: beneath for name, beneath in items.items() if name != "__init__.py"}
    short = {name: _tidy(PurePosixPath(name).stem if () in items[name] else name) for name in items}
    uses, numbers, entries = Counter(name.casefold() for name in short.values()), Counter[str](), []
    for name, beneath in items.items():
        given = short[name] if uses[short[name].casefold()] == 1 else _tidy(name)
        numbers[given] += 1
        given += f" ({numbers[given]})" if numbers[given] > 1 else ""
        entries.append(Entry(given, "", {parts or (name,): file for parts, file in beneath.items()}))
    has_files = any(() in beneath for beneath in items.values())
    return Download(
        f"a {'file or folder' if has_files else 'folder or repository'} for each student", entries
    )


def _tidy(name: str) -> str:
    """The name with "_" for each control character or byte that is not text, and not too long for a file."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "_", unicodedata.normalize("NFC", name))
    return text.encode()[:_LONGEST_NAME].decode(errors="ignore")
