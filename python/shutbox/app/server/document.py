"""The HTML document around every page, and the manifest that lets a phone keep it on its Home Screen."""

from functools import cache

from shutbox.app.server import streamlit_internals
from shutbox.app.server.files import File, own_url
from shutbox.app.server.manifest import MANIFEST, head_tags, manifest_text


@cache
def document() -> File:
    """Streamlit's document, with our name, icons and manifest, and the files in `shell/`."""
    head = f"""{head_tags(own_url)}
    <link rel="stylesheet" href="{own_url("shell/frame.css")}" />
    <script defer src="{own_url("shell/old-browser.js")}"></script>
    <script type="module" src="{own_url("shell/frame.js")}"></script>
    """
    return File("index.html", streamlit_internals.index_html(head, own_url("shell/icon.svg")).encode())


@cache
def manifest() -> File:
    return File(MANIFEST, manifest_text(own_url).encode())
