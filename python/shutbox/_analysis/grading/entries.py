"""Finding the entries in a folder, and how to run each."""

import os
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from shutbox._base.errors import ShutboxError
from shutbox._base.words import listed
from shutbox._games.loading import Unloaded
from shutbox._games.players import COMMAND
from shutbox._games.remote.bot import Program, program_from
from shutbox._games.remote.python_bot import python_program

COMMAND_FILE = "command.txt"
_CLUTTER = {"__macosx", "__pycache__", "__init__.py", "thumbs.db", "desktop.ini"}
_DEFINES_A_PLAYER = re.compile(rb"^(?:def +|class +)?choose\b|\bdef +choose_tiles\b", re.MULTILINE)
_LONGEST_NAME = 200  # bytes, which leaves room for " (2).html" in a file's name


@dataclass(frozen=True)
class Entry:
    name: str
    """Unlike any other entry's, even in a file system that ignores case."""
    path: Path


def entries_in(folder: Path, skipping: Path) -> list[Entry]:
    """A file's entry is named without its extension, unless another would then have the same name."""
    paths = [path for path in _contents(folder) if os.path.realpath(path) != os.path.realpath(skipping)]
    short_names = [_tidy(path.name if path.is_dir() else path.stem) for path in paths]
    uses, taken, entries = Counter(name.casefold() for name in short_names), set(), []
    for path, short_name in zip(paths, short_names, strict=True):
        name = base = short_name if uses[short_name.casefold()] == 1 else _tidy(path.name)
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{base} ({number})"
        taken.add(name.casefold())
        entries.append(Entry(name, path))
    return entries


def _tidy(name: str) -> str:
    """The name with "_" for each control character or byte that is not text, and not too long for a file."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "_", unicodedata.normalize("NFC", name))
    return text.encode()[:_LONGEST_NAME].decode(errors="ignore")


def _contents(folder: Path) -> list[Path]:
    """Without what is hidden, and what operating systems and Python leave behind."""
    return sorted(
        p for p in folder.iterdir() if not p.name.startswith(".") and p.name.lower() not in _CLUTTER
    )


def copied_program(entry: Entry, folder: Path, runners: Mapping[str, str]) -> Program:
    """Copies the entry to an empty folder, so that it shares no module or file, and says how to run it there.

    `runners` maps extensions, such as ".js", to the commands that run such files. Raises `ShutboxError` or
    `OSError` if the entry is no bot.
    """
    if entry.path.is_dir():
        folder /= "entry"
        shutil.copytree(entry.path, folder, symlinks=True)
    else:
        shutil.copy(entry.path, folder / (entry.path.stem + entry.path.suffix.lower()))
    # Unpacking an archive often leaves its folder inside another.
    while len(paths := _contents(folder)) == 1 and paths[0].is_dir() and not paths[0].is_symlink():
        folder = paths[0]
    files = [path for path in paths if path.is_file()]
    for file in files:
        if file.name.lower() == COMMAND_FILE and entry.path.is_dir():
            return program_from(entry.name, _command_in(file), folder)
    main = _main_file([file for file in files if file.suffix in {".py", *runners}])
    if main.suffix in runners:
        program = program_from(entry.name, runners[main.suffix], Path.cwd())
        return replace(program, command=(*program.command, str(main)), folder=str(folder))
    return python_program(Unloaded(str(main)), entry.name, str(folder))


def _command_in(file: Path) -> str:
    try:
        lines = [line.strip() for line in file.read_text(encoding="utf-8-sig").splitlines()]
    except UnicodeError:
        raise ShutboxError(f"{COMMAND_FILE} must be saved as UTF-8") from None
    commands = [line for line in lines if line and not line.startswith("#")]
    if len(commands) != 1:
        raise ShutboxError(f"{COMMAND_FILE} must hold one command, on one line, but it has {len(commands)}")
    return commands[0].removeprefix(COMMAND)


def _main_file(files: list[Path]) -> Path:
    """The only program, or else the one named `bot`, or else the one that defines a player."""
    if not files:
        raise ShutboxError(
            f"it has no .py file, no {COMMAND_FILE} in a folder, and no file that --run covers"
        )
    for candidates in (
        files,
        [file for file in files if file.stem.lower() == "bot"],
        [file for file in files if file.suffix == ".py" and _DEFINES_A_PLAYER.search(file.read_bytes())],
    ):
        if len(candidates) == 1:
            return candidates[0]
    raise ShutboxError(f"its bot could be {listed((file.name for file in files), 'or')}: name just one `bot`")
