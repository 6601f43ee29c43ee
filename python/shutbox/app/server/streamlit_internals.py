"""Everything in Python that relies on what Streamlit does not document.

In the browser, `loader.js`, `shell/` and `study/page.css` do the same. `test_streamlit.py` fails when one of
these assumptions stops holding, and `pyproject.toml` allows only a minor version that passes it.
"""

import re
import sys
from functools import cache
from pathlib import Path

import streamlit
from streamlit import net_util

_STATIC = Path(streamlit.__file__).with_name("static")
# Our theme uses the device's own fonts, but Streamlit would download its own before the theme applies.
_FONT_PRELOAD = re.compile(r'<link[^>]*as="font"[^>]*>')
_FONT_FACE = re.compile(rb"@font-face\{font-family:Source (?:Sans|Serif);[^}]*\}")


def read_config_beside(script: Path) -> None:
    """Make `App.run` read the `.streamlit` folder beside `script`. It looks beside `sys.argv[0]`."""
    sys.argv = [str(script)]


def disable_public_address_lookup() -> None:
    """Stop Streamlit from asking a web service for this computer's address, for which it has no setting.

    It does so whenever a page from another origin tries to connect.
    """
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def index_html(head: str, icon_url: str) -> str:
    """Streamlit's HTML document with another icon, and with `head` in place of its title.

    The title comes before Streamlit's script, so the scripts in `head` run first.
    """
    text = _FONT_PRELOAD.sub("", (_STATIC / "index.html").read_text(encoding="utf-8"))
    return text.replace("./favicon.png", icon_url).replace("<title>Streamlit</title>", head)


@cache
def asset_names() -> frozenset[str]:
    """Streamlit's scripts and style sheets, by names such as `js/index.Cf43AZAx.js`."""
    return frozenset(
        f"{kind}/{path.name}" for kind in ("js", "css") for path in _STATIC.glob(f"static/{kind}/*.{kind}")
    )


def read_asset(name: str) -> bytes:
    """One of `asset_names`, without the fonts that we do not use."""
    content = (_STATIC / "static" / name).read_bytes()
    return _FONT_FACE.sub(b"", content) if name.endswith(".css") else content
