"""Runs the engine's own tests, so that one command covers both languages."""

import re
import subprocess
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.any_python]


def test_the_engines_tests_pass():
    command = ["cargo", "test", "-p", "shutbox-engine"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"[1-9]\d* passed", done.stdout)
