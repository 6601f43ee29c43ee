"""What we assume about Streamlit beyond its documentation. Run these before allowing a newer version.

`test_shell.py` covers the theme, the menu, the dialog for a lost connection, and mounting a module only once.
"""

import re
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
import requests
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

import shutbox.app
from shutbox.app.server import streamlit_internals
from shutbox.app.server.document import document

pytestmark = pytest.mark.smoke

ROOT = Path(__file__).parents[3]
APP = Path(shutbox.app.__file__).parent
# A class or a test ID of Streamlit's, such as stSidebar.
ELEMENT_NAME = re.compile(r"\bst[A-Z]\w+|st-key-")


def sources(folder, *suffixes):
    return {path: path.read_text(encoding="utf-8") for path in folder.rglob("*") if path.suffix in suffixes}


def assets(suffix):
    names = [name for name in streamlit_internals.asset_names() if name.endswith(suffix)]
    return b"".join(map(streamlit_internals.read_asset, names))


def test_only_the_minor_version_under_test_is_allowed():
    major, minor = map(int, version("streamlit").split(".")[:2])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert f"streamlit>={major}.{minor},<{major}.{minor + 1};" in " ".join(project["dependencies"])


def test_one_module_imports_its_internals_and_the_board_names_none():
    importers = [
        path.name for path, text in sources(APP, ".py").items() if re.search(r"from streamlit\b", text)
    ]
    assert importers == ["streamlit_internals.py"]
    board = sources(APP / "board", ".js", ".css")
    assert [path.name for path, text in board.items() if ELEMENT_NAME.search(text) or "--st-" in text] == []


def test_every_element_that_we_style_or_look_for_exists():
    ours = {
        name for text in sources(APP, ".js", ".css", ".py").values() for name in ELEMENT_NAME.findall(text)
    }
    theirs = {name.decode() for name in re.findall(rb"st[A-Z]\w+|st-key-", assets(".js"))}
    assert "stSidebar" in ours
    assert ours - theirs == set()


def test_the_document_has_our_head_before_streamlits_script():
    html = document().content.decode()
    assert re.findall("<title>(.*)</title>", html) == ["Shut the Box"]
    assert re.search(r'rel="(shortcut )?icon" href="[^"]*/shell/icon.svg"', html)
    *ours, theirs = re.findall(r'<script[^>]* src="([^"]+)"', html)
    assert [url.rpartition("/")[2] for url in ours] == ["old-browser.js", "frame.js"]
    assert theirs.removeprefix("./static/") in streamlit_internals.asset_names()


def test_a_foreign_origin_makes_it_ask_no_web_service_for_our_address(monkeypatch):
    asked = []
    monkeypatch.setattr(requests.Session, "request", lambda *given, **_: asked.append(given))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "get_external_ip", net_util.get_external_ip)  # To restore it afterwards.
    is_url_from_allowed_origins("http://example.org")
    assert asked
    asked.clear()
    streamlit_internals.disable_public_address_lookup()
    assert not is_url_from_allowed_origins("http://example.org")
    assert asked == []
