"""What `test_wheel.py` runs under Pyodide: it installs the wheels as a notebook would, and runs pytest."""

import asyncio
import sys
from pathlib import Path
from unittest.mock import MagicMock

import micropip
import pytest


async def main(wheels, *tests):
    await micropip.install([f"emfs:{wheel}" for wheel in Path(wheels).glob("*.whl")], deps=False)
    # Hypothesis has no build for Pyodide. The tests that are run here only import it.
    sys.modules["hypothesis"] = MagicMock()
    options = ["--noconftest", "--capture=sys", "--override-ini=addopts=--import-mode=importlib"]
    status = pytest.main(["-q", *options, "-p", "no:cacheprovider", "-p", "no:faulthandler", *tests])
    print(f"pytest ended with {status.name}")


running = asyncio.ensure_future(main(*sys.argv[1:]))
running.add_done_callback(lambda done: done.result())
