"""Only a page that is opened pays for its imports."""

import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[2]


def loaded_by(*modules):
    code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()


def test_listing_the_pages_loads_none_of_them():
    loaded = loaded_by("shutbox.app.pages")
    assert not [name for name in loaded if name.startswith(("shutbox.app.study", "altair", "streamlit"))]


@pytest.mark.slow
def test_no_page_loads_a_library_that_takes_longer_than_the_visit():
    code = """
import sys
from shutbox._play.study.odds.questions import QUESTIONS
from support.study_pages import open_odds
for name in QUESTIONS:
    assert open_odds(f"tiles=9&tab={name}").get("vega_lite_chart")
print(*sys.modules)"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=TESTS)
    assert not {"altair", "pandas", "pyarrow"}.intersection(run.stdout.split())
