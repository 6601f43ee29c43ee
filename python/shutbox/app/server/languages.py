"""Which language a visitor reads: the one in `?lang=`, the one last asked for so, or else the browser's."""

import re
from collections.abc import Mapping

import streamlit as st
from starlette.requests import HTTPConnection

from shutbox._base.catalogues import languages
from shutbox._base.language import ENGLISH, Language

COOKIE = "shutbox-lang"


def language_of(request: HTTPConnection) -> Language:
    """The language of a request or of a WebSocket. A page's sockets name the language of its document."""
    return _first_known(request.query_params.get("lang"), request.cookies, request.headers)


def session_language() -> Language:
    """The language of the Streamlit session that is running. Going to another page clears the query."""
    asked = st.session_state.setdefault("lang", st.query_params.get("lang"))
    return _first_known(asked, st.context.cookies, st.context.headers)


def language_named(code: str) -> Language | None:
    """The language of a code such as "de" or "de-AT", if we have it."""
    known = {code.lower(): language for code, language in languages().items()}
    return known.get(code.lower()) or known.get(code.lower().partition("-")[0])


def _first_known(asked: str | None, cookies: Mapping[str, str], headers: Mapping[str, str]) -> Language:
    # A browser lists its languages best first, as in "de-AT,de;q=0.9,en;q=0.8".
    browsers = re.sub(r";[^,]*| ", "", headers.get("accept-language", "")).split(",")
    return next(filter(None, map(language_named, [asked or "", cookies.get(COOKIE, ""), *browsers])), ENGLISH)
