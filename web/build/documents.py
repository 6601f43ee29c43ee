"""The files that keep their addresses from one release to the next: each page's HTML, and the like."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from shutbox._base.catalogues import languages
from shutbox._base.language import ENGLISH, Language, _, current_language, worded_in
from shutbox.app import pages
from shutbox.app.pages import Page, game_name, tab_title
from shutbox.app.server.manifest import MANIFEST, head_tags, manifest_text
from web.build import previews
from web.build.pages import PAGES, folder_of, script_of, style_of
from web.build.tools import APP, WEB

LICENCES = "licences.txt"

_PREVIEW = "preview.png"
_COLOURS = {
    "background": "backgroundColor",
    "raised": "secondaryBackgroundColor",
    "text": "textColor",
    "link": "linkColor",
    "border": "borderColor",
}


@dataclass(frozen=True)
class Addresses:
    """Those that the command was given, with no slash at the end."""

    site: str | None
    app: str | None


@dataclass(frozen=True)
class Documents:
    folder: str
    """Where the release's own files are, relative to the site."""
    imports: Mapping[str, list[str]]
    first_script: str
    game: Mapping[str, Any]
    """What `describe_game.py` says."""
    runtime_bytes: int
    addresses: Addresses

    def in_language(self, language: Language) -> dict[str, bytes]:
        with worded_in(language):
            texts = {f"{folder_of(page, language)}index.html": self._html(page) for page in PAGES}
            texts[_manifest_name()] = manifest_text(self._url)
        return {name: text.encode() for name, text in texts.items()}

    def _url(self, name: str) -> str:
        return f"./{self.folder}/{Path(name).name}"

    def _modules(self, script: str) -> list[str]:
        """A script and the shared ones that it imports. esbuild has each entry import all that it needs."""
        return [self._url(name) for name in (script, *self.imports[script])]

    def _html(self, shown: Page) -> str:
        language = current_language()
        preloaded = dict.fromkeys(self._modules("main.js") + self._modules(script_of(shown).name))
        head = [
            head_tags(shown, self._url, self.game["message_limit"], _manifest_name()).strip(),
            *_tags_for_other_sites(shown, self.addresses.site),
            f'<link rel="icon" href="{self._url("icon.svg")}" />',
            f"<style>{_theme()}</style>",
            f'<link rel="stylesheet" href="{self._url("frame.css")}" />',
            f'<link rel="preload" as="style" href="{self._url(style_of(shown).name)}" />',
            *(f'<link rel="modulepreload" href="{url}" />' for url in preloaded),
        ]
        settings = {"pages": [self._settings(page) for page in PAGES], "runtime_bytes": self.runtime_bytes}
        worded, is_rules = self.game["worded"][language.code], shown.path == "rules"
        return _template("page.html").substitute(
            {name: escape(text) for name, text in _frame_words(shown).items()},
            language=language.code,
            languages=" ".join(languages()),
            base="../" * folder_of(shown, language).count("/") or "./",
            path=shown.path,
            address=self.first_script.strip(),
            head="\n    ".join(head),
            settings=json.dumps(settings, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c"),
            links=self._links(shown),
            until_loaded=worded["rules"] if is_rules else _without_script(shown),
            afterword=worded["odds"] if is_rules else "",
            language_links=_language_links(shown),
            icon=self._url("icon.svg"),
            licences=LICENCES,
            words=self._url(f"words-{language.code}.js"),
            old_browser=self._url("old-browser.js"),
            frame=self._url("main.js"),
        )

    def _settings(self, page: Page) -> dict[str, object]:
        language = current_language()
        play_data = {
            "limits": self.game["limits"],
            "first_view": self.game["worded"][language.code]["first_view"],
            "format": f"{self.game['view_format']} {language.code}",
        }
        return {
            "path": page.path,
            "folder": folder_of(page, language),
            "heading": _heading(page),
            "title": tab_title(page),
            "content": {
                "modules": self._modules(script_of(page).name),
                "css": self._url(style_of(page).name),
                "data": None if page.path else play_data,
            },
        }

    def _links(self, shown: Page) -> str:
        language = current_language()
        links = [_link(f"{folder_of(page, language)}index.html", page, page == shown) for page in PAGES]
        if app := self.addresses.app:
            query = "" if language is ENGLISH else f"?lang={language.code}"
            links += [_link(f"{app}/{page.path}{query}", page) for page in pages.PAGES if page not in PAGES]
        return "".join(links)


def for_other_sites(url: str | None) -> dict[str, bytes]:
    """What hosts, search engines and chat programs read, and a player's browser does not."""
    files: dict[str, bytes] = {}
    lines = []
    for language in languages().values():
        with worded_in(language):
            files |= {folder_of(page, language) + _PREVIEW: previews.preview(page) for page in PAGES}
            home = (
                f' <a href="{escape(url)}/{folder_of(PAGES[0], language)}">{escape(game_name())}</a>'
                if url
                else ""
            )
            missing = _("There is no such page.")
            lines.append(f'<p lang="{language.code}">{escape(missing)}{home}</p>')
    # Without this file, Cloudflare Pages answers for any missing one with the first page.
    files["404.html"] = _template("404.html").substitute(lines="\n    ".join(lines)).encode()
    if url:
        folders = [folder_of(page, language) for language in languages().values() for page in PAGES]
        entries = "".join(f"<url><loc>{escape(url)}/{folder}</loc></url>\n" for folder in folders)
        files["sitemap.xml"] = (
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
        ).encode()
    return files


def _tags_for_other_sites(page: Page, url: str | None) -> list[str]:
    folders = {code: folder_of(page, language) for code, language in languages().items()}
    own = f"{escape(url)}/{folders[current_language().code]}" if url else ""
    tags = [
        f'<meta property="og:image" content="{own}{_PREVIEW}" />',
        f'<meta property="og:image:width" content="{previews.WIDTH}" />',
        f'<meta property="og:image:height" content="{previews.HEIGHT}" />',
        '<meta name="twitter:card" content="summary_large_image" />',
    ]
    if url:
        tags += [f'<meta property="og:url" content="{own}" />', f'<link rel="canonical" href="{own}" />']
        tags += [
            f'<link rel="alternate" hreflang="{code}" href="{escape(url)}/{folder}" />'
            for code, folder in (folders | {"x-default": folders[ENGLISH.code]}).items()
        ]
    return tags


def _template(name: str) -> Template:
    return Template((WEB / "frame" / name).read_text(encoding="utf-8"))


def _manifest_name() -> str:
    """All are at the top of the site, which is where the game starts from a Home Screen."""
    language = current_language()
    return MANIFEST if language is ENGLISH else f"{language.code}.{MANIFEST}"


def _heading(page: Page) -> str:
    return _(page.title) if page.path else game_name()


def _link(address: str, page: Page, is_current: bool = False) -> str:
    title = escape(_(page.title))
    if page.short_title:
        short = escape(_(page.short_title))
        title = f'<span class="long-title">{title}</span><span class="short-title">{short}</span>'
    current = ' aria-current="page"' if is_current else ""
    return f'<a href="{escape(address)}"{current}>{title}</a>'


def _language_links(page: Page) -> str:
    """For a reader with no JavaScript, and so with no switch."""
    return " ".join(
        f'<a lang="{code}" href="{folder_of(page, language)}index.html">{escape(language.name)}</a>'
        for code, language in languages().items()
        if language is not current_language()
    )


def _without_script(page: Page) -> str:
    lines = [_(page.description), _("Shut the Box needs JavaScript.")]
    return f"<noscript>{''.join(f'<p>{escape(line)}</p>' for line in lines)}</noscript>"


def _frame_words(page: Page) -> dict[str, str]:
    """The texts in `frame/page.html`, by their names there."""
    return {
        "heading": _heading(page),
        "pages": _("Pages"),
        "licences_title": _("Licences"),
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
