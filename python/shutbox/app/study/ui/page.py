"""What every study page is made of."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from shutbox import Rules
from shutbox.app.server.component import mount
from shutbox.app.study.address import Address, read_address, rules_in
from shutbox.app.study.table import Table

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def begin(title: str, *, heading_on_phone: bool = True) -> None:
    st.set_page_config(page_title=f"{title} · Shut the Box")
    st.html(f"<style>{_STYLE}</style>")
    with st.container(key="heading" if heading_on_phone else "heading_if_room"):
        st.title(title, anchor=False)


def show_module(name: str, data: object = None, key: str | None = None) -> Any:
    """Mount one of the modules in `board/study/`."""
    return mount(f"study/{name}.js", css="study/study.css", data=data, key=key or name)


def choose_rules(page: str) -> tuple[Rules, Address]:
    """Show the rules form. The page stops here until there are rules to show it for.

    Streamlit knows only the query that the page was opened with. The form tells it of later ones, and of
    the rules last used if that one names none.
    """
    query = show_module("rules", {}, key=f"{page}_rules")
    if not isinstance(query, str):
        query = urlencode({name: st.query_params.get_all(name) for name in st.query_params}, doseq=True)
    address = read_address(query)
    rules = rules_in(address.link) if address.link else None
    if rules is None:
        st.stop()
    return rules, address


def show_table(table: Table) -> None:
    st.html(table.html())
    name = "-".join(re.findall(r"\w+", table.title.lower().replace("'", "")))
    st.download_button(
        "Download as CSV",
        table.csv,
        f"shutbox-{name}.csv",
        "text/csv",
        key=f"download-{name}",
        on_click="ignore",
    )
