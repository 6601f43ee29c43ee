"""Small downloads of homework, and grading them."""

import csv
import ctypes
import io
import json
import platform
import sys
import zipfile

import pytest
from support.command import run
from support.entrants import AMPLE

FIRST, LAST = (f"def choose(state):\n    return state.moves[{index}]\n" for index in (0, -1))
HELPED = "from helpers import choose\n"


def _can_confine():
    """Asks the kernel and not shutbox, or a fault in confining would only skip its tests."""
    if sys.platform != "linux" or platform.machine() not in ("x86_64", "aarch64"):
        return False
    landlock_create_ruleset, ask_for_version = 444, 1
    return (
        ctypes.CDLL(None).syscall(*map(ctypes.c_long, (landlock_create_ruleset, 0, 0, ask_for_version))) >= 3
    )


CAN_CONFINE = _can_confine()
confining = pytest.mark.skipif(not CAN_CONFINE, reason="needs the Landlock of Linux 6.2")


def _as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(_as_bytes(content))


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, _as_bytes(content))
    return data.getvalue()


def notebook(*code):
    cells = [{"cell_type": "code", "source": source.splitlines(keepends=True)} for source in code]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My bot"}, *cells], "nbformat": 4})


def grade_line(folder, flags="", download="in"):
    usual = f"--timeout {AMPLE} {'' if CAN_CONFINE else '--unconfined'}"
    return f"grade '{folder / download}' --out '{folder / 'out'}' {usual} {flags}"


def rows_in(folder):
    with (folder / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def graded(folder, flags="", download="in"):
    """The rows of `folder`/out/grades.csv, by name."""
    run(grade_line(folder, flags, download))
    return {row["name"]: row for row in rows_in(folder)}


def pages_in(folder):
    return {page.stem: page.read_text(encoding="utf-8") for page in (folder / "out").glob("*.html")}
