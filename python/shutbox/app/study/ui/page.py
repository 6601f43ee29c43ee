"""What every study page is made of."""

import re
from html import escape
from pathlib import Path

import streamlit as st

from shutbox.app.play.words import sentence
from shutbox.app.study.table import Table

_STYLE = "".join(path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.css")))


def begin(title: str, *, heading_on_phone: bool = True) -> None:
    st.set_page_config(page_title=f"{title} · Shut the Box")
    st.html(f"<style>{_STYLE}</style>")
    with st.container(key="heading" if heading_on_phone else "heading_if_room"):
        st.title(title, anchor=False)


def refuse(what: str, error: Exception) -> None:
    """Say why something was refused. The reason may quote a link or a visitor, so it stays plain text."""
    reason = escape(sentence(str(error)))
    st.html(f'<p class="study-refusal" role="alert"><strong>{escape(what)}</strong> {reason}</p>')


def show_table(table: Table) -> None:
    st.html(table.html())
    name = "-".join(re.findall(r"\w+", table.title.lower().replace("'", "")))
    st.download_button(
        "Download as CSV",
        table.csv(),
        f"shutbox-{name}.csv",
        "text/csv",
        key=f"download-{name}",
        on_click="ignore",
        icon=":material/download:",
    )


def set_control(key: str, value: object) -> str:
    """Make the control with this key show the value, and return the key.

    A control that already agrees is left alone, or a tap that is still on its way would be overwritten.
    """
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return key
