"""Starts the app from a clone: `streamlit run streamlit_app.py`."""

import streamlit as st

from shutbox.app.server.front import SCRIPT, front

app = st.App(SCRIPT, middleware=front())
