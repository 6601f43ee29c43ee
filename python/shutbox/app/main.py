"""The Streamlit script: the navigation between Play, Together and the study pages."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import streamlit as st

from shutbox._base.language import worded_in
from shutbox.app.server.languages import session_language
from shutbox.app.study import PAGES
from shutbox.app.together import URL_PATH

_ICON = Path(__file__).parent / "server" / "shell" / "icon.svg"


def _shown_by(module: str) -> Callable[[], None]:
    """A page that imports its module when it is opened, so that no page pays for another's imports."""

    def show() -> None:
        import_module(module).show()

    return show


def main() -> None:
    """Run the page that the browser asks for."""
    st.set_page_config(page_title="Shut the Box", page_icon=_ICON)
    st.logo(_ICON, size="large")
    play = st.Page(_shown_by("shutbox.app.play.page"), title="Play", default=True)
    together = st.Page(_shown_by("shutbox.app.together.page"), title="Together", url_path=URL_PATH)
    study = [st.Page(_shown_by(page.module), title=page.title, url_path=page.url_path) for page in PAGES]
    st.navigation([play, together, *study], position="top").run()


if __name__ == "__main__":
    with worded_in(session_language()):
        main()
