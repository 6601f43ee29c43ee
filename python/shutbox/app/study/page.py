"""What the study pages share in Streamlit: the heading, the style sheet, and mounting a module."""

from pathlib import Path
from typing import Any

import streamlit as st

from shutbox._base.language import _
from shutbox.app.pages import Page
from shutbox.app.server.component import mount

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
_WITH_A_BOX = ("adviser", "practice", "lab")


def show(page: Page) -> None:
    """A page that its script draws alone."""
    begin(_(page.title), heading_on_phone=page.path not in _WITH_A_BOX)
    show_module(Path(page.script).stem)


def begin(title: str, *, heading_on_phone: bool = True) -> None:
    st.html(f"<style>{_STYLE}</style>")
    with st.container(key="heading" if heading_on_phone else "heading_if_room"):
        st.title(title, anchor=False)


def show_module(name: str, data: object = None, key: str | None = None) -> Any:
    """Mount one of the modules in `board/study/`."""
    return mount(f"study/{name}.js", css="study/study.css", data=data, key=key or name)
