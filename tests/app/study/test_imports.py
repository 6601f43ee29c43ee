"""Only a page that is opened pays for its imports."""

import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

import shutbox.app.study

TESTS = Path(__file__).parents[2]


def loaded_by(*modules):
    code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()


def test_listing_the_pages_loads_none_of_them():
    loaded = loaded_by("shutbox.app.study")
    assert not [name for name in loaded if name.startswith(("shutbox.app.study.", "altair", "streamlit"))]


@pytest.mark.slow
def test_no_page_loads_a_library_that_takes_longer_than_the_visit():
    code = """
import sys
from support.study_pages import SECTIONS, open_odds, text_of
for tab in SECTIONS:
    assert text_of(open_odds(f"tiles=9&tab={tab}"))
print(*sys.modules)"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=TESTS)
    assert not {"altair", "pandas", "pyarrow"}.intersection(run.stdout.split())


def test_the_calculations_need_no_streamlit():
    found = pkgutil.iter_modules(shutbox.app.study.__path__, "shutbox.app.study.")
    assert "streamlit" not in loaded_by(*(module.name for module in found if not module.ispkg))
