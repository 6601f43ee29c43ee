"""What an entry may read, write and use up. docs/contests.md is the contract.

`run_confined.py` has the kernel enforce it for each process, and `_Limits` watches their totals.
"""

import os
import site
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import msgspec

from shutbox import _core
from shutbox._base.errors import ShutboxError
from shutbox._games.remote.child import Child
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.program import Program

MEMORY, FILE_SIZE = 2_000_000_000, 100_000_000
_MOST_THREADS = 256
_MOST_BYTES_IN_FOLDER, _MOST_FILES_IN_FOLDER = 500_000_000, 20_000
_CHECKS_PER_LOOK_AT_FOLDER = 10
_SECONDS_FOR_A_TRIAL = 120

_PACKAGE = Path(__file__).parents[2]
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_SYSTEM = (
    *_SYSTEM_PATH,
    *("/lib", "/lib64", "/nix/store", "/usr/include", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share"),
    *("/usr/local/lib", "/usr/local/lib64", "/etc/ld.so.cache", "/etc/localtime"),
    *("/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/crypto-policies"),  # Node needs these
    *(
        "/dev/random",
        "/dev/urandom",
        "/dev/zero",
        "/proc/cpuinfo",
        "/proc/meminfo",
        "/sys/devices/system/cpu",
    ),
)
# What a program in a folder `bin` has beside that folder. Not everything there, as that may be a home.
_BESIDE_BIN = ("lib", "lib64", "libexec", "conf", "ssl/openssl.cnf")


class CannotConfineError(ShutboxError):
    """Its text says why."""


@dataclass(frozen=True)
class Confinement:
    readable: tuple[Path, ...]
    """By every entry."""
    private: tuple[Path, ...]
    """Not readable even where a language's files are."""
    links: Path
    """A folder for Python to import from, with links to packages whose own folders may not be listed."""

    def applied_to(self, program: Program, home: Path) -> Program:
        """`home` holds the entry's copy, and is all that it can write to."""
        executable, readable = Path(program.command[0]), list(self.readable)
        # A student's command may be any path, so only a program that is installed brings its files along.
        if str(executable.parent) in os.get_exec_path() and not _is_in(executable.resolve(), self.private):
            readable += _without(_files_of(executable), self.private)
        launcher = sys.executable, "-I", "-S", Path(__file__).with_name("run_confined.py")
        command = *launcher, _PACKAGE, MEMORY, FILE_SIZE, home, *readable, "--", *program.command
        folders = (Path(sys.executable).parent, executable.parent, *_SYSTEM_PATH)
        environment = {
            "HOME": str(home),
            "TMPDIR": str(home),
            "PATH": os.pathsep.join(dict.fromkeys(map(str, folders))),
            "LANG": "C.UTF-8",
            "OMP_NUM_THREADS": "1",  # or NumPy takes a thread, and its memory, for every core
            "PYTHONPATH": str(self.links),
            "PYTHONUSERBASE": site.getuserbase(),
        }
        return replace(
            program, command=tuple(map(str, command)), environment=environment, limits=_Limits(home)
        )


def confinement_in(scratch: Path, private: Iterable[Path], runners: Iterable[Program]) -> Confinement:
    """Raises `CannotConfineError` unless a trial shows that it works here.

    Args:
        scratch: An empty folder, which is to hold every entry's copy.
        runners: The instructor's own commands. Their programs, and any files that they name, can be read.
    """
    if sys.platform != "linux" or not hasattr(_core, "confine"):
        raise CannotConfineError("that takes Linux, on a 64-bit Intel, AMD or Arm processor")
    secrets = tuple(path.resolve() for path in (scratch, *private))
    libraries = {Path(one).resolve() for one in sys.path if one.endswith(("site-packages", "dist-packages"))}
    packages = [_PACKAGE.resolve(), Path(msgspec.__file__).parent.resolve()]
    needed = [*map(Path, _SYSTEM), *Path("/etc").glob("java*"), *libraries, *packages]
    needed += [*_files_of(Path(sys.executable)), Path(sys.prefix, "pyvenv.cfg"), Path(sys.base_prefix, "lib")]
    for runner in runners:
        needed += _files_of(Path(runner.command[0]))
        needed += [path for path in map(Path, runner.command[1:]) if path.is_absolute() and path.is_file()]
    readable = list(_without(needed, secrets))

    (links := scratch / "packages").mkdir()
    unlisted = [path for path in readable if path.parent in libraries and path.parent not in readable]
    for path in [*unlisted, *(package for package in packages if package.parent not in libraries)]:
        with suppress(FileExistsError):
            (links / path.name).symlink_to(path)
    confinement = Confinement((*readable, links), secrets, links)
    _try_out(confinement, Path(mkdtemp(dir=scratch)))
    return confinement


def _try_out(confinement: Confinement, home: Path) -> None:
    trial = Program("a trial", (sys.executable, "-c", "import shutbox; print()"), folder=str(home))
    printed = bytearray()
    try:
        with closing(Child(confinement.applied_to(trial, home), on_print=printed.extend)) as child:
            child.exchange(None, _SECONDS_FOR_A_TRIAL)
    except BotFailureError as failure:
        said = printed.decode(errors="replace").strip().rpartition("\n")[2]
        raise CannotConfineError(said or f"a trial {failure}") from None


def _files_of(executable: Path) -> list[Path]:
    real = executable.resolve()
    beside = (*_BESIDE_BIN, f"share/{real.name}") if real.parent.name == "bin" else ()
    return [real, *(real.parents[1] / name for name in beside)]


def _without(paths: Iterable[Path], private: Sequence[Path]) -> Iterator[Path]:
    """The real paths. A folder that has something private beneath it gives way to its other contents."""
    for path in dict.fromkeys(Path(os.path.realpath(one)) for one in paths):
        if not any(secret.is_relative_to(path) for secret in private):
            yield path
        elif path not in private:
            with suppress(OSError):
                yield from _without([one for one in path.iterdir() if not one.is_symlink()], private)


def _is_in(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


class _Limits:
    """The kernel's limits are for each process and each file, so an entry could multiply them."""

    def __init__(self, home: Path) -> None:
        self._home, self._checks = home, count(1)

    def __call__(self, group: int) -> str | None:
        threads = pages = 0
        for process in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
            with suppress(OSError, IndexError):  # it has just ended
                if os.getpgid(int(process)) == group:
                    about = Path("/proc", process, "stat").read_bytes().rpartition(b")")[2].split()
                    threads, pages = threads + int(about[17]), pages + int(about[21])
            if threads > _MOST_THREADS:
                return f"running over {_MOST_THREADS} processes and threads"
        if pages * os.sysconf("SC_PAGE_SIZE") > MEMORY:
            return f"using over {MEMORY / 10**9:g} GB of memory"
        if next(self._checks) % _CHECKS_PER_LOOK_AT_FOLDER == 0 and self._is_folder_full():
            return f"keeping over {_MOST_BYTES_IN_FOLDER // 10**6} MB or {_MOST_FILES_IN_FOLDER:,} files"
        return None

    def _is_folder_full(self) -> bool:
        """A folder that cannot be looked into could hold anything, so it counts as full."""
        waiting, size, files = [str(self._home)], 0, 0
        while waiting and size <= _MOST_BYTES_IN_FOLDER and files <= _MOST_FILES_IN_FOLDER:
            try:
                for item in os.scandir(waiting.pop()):
                    size, files = size + item.stat().st_size, files + 1
                    waiting += [item.path] * item.is_dir()
            except FileNotFoundError:
                continue
            except OSError:
                return True
        return size > _MOST_BYTES_IN_FOLDER or files > _MOST_FILES_IN_FOLDER
