"""Making an entry's files ready to run: opening its zips and notebooks, and finding its bot."""

import ast
import io
import re
import sys
import warnings
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import TypeAlias

import msgspec

from shutbox._analysis.grading.files import Parts, list_zip, read_all
from shutbox._base.errors import ShutboxError, short_repr
from shutbox._base.words import listed
from shutbox._games.loading import program_loading
from shutbox._games.players import COMMAND
from shutbox._games.remote.program import Program, program_from

COMMAND_FILE = "command.txt"
MOST_ZIPS_DEEP = 3

# Not whichever Python is on the PATH, which may lack shutbox or be a script that finds the real one.
_OUR_PYTHON = dict.fromkeys(("python", "python3", "py"), sys.executable)
_NO_BOT = re.compile(
    r"(^|/)((tests?|__tests__|node_modules)/|(setup|conftest|noxfile|__init__)\.py$)"
    r"|(^|/)(tests?(_[^/]*)?|[^/]*[._]tests?)\.\w+$",
    re.IGNORECASE,
)
_DEFINES_A_PLAYER = re.compile(rb"^(?:def +|class +)?choose\b|\bdef +choose_tiles\b", re.MULTILINE)
_MAGIC = re.compile(r"(\s*)(?:(?:\w+\s*=\s*)?[%!].*|\?.*|[\w.]+\?+\s*)")
_CELL_MAGIC_WITHOUT_PYTHON = re.compile(r"\s*%%(?!time|capture|prun|writefile +(-a +)?\S+\.py\b)")
_MOST_MAGICS_IN_A_CELL = 200
_NOT_CODE = {".csv", ".docx", ".html", ".ipynb", ".jpg", ".md", ".pdf", ".png", ".rst", ".txt", ".zip"}
_COMMENT_OR_TOKEN = re.compile(rb"""//.*|/\*(?s:.*?)(?:\*/|\Z)|#\s.*|("[^"\n]*"|'[^'\n]*'|\w+|\S)""")

Contents: TypeAlias = dict[Parts, bytes]


def unpacked(files: Contents) -> Contents:
    """The files, with a folder beside each zip and a Python file beside each notebook."""
    everything, newest = dict(files), files
    for depth in range(MOST_ZIPS_DEEP + 1):
        zips, newest = {parts: data for parts, data in newest.items() if _suffix(parts) == ".zip"}, {}
        if zips and depth == MOST_ZIPS_DEEP:
            raise ShutboxError(f"its zips are inside one another more than {MOST_ZIPS_DEEP} deep")
        for parts, data in zips.items():
            inside = read_all(list_zip(parts[-1], io.BytesIO(data)), everything.values())
            inside = {(*_with_suffix(parts, ""), *path): one for path, one in inside.items()}
            newest |= inside
            everything = inside | everything
    for parts, data in list(everything.items()):
        if _suffix(parts) == ".py":  # Python imports no "helper.PY"
            everything[_with_suffix(parts, ".py")] = everything.pop(parts)
        elif _suffix(parts) == ".ipynb" and _with_suffix(parts, ".py") not in everything:
            everything[_with_suffix(parts, ".py")] = _code_of_notebook(data).encode()
    return everything


