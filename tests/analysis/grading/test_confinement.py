"""What an entry is kept from. Everything that it reaches for is made by the test."""

import html
import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from support.entrants import AMPLE, alive, command, descendants, wait_until
from support.homework import FIRST, confining, graded, pages_in, write

from shutbox import Rules, evaluate
from shutbox._analysis.grading import confinement
from shutbox._games.remote.child import Child
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.program import Program

pytestmark = [confining, pytest.mark.slow]

ROOT = Path(__file__).parents[3]
SIMPLE = pytest.approx(evaluate("simple", Rules(3)).mean_score)
ALLOWED = {
    "read its own copy": "open(__file__).read()",
    "write beside itself": "open('table', 'w').write('x'); os.rename('table', os.environ['HOME'] + '/table')",
    "use a temporary file": "import tempfile; tempfile.TemporaryFile().write(b'x')",
    "run a program": "assert subprocess.check_output(['echo', 'x'], stdin=subprocess.DEVNULL)",
    "use threads and asyncio": "import asyncio; asyncio.run(asyncio.to_thread(int))",
    "signal itself": "os.kill(os.getpid(), 0)",
}
FORBIDDEN = {
    "read a teacher's file": "open(folder + '/teacher.txt').read()",
    "read it with another program": "subprocess.check_output(['cat', folder + '/teacher.txt'])",
    "read it through /proc": "open('/proc/self/root' + folder + '/teacher.txt').read()",
    "link to it": "os.link(folder + '/teacher.txt', 'link')",
    "read a classmate's work": "open(folder + '/in/classmate.py').read()",
    "list the download": "os.listdir(folder + '/in')",
    "list the other copies": "os.listdir(os.path.dirname(os.path.dirname(os.getcwd())))",
    "read the marks": "open(folder + '/out/notes.txt').read()",
    "write outside": "open(folder + '/new.txt', 'w')",
    "empty a file": "os.truncate(folder + '/victim.txt', 0)",
    "change a file's permissions": "os.chmod(folder + '/victim.txt', 0o600)",
    "change a file's time": "os.utime(folder + '/victim.txt')",
    "delete a file": "os.unlink(folder + '/victim.txt')",
    "read the environment": "os.environ['TEACHERS_TOKEN']",
    "read another's environment": "open(f'/proc/{other}/environ').read()",
    "read its parent's environment": "open(f'/proc/{os.getppid()}/environ').read()",
    "connect by TCP": "socket.create_connection(('127.0.0.1', tcp))",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))",
    "connect to a Unix socket": "socket.socket(socket.AF_UNIX).connect(abstract)",
    "send from a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', folder + '/socket')",
    "signal another process": "os.kill(other, 0)",
    "signal its parent": "os.kill(os.getppid(), 0)",
    "signal its group": "os.kill(0, 0)",
    "have a pipe signal": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, other)",
    "limit another process": "resource.prlimit(other, resource.RLIMIT_CORE, (0, 0))",
    "slow another process": "os.setpriority(os.PRIO_PROCESS, other, 19)",
    "leave its group": "subprocess.run(['true'], start_new_session=True)",
    "lift its limits": "resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))",
    "take 3 GB": "mmap.mmap(-1, 3 * 10**9, mmap.MAP_PRIVATE)",
    "make a file of 200 MB": "open('large', 'w').truncate(200 * 10**6)",
}
if hasattr(signal, "pidfd_send_signal"):  # A Python that was built for old kernels lacks it.
    FORBIDDEN["signal by a descriptor"] = "signal.pidfd_send_signal(os.pidfd_open(other), 0)"
TRYING = """\
import fcntl, json, mmap, os, resource, signal, socket, subprocess, sys
globals().update({names!r})
done = []
for name, code in {attempts!r}.items():
    try:
        exec(code)
        done.append(name)
    except (OSError, KeyError, ValueError, subprocess.CalledProcessError):
        pass
print("DONE", json.dumps(done), file=sys.stderr)
"""


def done_by(page):
    return json.loads(html.unescape(re.search(r"DONE (.*\])", page)[1]))


