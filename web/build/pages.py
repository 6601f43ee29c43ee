"""The site's pages: the scripts and styles that each needs, and its HTML."""

import json
import re
import runpy
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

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
# Run by its path, since importing `shutbox` needs an engine built for this machine.
_manifest = runpy.run_path(str(APP / "server" / "manifest.py"))


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    script: Path
    style: Path

    @property
    def folder(self) -> str:
        return self.path and f"{self.path}/"


_STUDY_STYLE = _BOARD / "study" / "study.css"
PAGES = (
    Page("", "Play", WEB / "frame" / "play.js", _BOARD / "board.css"),
    Page("adviser", "Adviser", _BOARD / "study" / "adviser.js", _STUDY_STYLE),
    Page("practice", "Practice", _BOARD / "study" / "practice.js", _STUDY_STYLE),
    Page("rules", "Rules and strategy", _BOARD / "study" / "strategy.js", _STUDY_STYLE),
)
_ONLY_IN_THE_APP = {"together": "Together", "odds": "Odds"}


def entries() -> list[Path]:
    """The scripts and style sheets that a browser asks for by name."""
    linked = [
        script.with_name(name)
        for script in _BOARD.rglob("*.js")
        for name in _STYLE_BESIDE_SCRIPT.findall(script.read_text(encoding="utf-8"))
    ]
    frame = [WEB / "frame" / "main.js", WEB / "frame" / "frame.css"]
    return sorted({*frame, *linked, *(page.script for page in PAGES), *(page.style for page in PAGES)})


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
    runtime_bytes: int
    app: str | None

    def files(self) -> dict[str, bytes]:
        texts = {f"{page.folder}index.html": self._html(page) for page in PAGES}
        texts[_manifest["MANIFEST"]] = _manifest["manifest_text"](self._url)
        return {name: text.encode() for name, text in texts.items()}

    def _url(self, name: str) -> str:
        return f"./{self.folder}/{Path(name).name}"

    def _modules(self, script: str) -> list[str]:
        """A script and the shared ones that it imports. esbuild has each entry import all that it needs."""
        return [self._url(name) for name in (script, *self.imports[script])]

    def _html(self, shown: Page) -> str:
        preloaded = dict.fromkeys(self._modules("main.js") + self._modules(shown.script.name))
        head = [
            _manifest["head_tags"](self._url).strip(),
            f'<link rel="icon" href="{self._url("icon.svg")}" />',
            f"<style>{_theme()}</style>",
            f'<link rel="stylesheet" href="{self._url("frame.css")}" />',
            f'<link rel="preload" as="style" href="{self._url(shown.style.name)}" />',
            *(f'<link rel="modulepreload" href="{url}" />' for url in preloaded),
        ]
        settings = {"pages": [self._settings(page) for page in PAGES], "runtime_bytes": self.runtime_bytes}
        return Template((WEB / "frame" / "page.html").read_text(encoding="utf-8")).substitute(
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
        orders = {
            "modules": self._modules(page.script.name),
            "css": self._url(page.style.name),
            "data": None if page.path else self.play_data,
        }
        return {"path": page.path, "title": page.title, "orders": orders}

    def _links(self) -> str:
        titles = {page.folder or "./": page.title for page in PAGES}
        if self.app:
            titles |= {f"{self.app.rstrip('/')}/{path}": title for path, title in _ONLY_IN_THE_APP.items()}
        return "".join(_link(address, title) for address, title in titles.items())


def _link(address: str, title: str) -> str:
    """A narrow screen shows only the title's first word."""
    first, space, rest = title.partition(" ")
    return f'<a href="{escape(address)}">{first}{rest and f"<span>{space}{rest}</span>"}</a>'


def _theme() -> str:
    """The app's fonts and colours, as CSS variables."""
    theme = tomllib.loads((APP / ".streamlit" / "config.toml").read_text(encoding="utf-8"))["theme"]
    light, dark = (
        "".join(f"--{name}:{theme[kind][key]};" for name, key in _COLOURS.items())
        for kind in ("light", "dark")
    )
    fonts = f"--st-font:{theme['font']},sans-serif;--heading-font:{theme['headingFont']},serif;"
    return f":root{{{fonts}{light}}}@media (prefers-color-scheme:dark){{:root{{{dark}}}}}"
