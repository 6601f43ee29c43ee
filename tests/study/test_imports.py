"""Only a page that is opened pays for its imports."""

import pkgutil
import subprocess
import sys

import shutbox.app.study


def loaded_by(*modules):
    code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()


def test_listing_the_pages_loads_none_of_them():
    loaded = loaded_by("shutbox.app.study")
    assert not [name for name in loaded if name.startswith(("shutbox.app.study.", "altair", "streamlit"))]


def test_the_calculations_need_no_streamlit():
    found = pkgutil.iter_modules(shutbox.app.study.__path__, "shutbox.app.study.")
    assert "streamlit" not in loaded_by(*(module.name for module in found if not module.ispkg))