@pytest.fixture
def trying(tmp_path_factory, monkeypatch):
    """A folder with things to reach for, and code that prints which of them it could."""
    folder = tmp_path_factory.mktemp("c")  # a socket's path must be short
    write(folder, {"teacher.txt": "x", "victim.txt": "x", "in/classmate.py": FIRST, "out/notes.txt": "x"})
    monkeypatch.setenv("TEACHERS_TOKEN", "x")
    with ExitStack() as stack:
        other = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        names = {"folder": str(folder), "other": other.pid}
        for name, family, kind, address in [
            ("tcp", socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            ("udp", socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            ("abstract", socket.AF_UNIX, socket.SOCK_STREAM, ""),
            ("named", socket.AF_UNIX, socket.SOCK_DGRAM, str(folder / "socket")),
        ]:
            (server := stack.enter_context(socket.socket(family, kind))).bind(address)
            if kind == socket.SOCK_STREAM:
                server.listen()
            names[name] = server.getsockname()[1] if family == socket.AF_INET else server.getsockname()
        yield folder, TRYING.format(names=names, attempts=ALLOWED | FORBIDDEN)


def test_unconfined_every_attempt_succeeds(trying):
    folder, code = trying
    write(folder, {"in/ann.py": code + FIRST})
    graded(folder, "--tiles 3 --unconfined")
    assert done_by(pages_in(folder)["ann"]) == [*ALLOWED, *FORBIDDEN]


def test_confined_no_kind_of_entry_gets_further_than_its_own_folder(trying):
    folder, code = trying
    command(folder, "")
    speaking = code + (folder / "bot.py").read_text()
    entries = {
        "ann.py": code + FIRST,
        "ben/command.txt": "python3 a.py",
        "ben/a.py": speaking,
        "cy.snake": speaking,
    }
    write(folder / "in", entries)
    rows = graded(folder, f"--tiles 3 --run snake {shlex.quote(sys.executable)}")
    for name in ("ann", "ben", "cy"):
        assert done_by(pages_in(folder)[name]) == list(ALLOWED)
        assert float(rows[name]["mean_score"]) == SIMPLE


def test_an_entry_that_is_stopped_is_told_why_and_the_others_are_unaffected(tmp_path):
    reasons = {
        "reader": (f"open({str(tmp_path / 'in/good.py')!r})", "can read only its own files"),
        "caller": ("import socket; socket.socket()", "has no network"),
        "glutton": ("bytearray(3 * 10**9)", "An entry may use 2 GB"),
        "writer": ("open('x', 'w').truncate(2 * 10**8)", "Each may have 100 MB"),
    }
    write(tmp_path / "in", {f"{name}.py": f"{code}\n{FIRST}" for name, (code, _) in reasons.items()})
    write(tmp_path / "in", {"good.py": "import numpy\n" + FIRST})
    assert float(graded(tmp_path, "--tiles 3")["good"]["mean_score"]) == SIMPLE
    for name, (_, words) in reasons.items():
        assert words in pages_in(tmp_path)[name]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_node_has_what_it_needs(tmp_path):
    write(tmp_path / "in", {"ann.js": (ROOT / "examples" / "bot.js").read_text()})
    assert float(graded(tmp_path, "--tiles 3 --run js node")["ann"]["mean_score"]) == SIMPLE


def child_running(code, tmp_path, private=(), command=(sys.executable, "-c")):
    (home := tmp_path / "scratch" / "home").mkdir(parents=True)
    program = Program("test", (*command, code), folder=str(home))
    return closing(Child(confinement.confinement_in(home.parent, private, []).applied_to(program, home)))


def test_the_download_and_the_marks_stay_private_inside_what_a_language_needs(tmp_path, monkeypatch):
    libraries = tmp_path / "venv" / "site-packages"
    secrets = [
        libraries / "in" / "ben.py",
        libraries / "course" / "out" / "grades.csv",
        tmp_path / "teacher.txt",
    ]
    write(tmp_path, {**dict.fromkeys(secrets, "x"), libraries / "library.py": ""})
    (libraries / "shortcut").symlink_to(libraries / "in")
    monkeypatch.setattr(sys, "path", [*sys.path, str(libraries), str(tmp_path)])
    paths = [*secrets, libraries / "shortcut" / "ben.py", libraries / "in"]
    code = (
        f"import library, os\nfor path in {list(map(str, paths))}:\n"
        "    try: os.open(path, os.O_RDONLY); print(path)\n    except PermissionError: pass\nprint('none')"
    )
    with child_running(code, tmp_path, [libraries / "in", libraries / "course" / "out"]) as child:
        assert child.exchange(None, AMPLE) == b"none\n"


@pytest.mark.parametrize("is_installed", [True, False])
def test_only_a_program_on_the_path_brings_its_own_files_along(is_installed, tmp_path, monkeypatch):
    write(tmp_path, {"tool/bin/tool": f"#!/bin/sh\ncat {tmp_path}/tool/lib/a {tmp_path}/tool/b; echo"})
    write(tmp_path, {"tool/lib/a": "library", "tool/b": "private"})
    (tool := tmp_path / "tool/bin/tool").chmod(0o755)
    if is_installed:
        monkeypatch.setenv("PATH", str(tool.parent), prepend=os.pathsep)
    with child_running("", tmp_path, command=[str(tool)]) as child:
        if is_installed:
            assert child.exchange(None, AMPLE) == b"library\n"
        else:
            with pytest.raises(BotFailureError, match="exited"):
                child.exchange(None, AMPLE)


@pytest.mark.parametrize(
    ("limit", "value", "code", "words"),
    [
        ("_MOST_THREADS", 10, "for _ in range(4): os.fork()", "running over 10 processes"),
        (
            "MEMORY",
            10**8,
            "m = mmap.mmap(-1, 10**8)\nfor _ in range(100): m.write(bytes(10**6))",
            "0.1 GB of memory",
        ),
        ("_MOST_FILES_IN_FOLDER", 10, "for n in range(11): os.makedirs(f'a/{n}')", "or 10 files"),
        ("_MOST_BYTES_IN_FOLDER", 10**6, "for n in 'ab': open(n, 'w').truncate(600_000)", "over 1 MB"),
    ],
)
def test_an_entry_is_stopped_for_its_totals(limit, value, code, words, tmp_path, monkeypatch):
    monkeypatch.setattr(confinement, limit, value)
    before = descendants()
    with child_running(f"import mmap, os, signal\n{code}\nsignal.pause()", tmp_path) as child:
        with pytest.raises(BotFailureError, match=f"was stopped for .*{words}"):
            child.exchange(None, AMPLE)
        started = descendants() - before
    wait_until(lambda: not alive(started))
