"""The HTML document around every page, and the manifest that lets a phone keep it on its Home Screen."""

import re
from functools import cache

from shutbox.app.server.files import File, own_url, streamlit_folder
from shutbox.app.server.manifest import MANIFEST, head_tags, manifest_text

# The theme uses the device's own fonts.
_FONT_PRELOAD = re.compile(r'<link[^>]*as="font"[^>]*>')


@cache
def document() -> File:
    """Streamlit's document, with our name, icons, manifest and shell."""
    head = f"""{head_tags(own_url)}
    <link rel="stylesheet" href="{own_url("shell/frame.css")}" />
    <script type="module" src="{own_url("shell/frame.js")}"></script>
    """
    text = (streamlit_folder() / "index.html").read_text(encoding="utf-8")
    text = _FONT_PRELOAD.sub("", text)
    text = text.replace("./favicon.png", own_url("shell/icon.svg"))
    return File("index.html", text.replace("<title>Streamlit</title>", head).encode())


@cache
def manifest() -> File:
    return File(MANIFEST, manifest_text(own_url).encode())
