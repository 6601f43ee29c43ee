"""The HTML document around every page, and the manifest that lets a phone keep it on its Home Screen."""

import json
from functools import cache

from starlette.requests import Request
from starlette.responses import Response

from shutbox._base.catalogues import for_board
from shutbox._base.language import ENGLISH, Language, worded_in
from shutbox._play.channel import MESSAGE_LIMIT
from shutbox.app.pages import PAGES, Page
from shutbox.app.server import streamlit_internals
from shutbox.app.server.files import File, own_url
from shutbox.app.server.languages import COOKIE, language_named, language_of
from shutbox.app.server.manifest import MANIFEST, head_tags, manifest_text

_COOKIE_SECONDS = 365 * 24 * 60 * 60


async def document_for(request: Request) -> Response:
    """The document in the visitor's language, which is kept for later visits if the address names it."""
    language = language_of(request)
    page = next((page for page in PAGES if page.path == request.path_params["page"]), PAGES[0])
    response = document(language, page).response(request, lasting=False)
    if language_named(request.query_params.get("lang", "")):
        response.set_cookie(COOKIE, language.code, _COOKIE_SECONDS)
    return response


@cache
def document(language: Language = ENGLISH, page: Page = PAGES[0]) -> File:
    """Streamlit's document, with our name, icons and manifest, `shell/`, and the board's words."""
    words = json.dumps(for_board(language), ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    with worded_in(language):
        head = f"""{head_tags(page, own_url, MESSAGE_LIMIT)}
        <script type="application/json" id="language">{words}</script>
        <link rel="stylesheet" href="{own_url("shell/frame.css")}" />
        <link rel="stylesheet" href="{own_url("board/style/language-switch.css")}" />
        <script defer src="{own_url("shell/old-browser.js")}"></script>
        <script type="module" src="{own_url("shell/frame.js")}"></script>
        """
    text = streamlit_internals.index_html(head, own_url("shell/icon.svg"))
    return File("index.html", text.replace('<html lang="en">', f'<html lang="{language.code}">').encode())


async def manifest_for(request: Request) -> Response:
    with worded_in(language_of(request)):
        return File(MANIFEST, manifest_text(own_url).encode()).response(request, lasting=False)
