"""The site's pages: where each is, and the scripts, styles and words that it needs."""

import json
import re
from pathlib import Path

from shutbox._base.catalogues import for_board
from shutbox._base.language import ENGLISH, Language
from shutbox.app import pages
from shutbox.app.pages import Page
from web.build.tools import APP, WEB

PAGES = [page for page in pages.PAGES if page.script]

_BOARD = APP / "board"
_STYLE_BESIDE_SCRIPT = re.compile(r'new URL\("([\w-]+\.css)", import\.meta\.url\)')


def folder_of(page: Page, language: Language) -> str:
    """Such as "de/rules/", relative to the site. `frame/address.js` knows this layout too."""
    return ("" if language is ENGLISH else f"{language.code}/") + (page.path and f"{page.path}/")


def script_of(page: Page) -> Path:
    """The site draws Play before Python has loaded, and so has a script of its own around the board's."""
    return _BOARD / page.script if page.path else WEB / "frame" / "play.js"


def style_of(page: Page) -> Path:
    return _BOARD / "study" / "study.css" if page.path else _BOARD / "board.css"


def entries() -> list[Path]:
    """The scripts and style sheets that a browser asks for by name."""
    linked = [
        script.with_name(name)
        for script in _BOARD.rglob("*.js")
        for name in _STYLE_BESIDE_SCRIPT.findall(script.read_text(encoding="utf-8"))
    ]
    frame = [WEB / "frame" / "main.js", WEB / "frame" / "frame.css"]
    return sorted({*frame, *linked, *map(script_of, PAGES), *map(style_of, PAGES)})


def shell_files() -> dict[str, bytes]:
    """What the site takes unchanged from around the app's pages."""
    shell = APP / "server" / "shell"
    return {path.name: path.read_bytes() for path in [*shell.glob("icon*"), shell / "old-browser.js"]}


def words_script(language: Language) -> bytes:
    """A script that puts the language where `board/words.js` looks for it, so the pages share one copy."""
    words = json.dumps(for_board(language), ensure_ascii=False, separators=(",", ":"))
    element = f'{{ type: "application/json", id: "language", text: JSON.stringify({words}) }}'
    return f'document.head.append(Object.assign(document.createElement("script"), {element}));\n'.encode()
