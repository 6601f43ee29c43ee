"""The Play page: the board, in a fragment that answers its requests."""

import json

import streamlit as st

from shutbox.app.play.save import FILE_LIMIT
from shutbox.app.play.step import answer

_KEY = "board"
# Streamlit's own margins would push the controls off a phone's screen.
# The raised lid reaches past its sides, and must not make it scroll.
_MARGINS = """<style>
.stMainBlockContainer { max-width: 796px; padding: 60px 8px 8px; }
@media (width < 960px) { .stMainBlockContainer { overflow-x: clip; } }
</style>"""

_board = st.components.v2.component("shutbox.board", js="main.js", css="old.css")


def show() -> None:
    st.html(_MARGINS)
    _show_board()


@st.fragment
def _show_board() -> None:
    request = st.session_state.get(_KEY, {}).get("request")
    reply = {} if request is None else answer(request, st.session_state.setdefault("last_save", {}))
    # Bytes pass straight through; Streamlit would import pandas to look inside a dict.
    data = json.dumps({**reply, "limit": FILE_LIMIT}, separators=(",", ":")).encode()
    _board(key=_KEY, data=data, on_request_change=lambda: None)
