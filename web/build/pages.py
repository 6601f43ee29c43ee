"""The site's pages: the scripts and styles that each needs, and its HTML."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

from shutbox._base.language import _, current_language
from shutbox.app import pages
from shutbox.app.pages import Page, game_name, tab_title
from shutbox.app.server.manifest import MANIFEST, head_tags, manifest_text
from web.build.tools import APP, WEB

LICENCES = "licences.txt"

_BOARD = APP / "board"
_STYLE_BESIDE_SCRIPT = re.compile(r'new URL\("([\w-]+\.css)", import\.meta\.url\)')
_COLOURS = {
    "background": "backgroundColor",
    "raised": "secondaryBackgroundColor",
    "text": "textColor",
    "link": "linkColor",
    "border": "borderColor",
}
PAGES = [page for page in pages.PAGES if page.script]


def folder_of(page: Page) -> str:
    return page.path and f"{page.path}/"


def _script(page: Page) -> Path:
    """The site draws Play before Python has loaded, and so has a script of its own around the board's."""
    return _BOARD / page.script if page.path else WEB / "frame" / "play.js"


def _style(page: Page) -> Path:
    return _BOARD / "study" / "study.css" if page.path else _BOARD / "board.css"


def entries() -> list[Path]:
    """The scripts and style sheets that a browser asks for by name."""
    linked = [
        script.with_name(name)
        for script in _BOARD.rglob("*.js")
        for name in _STYLE_BESIDE_SCRIPT.findall(script.read_text(encoding="utf-8"))
    ]
    frame = [WEB / "frame" / "main.js", WEB / "frame" / "frame.css"]
    return sorted({*frame, *linked, *map(_script, PAGES), *map(_style, PAGES)})


def shell_files() -> dict[str, bytes]:
    """What the site takes unchanged from around the app's pages."""
    shell = APP / "server" / "shell"
    return {path.name: path.read_bytes() for path in [*shell.glob("icon*"), shell / "old-browser.js"]}


@dataclass(frozen=True)
class Documents:
    """The files that keep their addresses from one release to the next."""

    folder: str
    """Where the release's own files are, relative to the site."""
    imports: Mapping[str, list[str]]
    play_data: object
    message_limit: int
    runtime_bytes: int
    app: str | None

    def files(self) -> dict[str, bytes]:
        texts = {f"{folder_of(page)}index.html": self._html(page) for page in PAGES}
        texts[MANIFEST] = manifest_text(self._url)
        return {name: text.encode() for name, text in texts.items()}

    def _url(self, name: str) -> str:
        return f"./{self.folder}/{Path(name).name}"

    def _modules(self, script: str) -> list[str]:
        """A script and the shared ones that it imports. esbuild has each entry import all that it needs."""
        return [self._url(name) for name in (script, *self.imports[script])]

    def _html(self, shown: Page) -> str:
        preloaded = dict.fromkeys(self._modules("main.js") + self._modules(_script(shown).name))
        head = [
            head_tags(shown, self._url, self.message_limit).strip(),
            f'<link rel="icon" href="{self._url("icon.svg")}" />',
            f"<style>{_theme()}</style>",
            f'<link rel="stylesheet" href="{self._url("frame.css")}" />',
            f'<link rel="preload" as="style" href="{self._url(_style(shown).name)}" />',
            *(f'<link rel="modulepreload" href="{url}" />' for url in preloaded),
        ]
        settings = {"pages": [self._settings(page) for page in PAGES], "runtime_bytes": self.runtime_bytes}
        return Template((WEB / "frame" / "page.html").read_text(encoding="utf-8")).substitute(
            {name: escape(text) for name, text in _frame_words().items()},
            language=current_language().code,
            base="../" if shown.path else "./",
            path_pattern=shown.path and rf"\/{shown.path}",
            head="\n    ".join(head),
            settings=json.dumps(settings, separators=(",", ":")).replace("<", r"\u003c"),
            links=self._links(),
            icon=self._url("icon.svg"),
            licences=LICENCES,
            old_browser=self._url("old-browser.js"),
            frame=self._url("main.js"),
        )

    def _settings(self, page: Page) -> dict[str, object]:
        config = {
            "modules": self._modules(_script(page).name),
            "css": self._url(_style(page).name),
            "data": None if page.path else self.play_data,
        }
        heading = _(page.title) if page.path else game_name()
        return {"path": page.path, "heading": heading, "title": tab_title(page), "config": config}

    def _links(self) -> str:
        links = [_link(folder_of(page) or "./", page) for page in PAGES]
        if self.app:
            app = self.app.rstrip("/")
            links += [_link(f"{app}/{page.path}", page) for page in pages.PAGES if page not in PAGES]
        return "".join(links)


def _link(address: str, page: Page) -> str:
    title = escape(_(page.title))
    if page.short_title:
        short = escape(_(page.short_title))
        title = f'<span class="long-title">{title}</span><span class="short-title">{short}</span>'
    return f'<a href="{escape(address)}">{title}</a>'


def _frame_words() -> dict[str, str]:
    """The texts in `frame/page.html`, by their names there."""
    return {
        "pages": _("Pages"),
        "licences_title": _("Licences"),
        "needs_script": _("Shut the Box needs JavaScript."),
        "not_hosted": _("These files work only from a web host. Upload the whole folder to one."),
        "not_loaded": _("The game could not be loaded."),
        "try_again": _("Try again"),
    }


def _theme() -> str:
    """The app's fonts and colours, as CSS variables."""
    theme = tomllib.loads((APP / ".streamlit" / "config.toml").read_text(encoding="utf-8"))["theme"]
    light, dark = (
        "".join(f"--{name}:{theme[kind][key]};" for name, key in _COLOURS.items())
        for kind in ("light", "dark")
    )
    fonts = f"--st-font:{theme['font']},sans-serif;--heading-font:{theme['headingFont']},serif;"
    return f":root{{{fonts}{light}}}@media (prefers-color-scheme:dark){{:root{{{dark}}}}}"
