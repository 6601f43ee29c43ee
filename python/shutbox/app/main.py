"""The Streamlit script: the navigation between the pages."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import streamlit as st

from shutbox._base.language import _, worded_in
from shutbox.app.pages import PAGES, Page, tab_title
from shutbox.app.server.languages import session_language

_ICON = Path(__file__).parent / "server" / "shell" / "icon.svg"


def _drawing(page: Page) -> Callable[[], None]:
    """A page's module is imported when it is opened, so that no page pays for another's imports."""

    def show() -> None:
        st.set_page_config(page_title=tab_title(page), page_icon=_ICON)
        if page.module:
            import_module(page.module).show()
        else:
            import_module("shutbox.app.study.page").show(page)

    return show


def main() -> None:
    """Run the page that the browser asks for."""
    st.logo(_ICON, size="large")
    pages = [
        st.Page(_drawing(page), title=_(page.title), url_path=page.path or None, default=not page.path)
        for page in PAGES
    ]
    st.navigation(pages, position="top").run()


if __name__ == "__main__":
    with worded_in(session_language()):
        main()
