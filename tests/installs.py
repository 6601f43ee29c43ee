"""Installs the package as a stranger would, away from the checkout, and plays it.

It builds the extension three times, so it runs only when named: `uv run pytest tests/installs.py`.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from app.driver import Board
from playwright.sync_api import expect

from shutbox.app.study import PAGES

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--sdist", "--wheel", "--out-dir", folder, cwd=ROOT)
    return folder


def without_rust():
    folders = os.environ["PATH"].split(os.pathsep)
    return os.pathsep.join(folder for folder in folders if not shutil.which("cargo", path=folder))


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_a_fresh_install_plays(source, dist, tmp_path, own_server, browser, monkeypatch):
    (wheel,), (sdist,) = dist.glob("*-abi3-*.whl"), dist.glob("*.tar.gz")
    package = {"wheel": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}"}[source]
    if source == "wheel":
        monkeypatch.setenv("PATH", without_rust())
    python = tmp_path / "venv" / "bin" / "python"
    run(UV, "venv", "--python", sys.executable, tmp_path / "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--python", python, package, cwd=tmp_path)

    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)[
        1
    ]
    printed = run(python, "-c", f"{example}\nimport shutbox; print(shutbox.__file__)", cwd=tmp_path)
    assert "more than perfect play" in printed
    assert str(tmp_path) in printed

    own_server.command = [python.with_name("shutbox"), "--no-browser", "--port", str(own_server.port)]
    own_server.start()
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(own_server.url)
        board = Board(page).settle()
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", theme_background())
        board.finish_round()
        expect(board.status).to_contain_text(re.compile("you score|shut the box"))
        for study in PAGES:
            page.goto(f"{own_server.url}/{study.url_path}")
            expect(page.get_by_text("Rules: tiles 1-9").first).to_be_visible()
            expect(page.get_by_test_id("stException")).to_have_count(0)
    assert "Traceback" not in own_server.output()


def theme_background():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    return "rgb({}, {}, {})".format(*bytes.fromhex(config["theme"]["light"]["backgroundColor"][1:]))
