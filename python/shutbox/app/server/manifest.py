"""The game's name, colours and icons, as a browser's tab and a phone's Home Screen show them.

The static site uses this too, so it imports no web framework.
"""

import json
from collections.abc import Callable
from html import escape

from shutbox._base.language import _
from shutbox.app.pages import Page, game_name, tab_title

MANIFEST = "manifest.webmanifest"

_LIGHT_BACKGROUND = "#f7f0e3"
_DARK_BACKGROUND = "#191512"


def head_tags(page: Page, url_of: Callable[[str], str], message_limit: int, manifest: str = MANIFEST) -> str:
    """Tags for a document's head. `url_of` gives the address of a file such as `shell/icon.svg`."""
    title, description = escape(tab_title(page)), escape(_(page.description))
    return f"""
    <title>{title}</title>
    <meta name="description" content="{description}" />
    <meta property="og:type" content="website" />
    <meta property="og:title" content="{title}" />
    <meta property="og:description" content="{description}" />
    <meta name="shutbox-message-limit" content="{message_limit}" />
    <meta name="theme-color" content="{_LIGHT_BACKGROUND}" media="(prefers-color-scheme: light)" />
    <meta name="theme-color" content="{_DARK_BACKGROUND}" media="(prefers-color-scheme: dark)" />
    <link rel="manifest" href="./{manifest}" crossorigin="use-credentials" />
    <link rel="apple-touch-icon" href="{url_of("shell/icon-192.png")}" />
    """


def manifest_text(url_of: Callable[[str], str]) -> str:
    """The web manifest. Its addresses are relative, so that it holds under any sub-path."""
    icons = [
        {
            "src": url_of(f"shell/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    fields = {
        "name": game_name(),
        "short_name": game_name(),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _LIGHT_BACKGROUND,
        "theme_color": _LIGHT_BACKGROUND,
        "icons": icons,
    }
    return json.dumps(fields)