def copied_program(name: str, files: Contents, folder: Path, runners: Mapping[str, str]) -> Program:
    """Writes the files to an empty folder, and says how to run the bot among them.

    `runners` maps extensions, such as ".js", to the commands that run such files. Raises `ShutboxError` or
    `OSError` if there is no bot.
    """
    main = _main_file(files, runners)
    for parts, data in files.items():
        if not (path := folder.joinpath(*parts)).resolve().is_relative_to(folder):
            raise ShutboxError(f"it has a path that leaves its folder: {short_repr('/'.join(parts))}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        path.chmod(0o700)  # it may be a compiled bot
    path = folder.joinpath(*main)
    if main[-1].lower() == COMMAND_FILE:
        return program_from(name, _command_in(files[main]), path.parent, _OUR_PYTHON)
    if _suffix(main) in runners:
        program = runner_program(name, runners[_suffix(main)])
        program = replace(program, command=(*program.command, str(path)))
    else:
        program = program_loading(str(path), shares_path=False)
    return replace(program, name=name, folder=str(path.parent))


def runner_program(name: str, command_line: str) -> Program:
    return program_from(name, command_line, Path.cwd(), _OUR_PYTHON)


def fingerprint(files: Contents) -> str:
    """The same for two entries whose code differs only in comments, layout and the names of its files."""
    code = [
        _bare_code(data, is_python=_suffix(parts) == ".py")
        for parts, data in files.items()
        if _suffix(parts) not in _NOT_CODE and not _NO_BOT.search("/".join(parts))
    ]
    return sha256(b"\0".join(sorted(filter(None, code)))).hexdigest() if any(code) else ""


def _bare_code(data: bytes, *, is_python: bool) -> bytes:
    if is_python and isinstance(tree := _parsed(data), ast.Module):
        for node in ast.walk(tree):
            if isinstance(body := getattr(node, "body", None), list):
                body[:] = [one for one in body if not _is_docstring(one)]
        return ast.dump(tree).encode(errors="replace") if tree.body else b""
    return b" ".join(found[1] for found in _COMMENT_OR_TOKEN.finditer(data) if found[1])


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _parsed(code: str | bytes) -> ast.Module | int:
    """The code's tree, or else the number of the line at fault, which is 0 if that is unknown."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return getattr(error, "lineno", None) or 0


def _main_file(files: Contents, runners: Collection[str]) -> Parts:
    """A command file; else the only program, the one named `bot`, or the one that defines a player."""
    paths = [parts for parts in files if not _NO_BOT.search("/".join(parts))]
    commands = [parts for parts in paths if parts[-1].lower() == COMMAND_FILE]
    programs = [parts for parts in paths if _suffix(parts) in (".py", *runners)]
    named = [parts for parts in programs if _with_suffix(parts, "")[-1].lower() == "bot"]
    playing = [
        parts for parts in programs if _suffix(parts) == ".py" and _DEFINES_A_PLAYER.search(files[parts])
    ]
    if not commands and not programs:
        raise ShutboxError(f"it has no .py file, notebook or {COMMAND_FILE}, and no file that --run covers")
    if not (candidates := commands or named or playing) and len(programs) > 1:
        raise ShutboxError(f"none of {_some(programs, 'and')} is named `bot` or has a function `choose`")
    least_depth = min(map(len, candidates or programs))
    best = [parts for parts in candidates or programs if len(parts) == least_depth]
    if len(best) > 1:
        raise ShutboxError(f"its bot could be {_some(best, 'or')}: name just one `bot`")
    return best[0]


def _some(paths: Iterable[Parts], last: str) -> str:
    names = sorted("/".join(parts) for parts in paths)
    return listed(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"], last)


def _command_in(data: bytes) -> str:
    try:
        lines = [line.strip() for line in data.decode("utf-8-sig").splitlines()]
    except UnicodeError:
        raise ShutboxError(f"{COMMAND_FILE} must be saved as UTF-8") from None
    commands = [line for line in lines if line and not line.startswith("#")]
    if len(commands) != 1:
        raise ShutboxError(f"{COMMAND_FILE} must hold one command, on one line, but it has {len(commands)}")
    return commands[0].removeprefix(COMMAND)


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def _code_of_notebook(data: bytes) -> str:
    """A damaged notebook gives code that says so, as it may not be the bot."""
    try:
        cells = msgspec.json.decode(data.decode("utf-8-sig"), type=_Notebook).cells
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return 'raise ValueError("this notebook is damaged: open it, and save it again")\n'
    sources = ["".join(cell.source) for cell in cells if cell.cell_type == "code"]
    return "\n\n".join(_without_magics(one) for one in sources if not _CELL_MAGIC_WITHOUT_PYTHON.match(one))


def _without_magics(source: str) -> str:
    """Only a line that Python refuses is taken for a magic, as one of Python's can begin with "%" too."""
    lines = source.split("\n")
    for _ in range(_MOST_MAGICS_IN_A_CELL):
        number = _parsed("\n".join(lines))
        if not isinstance(number, int) or not (
            magic := _MAGIC.fullmatch("".join(lines[number - 1 : number]))
        ):
            break
        lines[number - 1] = f"{magic[1]}pass" if magic[1] else ""
    return "\n".join(lines)


def _suffix(parts: Parts) -> str:
    return PurePosixPath(parts[-1]).suffix.lower()


def _with_suffix(parts: Parts, suffix: str) -> Parts:
    return (*parts[:-1], PurePosixPath(parts[-1]).stem + suffix)
