"""Runs the board's unit tests, which need no browser, with the Node.js that comes inside Playwright."""

import shutil
import subprocess
from pathlib import Path

import playwright
import pytest

pytestmark = pytest.mark.any_python
NODE = shutil.which("node", path=Path(playwright.__file__).with_name("driver"))


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.rglob("*.test.js")), ids=lambda file: file.name)
def test_javascript(file):
    done = subprocess.run([NODE, "--test", file], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
