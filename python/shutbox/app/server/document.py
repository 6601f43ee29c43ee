"""The HTML document around every page, and the manifest that lets a phone keep it on its Home Screen."""

import json
import re
from functools import cache

from shutbox.app.server.files import File, own_url, streamlit_folder

TITLE = "Shut the Box"
MANIFEST = "manifest.webmanifest"

_PAPER = "#f7f0e3"
_NIGHT = "#191512"
# The theme uses the device's own fonts.
_FONT_PRELOAD = re.compile(r'<link[^>]*as="font"[^>]*>')


@cache
def document() -> File:
    """Streamlit's document, with our name, icons, manifest and shell."""
    head = f"""
    <title>{TITLE}</title>
    <meta name="description" content="Play Shut the Box alone or together, with exact hints and a coach." />
    <meta name="theme-color" content="{_PAPER}" media="(prefers-color-scheme: light)" />
    <meta name="theme-color" content="{_NIGHT}" media="(prefers-color-scheme: dark)" />
    <link rel="manifest" href="./{MANIFEST}" crossorigin="use-credentials" />
    <link rel="apple-touch-icon" href="{own_url("shell/icon-192.png")}" />
    <link rel="stylesheet" href="{own_url("shell/frame.css")}" />
    <script type="module" src="{own_url("shell/frame.js")}"></script>
    """
    text = (streamlit_folder() / "index.html").read_text(encoding="utf-8")
    text = _FONT_PRELOAD.sub("", text)
    text = text.replace("./favicon.png", own_url("shell/icon.svg"))
    return File("index.html", text.replace("<title>Streamlit</title>", head).encode())


@cache
def manifest() -> File:
    """The web manifest. Its addresses are relative, so that it holds under any sub-path."""
    icons = [
        {
            "src": own_url(f"shell/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    fields = {
        "name": TITLE,
        "short_name": TITLE,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
    return File(MANIFEST, json.dumps(fields).encode())
