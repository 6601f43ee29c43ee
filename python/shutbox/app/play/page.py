"""The Streamlit page that carries the board."""

import streamlit as st

from shutbox._play.solo.document import FILE_LIMIT, SAVE_LIMIT
from shutbox.app.server.component import mount

# Streamlit's own margins would push the controls off a phone's screen.
# The raised lid reaches past its sides, and must not make it scroll.
_MARGINS = """<style>
.stMainBlockContainer { max-width: 796px; padding: 60px 8px 8px; }
@media (width < 960px) { .stMainBlockContainer { overflow-x: clip; } }
@media (orientation: landscape) and (height < 540px) { .stMainBlockContainer { max-width: 960px; } }
</style>"""


def show() -> None:
    st.html(_MARGINS)
    mount("solo/main.js", css="board.css", data={"save": SAVE_LIMIT, "file": FILE_LIMIT})
