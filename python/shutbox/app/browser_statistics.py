"""This browser's statistics, for pages other than Play."""

import streamlit as st

from shutbox import SaveError, Statistics
from shutbox.app.play.save import SAVE_LIMIT, read_save

_save_reader = st.components.v2.component("shutbox.save_reader", js="save-reader.js")


def browser_statistics() -> Statistics | None:
    """The statistics in this browser's save; `None` until they arrive, or if there are none to read.

    Call it at most once in a run. It adds an invisible element, which reruns the page (or the
    fragment that it is in) when the save arrives or changes. It never writes to the save.
    """
    reader = _save_reader(key="save_reader", data=b"%d" % SAVE_LIMIT, height=0, on_save_change=lambda: None)
    text = reader.get("save")
    if not isinstance(text, str):
        return None
    try:
        return read_save(text).statistics or None
    except SaveError:
        return None
