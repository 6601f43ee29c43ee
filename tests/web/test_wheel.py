"""The wheel for Pyodide, under Node."""

import subprocess

from support.site_host import ROOT, TOOLS

TESTS = ["tests/rust_core/test_signature.py", "tests/solution/test_reference.py", "tests/web/notebook.py"]


def test_the_signature_the_reference_figures_and_a_notebook_hold_under_pyodide():
    node, wheels = TOOLS / "toolchain" / "bin" / "node", TOOLS / "wheels"
    runner = [node, "tests/web/run-python.js", TOOLS / "for-tests", wheels]
    command = [*runner, "--", "tests/web/in_pyodide.py", wheels, *TESTS]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "pytest ended with OK" in ran.stdout, ran.stdout + ran.stderr[-5000:]
